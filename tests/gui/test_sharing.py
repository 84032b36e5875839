from xml.etree import ElementTree

import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from support import run_cli


def svg_texts(path):
    return [each.text for each in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_the_figure_is_exported_with_real_text_that_stays_text(app, tmp_path):
    app.paste("<b>검\x00")
    app.press("Ctrl+E")
    app.answer_file_dialog(tmp_path / "figure.svg")
    assert {"<b>", "검", "NUL", "EA B2 80", "encodeURIComponent"} <= set(
        svg_texts(tmp_path / "figure.svg")
    )


def test_the_figure_and_the_markdown_can_be_copied(app):
    app.paste("https://a.example/?token=hunter2")
    app.press("Ctrl+Shift+E")
    assert QApplication.clipboard().image().width() == 2560
    app.press("Ctrl+Shift+M")
    assert "token=REDACTED" in app.clipboard


@pytest.mark.parametrize(
    ("name", "start"), [("a.png", b"\x89PNG"), ("a.pdf", b"%PDF"), ("a.svg", b"<?xml")]
)
def test_explain_needs_no_display(tmp_path, name, start):
    path = tmp_path / name
    done = run_cli(
        "explain", "--output", str(path), "caf%25C3%25A9", DISPLAY="", QT_QPA_PLATFORM="xcb"
    )
    assert (done.returncode, done.stderr) == (0, b"")
    assert path.read_bytes().startswith(start)
    if name == "a.svg":
        assert "Decoded twice" in svg_texts(path)
    if name == "a.png":
        assert QImage(str(path)).height() > 1000


def test_explain_says_what_is_wrong(tmp_path):
    for arguments, words in (
        (["--output", "a.gif", "x"], b".svg, .png or .pdf"),
        (["--output", str(tmp_path / "none/a.png"), "x"], b"No such file"),
        (["--output", str(tmp_path / "a.png"), ""], b"no text"),
    ):
        done = run_cli("explain", *arguments)
        assert (done.returncode, words in done.stderr) == (2, True)

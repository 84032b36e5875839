"""The panes repaint only what changes, which must leave nothing stale on the screen."""

import subprocess
import sys

import pytest
from PySide6.QtCore import QEvent, QObject

from urlprism.gui.controls.widgets import ElidedLabel, Label

URL = "https://a.example/s?" + "&".join(f"p{n}=caf%C3%A9%20{n}" for n in range(12)) + "&u=a%20"
LONG_URL = URL + "".join(f"&word{n}=some-plain-words-{n}" for n in range(20))


class Painted(QObject):
    """Adds up the heights of what is painted in a view."""

    def __init__(self, view):
        super().__init__(view)
        self.height = 0
        view.viewport().installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            self.height += event.rect().height()
        return False


@pytest.fixture(autouse=True)
def steady_caret(qapp):
    before = qapp.cursorFlashTime()
    qapp.setCursorFlashTime(0)
    yield
    qapp.setCursorFlashTime(before)


def test_a_keystroke_repaints_only_the_rows_of_its_value(app):
    app.paste(URL)
    app.type("ab")
    views = app.tab.parts.tree, app.tab.stack.values
    painted = [Painted(view) for view in views]
    app.type("c")
    assert [each.height for each in painted] == [21, 2 * 23 - 2]


def test_a_keystroke_repaints_only_its_line_of_the_input(app):
    app.paste(LONG_URL)
    app.type("a")
    painted = Painted(app.editor)
    app.type("b")
    assert app.editor.page_lines > 3
    assert painted.height < 2 * app.editor.metrics.line_height


def assert_nothing_is_stale(app):
    for _ in range(4):  # A new finding resizes one pane after another.
        app.settle()
    window = app.window
    on_screen, anew = window.screen().grabWindow(window.winId()).toImage(), window.grab().toImage()
    assert not anew.isNull()
    assert on_screen.convertToFormat(anew.format()) == anew


@pytest.mark.parametrize(
    ("text", "moves", "typed"),
    [
        (URL, [], "b%2520c&d=%E9"),
        (URL, [], "&v=http://b.example/?x=1"),
        (URL, [], "&a[b]=1&a[c]=2#f"),
        (LONG_URL, ["Up", "Up", "Left"], "%2520&b=#"),
        (LONG_URL, [], " e\u0301\u0301 "),
        ("see " + LONG_URL, ["Up"], " https://b"),
    ],
)
def test_the_screen_is_as_if_all_had_been_painted_anew(app, text, moves, typed):
    app.paste(text)
    app.press(*moves)
    for key in [*typed, *["Backspace"] * len(typed)]:
        app.press(key) if key == "Backspace" else app.type(key)
        assert_nothing_is_stale(app)


def test_an_empty_tree_repaints_its_words_when_they_change(app):
    app.tab.parts.tree.viewport().repaint()
    app.type("a")
    assert_nothing_is_stale(app)


def test_an_empty_window_loads_neither_the_rules_nor_unicode_tables():
    probe = (
        "import os, pathlib, sys; from urlprism.gui.app import start_application;"
        "from urlprism.gui.window import MainWindow;"
        "start_application(); MainWindow(pathlib.Path(os.devnull));"
        "print(sorted({'regex', 'urlprism.rules.words'} & set(sys.modules)), flush=True);"
        "os._exit(0)"
    )
    done = subprocess.run([sys.executable, "-c", probe], capture_output=True, text=True, check=True)
    assert done.stdout == "[]\n"


@pytest.mark.parametrize("height", [29, 30])
@pytest.mark.parametrize("pixels", range(11, 22))
def test_an_elided_label_shares_the_baseline_of_a_plain_one(qtbot, pixels, height):
    def picture(label):
        qtbot.addWidget(label)
        label.setStyleSheet(f"font-size: {pixels}px")
        label.resize(200, height)
        return label.grab().toImage()

    assert picture(ElidedLabel("decoded")) == picture(Label("decoded"))


def test_the_encoders_lines_are_repainted_as_they_follow_the_caret(app):
    app.paste(URL + "&to=https%3A%2F%2Fa.example%2Fb%2Fc&q=caf%C3%A9%20au%20lait&n=12345")
    app.press("Ctrl+End")
    for _ in range(100):
        app.press("Left")
        assert_nothing_is_stale(app)

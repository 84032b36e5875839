from urllib.parse import quote

import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

AWKWARD = [
    "a\u00a0b",
    "a\rb",
    "a\r\nb",
    "\ufeffa",
    "\ufffea",
    "a\u2028\u2029\ufdd0",
    "a\0b",
    "😀\t",
]


def test_typing_starts_at_once_and_is_live(app):
    app.type("é 😀&")
    assert app.encoded == [
        "%C3%A9%20%F0%9F%98%80&",
        "%C3%A9%20%F0%9F%98%80%26",
        "%C3%A9+%F0%9F%98%80%26",
    ]
    assert "4 characters · 8 bytes" in app.words(app.tab.input)


@pytest.mark.parametrize("text", AWKWARD, ids=ascii)
def test_text_survives_paste_typing_undo_and_copy(app, text):
    app.paste(text)
    app.type("xy")
    assert app.encoded[1] == quote(text) + "xy"
    app.press("Ctrl+Z", "Ctrl+A", "Ctrl+C")
    assert app.clipboard == text
    app.press("Ctrl+X")
    assert app.encoded[1] == ""
    app.press("Ctrl+Z")
    assert app.encoded[1] == quote(text)


def test_redo_brings_back_a_run_of_typing(app):
    app.type("abc")
    app.press("Ctrl+Z")
    assert app.editor.text == ""
    app.press("Ctrl+Shift+Z")
    assert app.editor.text == "abc"


def test_keys_move_and_delete_by_what_is_seen(app):
    app.paste("a👩\u200d💻\u200bb")
    app.press("Left", "Backspace")
    assert app.editor.text == "a👩\u200d💻b"
    app.press("Home", "Right", "Delete")
    assert app.editor.text == "ab"


def test_korean_composition_is_live_and_undoes_whole(app):
    app.type("😀")
    for preedit, commit in [("ㄱ", ""), ("거", ""), ("검", ""), ("ㅅ", "검"), ("색", "")]:
        app.compose(preedit, commit)
    assert app.encoded[1] == quote("😀검색")
    app.compose("", "색")
    assert app.editor.text == "😀검색"
    app.press("Ctrl+Z")
    assert app.editor.text == ""


def test_a_cancelled_composition_leaves_nothing(app):
    app.paste("ab")
    app.press("Left")
    app.compose("けんさく")
    assert app.editor.text == "aけんさくb"
    app.compose("")
    assert app.encoded[1] == "ab"


def test_an_input_method_replaces_in_utf16_units(app):
    app.paste("a😀b")
    event = QInputMethodEvent("", [])
    event.setCommitString("検", -3, 2)
    QApplication.sendEvent(app.editor, event)
    assert app.editor.text == "a検b"


def test_a_paste_in_mid_composition_keeps_both(app):
    app.compose("검")
    app.put_on_clipboard("x")
    app.press("Ctrl+V")
    assert app.editor.text == "검x"


def test_a_paste_past_the_limit_is_refused_and_the_input_kept(app):
    app.type("keep")
    app.paste("a" * (8 * 1024 * 1024 + 1))
    assert app.editor.text == "keep"
    assert "limit of 8 MiB" in app.words(app.tab.input)


def test_copy_right_after_a_long_paste_is_not_stale(app):
    text = "é&" * 100_000
    app.type("old")
    app.put_on_clipboard(text)
    app.press("Ctrl+A, Ctrl+V, Ctrl+2")
    assert app.clipboard == quote(text)


def test_a_slow_result_never_replaces_a_newer_one(app):
    app.put_on_clipboard("%C3%A9" * 100_000)
    app.press("Ctrl+V, Ctrl+A, x")
    app.qtbot.wait(300)
    assert app.layers == ["x"]


def test_an_empty_window_offers_examples(app):
    app.click("Korean and emoji")
    assert app.encoded[2].startswith("%EB%A7%9B%EC%A7%91+")
    assert not app.buttons("Korean and emoji")

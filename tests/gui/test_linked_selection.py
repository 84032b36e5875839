from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from driver import LEFT, NO_KEYS, lit

TWICE = "😀%25F0%259F%2598%2580x%25C3%25A9"


def test_a_click_in_the_last_layer_lights_every_pane(app):
    app.paste(TWICE)
    last = app.tab.stack.rows[2].view
    app.click_at(last, app.point(last, 1))
    assert [lit(row.view) for row in app.tab.stack.rows] == [TWICE[1:21], "%F0%9F%98%80", "😀"]
    assert lit(app.editor) == TWICE[1:21]
    assert lit(app.tab.encoders.cards[2].view) == "%2525F0%25259F%252598%252580"
    assert app.tab.bytes.strip.selected == (1, 2)
    assert "GRINNING FACE" in app.words(app.tab.bytes)
    app.press("Esc")
    assert lit(app.editor) is None


def test_keys_in_the_input_select_everywhere(app):
    app.type("a😀 ")
    app.press("Left", "Shift+Left")
    assert [lit(card.view) for card in app.tab.encoders.cards] == ["%F0%9F%98%80"] * 3


def test_arrows_in_an_output_step_by_whole_characters(app):
    app.type("é😀")
    view = app.tab.encoders.cards[0].view
    app.click_at(view, app.point(view, 1))
    assert lit(app.editor) == "é"
    app.press("Right", "Ctrl+C")
    assert lit(app.editor) == "😀"
    assert app.clipboard == "%F0%9F%98%80"


def test_dragging_selects_a_range(app):
    app.paste("a%20b%20c")
    app.drag(app.editor, 1, 5)
    assert lit(app.tab.stack.rows[1].view) == " b"


def test_hover_lights_without_taking_the_selection(app):
    app.paste("a%C3%A9")
    app.press("Home", "Shift+Right")
    app.move(app.editor, app.point(app.editor, 5))
    decoded = app.tab.stack.rows[1].view
    assert app.editor.hovered.of(app.editor.text) == "%C3%A9"
    assert (lit(decoded), decoded.hovered.of(decoded.text)) == ("a", "é")


def test_cells_and_hex_bytes_select_too(app):
    app.paste("a%F0%9F%98%80b")
    strip = app.tab.bytes.strip
    app.click_at(strip, strip.cells()[1].center())
    app.press("Shift+Right")
    assert lit(app.editor) == "%F0%9F%98%80b"
    app.click("Hex dump")
    dump = app.tab.bytes.dump
    app.click_at(dump, dump.boxes(3)[0].center())
    assert lit(app.editor) == "%F0%9F%98%80"


def test_a_selection_far_away_is_scrolled_into_view(app):
    app.paste("%EA%B2%80" * 20_000 + "😀")
    app.press("Ctrl+End", "Shift+Left")
    for view in (app.tab.encoders.cards[1].view, app.tab.stack.rows[1].view):
        lines = view.visible_lines()
        assert lines[0].start <= view.selected.start < lines[-1].end
    assert 20_000 in app.tab.bytes.strip.cells()


def test_a_slip_of_the_hand_is_still_a_click(app):
    app.paste("caf%C3%A9%20x")
    view = app.tab.stack.rows[0].view
    QTest.mousePress(view.viewport(), LEFT, NO_KEYS, app.point(view, 3).toPoint())
    app.move(view, app.point(view, 3) + QPointF(3, 0), LEFT)
    QTest.mouseRelease(view.viewport(), LEFT)
    assert lit(view) == "%C3%A9"


def test_selecting_leftwards_keeps_the_first_character(app):
    app.paste("abcdef")
    view = app.tab.stack.rows[0].view
    app.drag(view, 4, 1)
    assert lit(view) == "bcde"
    app.click_at(view, app.point(view, 4))
    app.press("Shift+Left")
    assert lit(view) == "de"


def test_keys_in_the_input_act_on_what_is_lit(app):
    app.paste("abcdef")
    view = app.tab.stack.rows[0].view
    app.click_at(view, app.point(view, 2))
    app.editor.setFocus()
    app.press("Backspace")
    assert app.editor.text == "abdef"

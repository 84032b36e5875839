"""On long input, the fault, its layers and its bytes are on screen with no click."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QContextMenuEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QScrollBar

from driver import NO_BUTTON, NO_KEYS, lit
from urlprism.gui.panes.value_rows import row_height
from urlprism.gui.state.examples import EXAMPLES

BY_TITLE = {str(example.title): example.text for example in EXAMPLES}
OAUTH = BY_TITLE["A long OAuth request"]
PADDING = "&".join(f"filler{number}=value{number}" for number in range(60))


def on_screen(view):
    lines = view.visible_lines()
    return view.text[lines[0].start : lines[-1].end]


def rows_on_screen(app):
    view = app.tab.stack.values
    fits = range(view.viewport().height() - row_height() + 1)
    return [index for index in range(len(view.rows)) if view.top_of(index) in fits]


def excerpts(app):
    view = app.tab.stack.values
    return [
        view.layout_of(index).excerpt.span.of(view.rows[index].layer.text.text)
        for index in rows_on_screen(app)
    ]


def listed(app):
    values = app.tab.session.analysis.by_value.values
    return {str(value.title): [layer.text.text for layer in value.layers] for value in values}


def point_in_row(app, index, offset):
    view = app.tab.stack.values
    layout = view.layout_of(index)
    return QPointF(layout.text_x + layout.excerpt.x_of(offset) + 2, view.top_of(index) + 8)


def scroll_down(view, notches):
    spot, phase = QPointF(5, 5), Qt.ScrollPhase.NoScrollPhase
    turn = QPoint(0, -120 if notches > 0 else 120)
    for _ in range(abs(notches)):
        event = QWheelEvent(spot, spot, QPoint(), turn, NO_BUTTON, NO_KEYS, phase, False)
        QApplication.sendEvent(view.viewport(), event)


def from_context_menu(widget, title):
    spot = QPoint(20, 10)
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, spot, widget.mapToGlobal(spot))
    QApplication.sendEvent(widget, event)
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if each.text().replace("&", "") == title).trigger()
    menu.close()


@pytest.mark.parametrize("size", [(1280, 800), (1024, 640)])
@pytest.mark.parametrize(
    ("title", "written", "read", "character"),
    [
        ("A long OAuth request", "%25C3%25A9", "%C3%A9", "é"),
        ("A presigned download", "IQ+Q", "IQ Q", "+"),
        ("A dashboard link with JSON", "%C3%83", "MÃ¼", "Ã"),
        ("A login, copied as curl", "%257B", "%7B", "{"),
    ],
)
def test_the_fault_is_on_screen(app, size, title, written, read, character):
    app.window.resize(*size)
    app.paste(BY_TITLE[title])
    strip = app.tab.bytes.strip
    assert written in on_screen(app.editor)
    assert any(written in each for each in excerpts(app))
    assert any(read in each for each in excerpts(app))
    assert character in [strip.text[index] for index in strip.cells()]
    assert f"U+{ord(character):04X}" in app.tab.bytes.name.text()
    assert sum(bar.isVisible() for bar in app.window.findChildren(QScrollBar)) <= 3
    assert app.tab.input.height() <= size[1] * 0.3


def test_with_no_fault_the_panes_open_at_the_first_escape_and_nothing_is_picked(app):
    url = f"https://a.example/?{PADDING}&q=th%C3%A9&{PADDING}"
    app.paste(url)
    assert "%C3" in on_screen(app.editor)
    assert all("%25C3" in on_screen(card.view) for card in app.tab.encoders.cards)
    assert "U+00E9" in app.tab.bytes.name.text()
    assert app.tab.encoders.warning.text() == ""
    app.press("Ctrl+1")
    assert app.clipboard == url.replace("%", "%25")


def test_by_value_lists_a_fault_inside_a_url_that_has_nothing_to_decode(app):
    app.paste(f"https://a.example/?{PADDING}&to=https%3A%2F%2Fb.example%2Fundefined")
    assert listed(app)["to › segment"] == ["undefined"]


def test_by_value_lists_what_changes_with_the_faulty_first(app):
    app.paste(OAUTH)
    assert list(listed(app)) == ["redirect_uri", "login_hint", "scope", "state"]
    assert listed(app)["login_hint"] == ["pat+dev@example.org", "pat dev@example.org"]
    assert listed(app)["state"][1] == '{"back":"/reports?tab=2","exp":1798216000}'
    rows = app.tab.stack.values.rows
    assert [row.layer.is_read for row in rows[:3]] == [False, True, False]


def test_short_text_keeps_its_whole_layers(app):
    app.paste("https://a.example/?q=caf%25C3%25A9")
    assert not app.tab.stack.values.isVisible()
    assert not app.buttons("By value")
    assert app.layers[-1] == "https://a.example/?q=café"


def test_selection_is_linked_both_ways(app):
    app.paste(OAUTH)
    view = app.tab.stack.values
    app.click_at(view, point_in_row(app, 2, view.rows[2].layer.text.text.index("é")))
    assert lit(app.editor) == "%25C3%25A9"
    assert lit(app.tab.bytes.strip) == "é"
    start = OAUTH.index("%20offline")
    app.drag(app.editor, start, start + len("%20off"))
    row = next(row for row in view.rows if row.layer.text.text.startswith("openid off"))
    assert [each.span.of(row.layer.text.text) for each in view.lit_in(row)] == [" off"]


def test_keys_walk_the_layers_and_copy_takes_the_picked_one(app):
    app.paste(OAUTH)
    app.tab.stack.values.setFocus()
    app.press("Down", "Down", "Ctrl+C")
    assert app.clipboard == "https%3A%2F%2Fapp.example.com%2Fcaf%C3%A9%2Fcallback"
    app.press("Esc", "Ctrl+1")
    assert app.clipboard == OAUTH.replace("%", "%25")


def test_whole_text_rows_scroll_together(app):
    app.paste(f"https://a.example/?q=a%2520b&{PADDING}&{PADDING}&last=z%2520z")
    app.click("Whole text")
    first, *others = (row.view for row in app.tab.stack.rows)
    assert not any("last=z" in on_screen(view) for view in others)
    scroll_down(first, 30)
    assert [on_screen(view)[-3:] for view in others] == ["20z", "z z"]


def test_the_encoders_scroll_together(app):
    app.paste("words and more words " * 40 + "FINIS")
    first, *others = (card.view for card in app.tab.encoders.cards)
    app.press("Ctrl+Home")
    assert not any(on_screen(view).endswith("S") for view in others)
    scroll_down(first, 40)
    assert all(on_screen(view).endswith("S") for view in others)


def test_a_decoded_copy_keeps_two_levels_apart(app):
    app.paste("https://a.example/?next=%2Fp%3Fa%3D1%26b%3Dx%2526y")
    app.press("Ctrl+Shift+C")
    assert app.clipboard == "https://a.example/?next=/p?a=1%26b=x%2526y"


def test_bytes_and_findings_have_context_menus(app):
    app.paste("é 5%")
    from_context_menu(app.tab.bytes.strip.viewport(), "Copy as Hex")
    assert app.clipboard == "C3 A9 20 35 25"
    app.window.activateWindow()
    app.paste("https://a.example/?off=5%")
    from_context_menu(app.tab.findings.rows[0], "Copy the Fixed Input")
    assert app.clipboard == "https://a.example/?off=5%25"


def test_a_fault_deep_in_a_token_shows_with_its_neighbours(app):
    token = "Qm7t2kdLwe9RzXCv" * 40
    app.window.resize(1024, 640)
    app.paste(f"https://a.example/?{PADDING}&token={token}Ab3+Xy9k{token}&a=%41&b=%42&{PADDING}")
    assert f"{token[-60:]}Ab3+Xy9k{token[:60]}" in on_screen(app.editor)
    shown = [on_screen(card.view) for card in app.tab.encoders.cards]
    assert ["b3+Xy9k" in shown[0], "b3%2BXy9k" in shown[1]] == [True, True]
    reader = app.tab.parts.reader.view
    assert "Ab3 Xy9k" in on_screen(reader)
    assert [each.span.of(reader.text) for each in reader.decorate(None)] == [" "]
    assert sum(bar.isVisible() for bar in app.window.findChildren(QScrollBar)) <= 3


def test_a_passing_mouse_leaves_the_encoders_where_they_were(app):
    app.paste(f"https://a.example/?{PADDING[:100]}&last=there")
    view, tree = app.tab.encoders.cards[0].view, app.tab.parts.tree
    before = on_screen(view)
    app.move(tree, app.point_in_part("last"))
    assert "there" in on_screen(view)
    QApplication.sendEvent(tree.viewport(), QEvent(QEvent.Type.Leave))
    assert on_screen(view) == before


def test_no_server_is_said_to_read_a_fragment(app):
    app.paste(f"https://a.example/?{PADDING}&q=a%20b#tab=c%20d&x=1")
    rows = app.tab.stack.values.rows
    assert {str(row.value.title): str(row.layer.remark) for row in rows if row.layer.is_read} == {
        "q": "the server reads this",
        "tab": "the receiver reads this",
    }


def test_typing_brings_its_row_of_the_tree_back_into_view(app):
    app.paste(f"https://a.example/?{PADDING}&last=a")
    app.press("End")
    app.type("b")
    tree = app.tab.parts.tree
    scroll_down(tree, -20)
    assert "last" not in [tree.rows.row_at(index).title for index in tree.on_screen()]
    app.type("c")
    assert "last" in [tree.rows.row_at(index).title for index in tree.on_screen()]


def test_the_encoders_lines_stay_half_full_while_the_end_is_typed_and_deleted(app):
    app.paste(f"https://a.example/?{PADDING}&last=a%20")
    for key in [*"abcdefghijklmnopqrstuvwxyz0123456789", *["Backspace"] * 10]:
        app.press(key) if key == "Backspace" else app.type(key)
        for card in app.tab.encoders.cards:
            line = on_screen(card.view)
            assert card.view.text.endswith(line)
            assert len(line) > 10


@pytest.mark.parametrize("words", ["abcde", "東京都庁舎"])
def test_a_layer_of_one_line_stays_half_full_as_typing_overflows_it(app, words):
    app.window.resize(1024, 640)
    app.paste("https://a.example/?q=%2525EB%2525A7%25259B&bad=%E9%&n=")
    app.press("End")
    for char in words * 8:
        app.type(char)
        view = app.tab.stack.rows[0].view
        assert view.page_lines == 1
        assert view.text.endswith(on_screen(view))
        assert view.visible_lines()[0].width >= view.text_layout.width / 2


def test_another_text_is_shown_from_its_start(app):
    app.paste(f"https://a.example/?k=a%20b&v={'x' * 300}&z=")
    app.press("Ctrl+End")
    app.type("ab")
    app.tab.session.pick_part(app.tab.session.analysis.report.root.path_to("v"))
    app.settle()
    assert [card.view.first_offset for card in app.tab.encoders.cards] == [0, 0, 0]
    app.press("Esc", "Ctrl+End")
    app.type("c")
    app.press("Ctrl+A")
    app.paste("y" * 2000)
    assert [card.view.first_offset for card in app.tab.encoders.cards] == [0, 0, 0]

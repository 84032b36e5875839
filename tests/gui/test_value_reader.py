import json
from base64 import urlsafe_b64encode
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from driver import lit
from urlprism.base.spans import LinkedText
from urlprism.url.json_text import indented

URL = "https://a.example/x?n=1&q=caf%25C3%25A9&mail=pat+dev@a.example"
STATE = {"back": "/é?tab=2", "ids": [1, {}], "none": []}
COMPACT = json.dumps(STATE, separators=(",", ":"), ensure_ascii=False)
INDENTED = json.dumps(STATE, indent=2, ensure_ascii=False)
JSON = st.recursive(
    st.none() | st.integers() | st.text('a"\\,:[{ \n'),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text("a,}"), inner, max_size=3),
    max_leaves=8,
)


def heard(signal):
    calls = []
    signal.connect(lambda *texts: calls.append(texts))
    return calls


def choose_from_row(app, name, title):
    app.pick_part(name)
    tree, point = app.tab.parts.tree, app.point_in_part(name).toPoint()
    event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, tree.mapToGlobal(point))
    QApplication.sendEvent(tree.viewport(), event)
    menu = QApplication.activePopupWidget()
    action = next(each for each in menu.actions() if each.text().replace("&", "") == title)
    menu.hide()
    action.trigger()
    app.settle()


def test_it_takes_no_room_until_there_is_a_pick_or_a_fault(app):
    app.paste("https://a.example/?n=a%20b")
    assert not app.buttons("Edit")
    app.pick_part("n")
    reader = app.tab.parts.reader
    assert (reader.isVisible(), reader.view.text) == (True, "a b")
    app.press("Esc")
    assert not reader.isVisible()


def test_it_shows_the_gravest_fault_until_a_part_is_picked(app):
    app.paste(URL)
    reader = app.tab.parts.reader
    assert (reader.name.text(), reader.view.text) == ("q", "café")
    app.pick_part("n")
    assert (reader.name.text(), reader.view.text) == ("n", "1")


def test_indented_json_stays_linked_both_ways(app):
    url = f"/?state={quote(COMPACT, safe='')}"
    app.paste(url)
    app.pick_part("state")
    view = app.tab.parts.reader.view
    assert view.text == INDENTED
    app.drag(view, INDENTED.index("é"), INDENTED.index("tab"))
    assert lit(app.editor) == "%C3%A9%3F"
    app.drag(app.editor, url.index("ids"), url.index("ids") + 3)
    assert lit(view) == "ids"


def test_json_is_not_indented_where_only_its_bracket_would_show(app):
    app.window.resize(1024, 640)
    faults = "&".join(f"p{number}=a%2520b" for number in range(50))
    app.paste(f"/?state={quote(COMPACT, safe='')}&{faults}&c=100%&m=a+b@c.example&d=%E9&e=a b")
    app.pick_part("state")
    assert app.tab.parts.reader.view.text == COMPACT


@given(JSON, st.sampled_from([None, 0, 5]))
def test_json_is_indented_as_the_standard_library_does_it(value, indent):
    text = LinkedText(f" {json.dumps(value, indent=indent)}\n")
    assert indented(text).text == json.dumps(value, indent=2)


def test_base64_is_read_and_edited_as_what_it_holds(app):
    app.paste("/?state=" + urlsafe_b64encode(b'{"back":"/a"}').decode().rstrip("="))
    app.pick_part("state")
    assert app.tab.parts.reader.view.text == '{\n  "back": "/a"\n}'
    app.click("Edit", app.tab.parts)
    app.type('{"back":"/b"}')
    app.press("Return")
    assert app.editor.text == "/?state=" + urlsafe_b64encode(b'{"back":"/b"}').decode().rstrip("=")


@pytest.mark.parametrize(
    ("title", "copied"),
    [
        ("Copy as Written", "caf%25C3%25A9"),
        ("Copy as the Receiver Reads It", "caf%C3%A9"),
        ("Copy Fully Decoded", "café"),
    ],
)
def test_each_form_is_copied_from_the_reader_and_from_the_row(app, title, copied):
    app.paste(URL)
    app.choose_from(app.tab.parts.reader.copy_button, title)
    assert app.clipboard == copied
    app.put_on_clipboard("")
    choose_from_row(app, "q", title)
    assert app.clipboard == copied


@pytest.mark.parametrize(
    ("query", "name", "copied"),
    [
        ("next=%2Fp%3Fa%3D1%26b%3Dx%2526y", "next", "/p?a=1&b=x%26y"),
        ("next=%2Fp%3Fa%3D1%26b%3Dx%2526y", "query", "next=/p?a=1%26b=x%2526y"),
        ("list=one%26x%2526y", "list", "one&x%26y"),
    ],
)
def test_a_decoded_copy_keeps_two_levels_apart(app, query, name, copied):
    app.paste(f"https://a.example/?{query}")
    choose_from_row(app, name, "Copy Fully Decoded")
    assert app.clipboard == copied
    app.put_on_clipboard("")
    app.tab.parts.tree.copy()
    assert app.clipboard == copied


@pytest.mark.parametrize(
    ("button", "signal", "texts"),
    [
        ("Compare", "compare_asked", ("caf%C3%A9",)),
        ("Trace", "trace_asked", ("café", "caf%C3%A9")),
        ("Open", "new_input_asked", ("café",)),
    ],
)
def test_a_value_is_handed_to_another_tab(app, button, signal, texts):
    calls = heard(getattr(app.tab.session, signal))
    app.paste(URL)
    app.click(button, app.tab.parts)
    assert calls == [texts]


def test_in_a_narrow_window_the_hand_offs_are_in_a_menu(app):
    calls = heard(app.tab.session.new_input_asked)
    app.window.resize(900, 640)
    app.paste(URL)
    assert app.buttons("Open", app.tab.parts) == []
    app.choose_from(*app.buttons("More ▾", app.tab.parts), "Open as a New Input")
    assert calls == [("café",)]


def test_a_lost_plus_is_traced_from_what_was_meant(app):
    calls = heard(app.tab.session.trace_asked)
    app.paste(URL)
    choose_from_row(app, "mail", "Trace")
    assert calls == [("pat+dev@a.example", "pat dev@a.example")]


def test_a_long_value_wraps_and_scrolls_only_when_it_must(app):
    app.window.resize(1024, 640)
    for length, scrolls in ((150, False), (5000, True)):
        app.paste(f"/?a={'x' * length}")
        app.pick_part("a")
        view, tree = app.tab.parts.reader.view, app.tab.parts.tree
        assert view.verticalScrollBar().isVisible() == scrolls
        assert not tree.verticalScrollBar().isVisible()
    assert (app.window.width(), app.window.height()) == (1024, 640)

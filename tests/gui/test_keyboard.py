"""Every control can be reached by keys alone, has a name, and shows that it has the focus."""

import pytest
from PySide6.QtCore import QMargins, QPoint, QRect, Qt
from PySide6.QtGui import QAccessible
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractScrollArea,
    QApplication,
    QHeaderView,
    QLineEdit,
    QTabBar,
    QWidget,
)

from hops.har import LOGIN
from urlprism.gui.controls.splitter import Splitter
from urlprism.gui.text.painted import PaintedView

SHORT = "https://a.example/s?q=caf%C3%A9+x&next=a%2520b&mail=pat+news@a.example"
LONG = SHORT + "&to=https%3A%2F%2Fb.example%2Fp%3Fq%3Da%2520b&note=" + "plain%20words%20" * 4
CONTROLS = (QAbstractButton, QAbstractItemView, QLineEdit, PaintedView)
MOST_STOPS = 200


def inspect_short(app):
    app.paste(SHORT)
    app.choose_from(app.tab.encoders.more, "Custom Set")
    app.window.activateWindow()
    app.qtbot.waitUntil(lambda: not is_in_sight(app.tab.encoders.cards[0].copy_button))


def standards(app):
    app.paste("https://a.example\\b c?d#e#f")
    app.click(app.tab.parts.disclosure)
    app.click("Hex dump")


def recording(app):
    app.paste(LOGIN)


def requests(app):
    recording(app)
    app.click(app.window.inspector.page.overview.header.switch.findChildren(QAbstractButton)[-1])


def on_tab(title, *buttons):
    def open_it(app):
        app.paste("a%20b+c")
        app.choose(title)
        for button in buttons:
            app.click(button)

    return open_it


def explain(app):
    on_tab("Trace", "é → %C3%A9")(app)
    app.qtbot.waitUntil(lambda: not app.window.tabs.current.explain.busy, timeout=60_000)


def lesson(app):
    app.choose("Learn")
    app.press("Space")


SCENES = {
    "empty": lambda app: None,
    "short": inspect_short,
    "long": lambda app: app.paste(LONG),
    "standards": standards,
    "recording": recording,
    "requests": requests,
    "compare": on_tab("Compare", "Try an example"),
    "explain": explain,
    "pipeline": on_tab("Trace", "Pipeline"),
    "languages": on_tab("Trace", "Every language"),
    "build": on_tab("Build", "Try an example"),
    "lessons": on_tab("Learn"),
    "lesson": lesson,
    "trying": lambda app: (lesson(app), app.press("F2")),
    "practice": on_tab("Learn", "Practice"),
    "steps": on_tab("Learn", "Step through"),
    "ascii": on_tab("Learn", "ASCII map"),
    "journey": on_tab("Learn", "Journey"),
    "drill": lambda app: (on_tab("Learn", "Practice")(app), app.press("Space")),
}


def stops(app, key):
    """Yield each widget that a key leads to, until the first comes round again."""
    first = None
    for _ in range(MOST_STOPS):
        app.press_without_waiting(key)
        if (focused := app.window.focusWidget()) is first:
            return
        first = first or focused
        yield focused
    pytest.fail(f"{key} is trapped at {name_of(focused)}")


def name_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def needs_a_stop(widget):
    is_in_use = isinstance(widget, CONTROLS) and widget.isVisible() and widget.isEnabled()
    if not is_in_use or isinstance(widget, QHeaderView) or isinstance(widget.parent(), QTabBar):
        return False
    # Of a switch, Tab stops at the button that is down, and the arrows lead to the others.
    return not (isinstance(widget, QAbstractButton) and widget.group() and not widget.isChecked())


def is_in_sight(widget):
    area = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
    return not area.visibleRegion().isEmpty()


def shows_its_focus(widget):
    window = widget.window()
    around = QRect(widget.mapTo(window, QPoint()), widget.size()) + QMargins(12, 12, 12, 12)
    focused = window.grab(around).toImage()
    widget.clearFocus()
    unfocused = window.grab(around).toImage()
    widget.setFocus(Qt.FocusReason.TabFocusReason)
    return focused != unfocused


@pytest.mark.parametrize("scene", SCENES)
def test_tab_reaches_every_control_and_each_is_named_and_shows_the_focus(app, scene):
    app.window.resize(1024, 640)
    SCENES[scene](app)
    app.settle()
    reached, faults = [], []
    for widget in stops(app, "Tab"):
        reached.append(widget)
        checks = {
            "has no name": any(map(str.isalnum, name_of(widget))),
            "is out of sight": is_in_sight(widget),
            "hides its focus": shows_its_focus(widget),
        }
        faults += [f"{name_of(widget) or widget} {fault}" for fault, ok in checks.items() if not ok]
    controls = filter(needs_a_stop, app.window.tabs.findChildren(QWidget))
    faults += [f"{name_of(each)} is not reached" for each in controls if each not in reached]
    assert not faults, "; ".join(faults)
    assert set(stops(app, "Shift+Backtab")) == set(reached)


def test_tab_goes_through_a_table_in_the_order_of_reading(app):
    SCENES["compare"](app)
    app.paste("HTTP://a.example/?q=1&r=2", into=app.window.tabs.current.fields[0].editor)
    table = app.window.tabs.current.differences
    names = [name_of(each) for each in stops(app, "Tab")]
    tops = [each.y() for each in stops(app, "Tab") if table.isAncestorOf(each)]
    assert len(tops) > 6
    assert tops == sorted(tops)
    assert names.index("Difference: A") < names.index("Copy the normal form of A")


def test_what_is_built_on_first_use_takes_its_place_in_the_order(app):
    app.paste(SHORT)
    app.click("Hex dump")
    app.click(app.tab.stack.heading.arrow)
    names = [name_of(each) for each in stops(app, "Tab")]
    expected = ["Fold Encoded", "Unfold Decode stack", "Fold Bytes", "Hex dump", "Fold Findings"]
    expected += ["Parts", "Edit the value", "Value"]
    first = names.index(expected[0])
    around = names[first:] + names[:first]
    assert list(dict.fromkeys(each for each in around if each in expected)) == expected
    dividers = [each for each in around[: around.index("Fold Findings")] if "Divider" in each]
    assert len(dividers) == 2
    assert around[around.index("Value") + 1].startswith("Browsers")
    assert around[around.index("Hex dump") + 1] == "Hex dump"


def test_the_arrows_work_a_switch(app):
    app.paste(SHORT)
    next(each for each in stops(app, "Tab") if name_of(each) == "Characters")
    app.press("Right")
    assert (app.buttons("Hex dump")[0].isChecked(), app.tab.bytes.dump.isVisible()) == (True, True)
    app.press("Left")
    assert app.buttons("Characters")[0].hasFocus()
    assert app.tab.bytes.strip.isVisible()


def test_the_arrows_move_a_divider(app):
    app.paste(SHORT)
    before = app.tab.stack.width()
    app.tab.findChild(Splitter, "columns").handle(1).setFocus()
    app.press("Left", "Left")
    assert app.tab.stack.width() == pytest.approx(before - 48, abs=3)


def test_keys_reorder_the_inputs(app):
    app.paste("one")
    app.press("Ctrl+T")
    app.paste("two")
    app.press("Ctrl+Shift+PgUp", "Ctrl+Shift+PgUp")
    assert (app.inputs, app.editor.text) == (["two", "one"], "two")
    app.press("Ctrl+Shift+PgDown")
    assert app.inputs == ["one", "two"]


def test_the_focus_stays_close_by_when_its_button_goes_away(app):
    app.choose("Trace")
    app.click("Pipeline")
    page = app.window.tabs.current.pipeline
    app.buttons("✕", page.hops[1])[0].setFocus()
    app.press("Space")
    assert len(page.hops) == 2
    assert page.hops[1].isAncestorOf(QApplication.focusWidget())

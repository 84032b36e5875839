"""The small stock widgets that every pane is built from. All show users' text as text."""

import re
from collections.abc import Callable

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QFocusEvent,
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
)
from PySide6.QtWidgets import (
    QBoxLayout,
    QButtonGroup,
    QFrame,
    QHBoxLayout,
    QLayout,
    QMenu,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QToolTip,
    QVBoxLayout,
    QWidget,
)

from urlprism.base.messages import Text, msg, render
from urlprism.gui.controls.announcing import announce
from urlprism.gui.controls.focus import IS_A_STOP, ring_if_focused
from urlprism.gui.controls.quick_start import erase
from urlprism.gui.controls.wrapping import BreakingLabel
from urlprism.gui.platform.exact import copy_text
from urlprism.gui.theme.look import look
from urlprism.unicode.visible import in_stored_order

_DIGIT = re.compile("[0-9]")
_COPY = msg("Copy")
_ORNAMENTS = " ▾▸✕↑↓"
Margins = tuple[int, int, int, int]
NO_MARGINS: Margins = (0, 0, 0, 0)
# A widget or layout; one with its stretch; or a bare number, for stretchable space.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | int


def row(*items: Item, spacing: int = 8, margins: Margins = NO_MARGINS) -> QBoxLayout:
    return _fill(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 4, margins: Margins = NO_MARGINS) -> QBoxLayout:
    return _fill(QVBoxLayout(), items, spacing, margins)


def _fill(box: QBoxLayout, items: tuple[Item, ...], spacing: int, margins: Margins) -> QBoxLayout:
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for item in items:
        child, stretch = item if isinstance(item, tuple) else (item, 0)
        if isinstance(child, int):
            box.addStretch(child)
        elif isinstance(child, QLayout):
            box.addLayout(child, stretch)
        else:
            box.addWidget(child, stretch)
    return box


def shown(text: Text) -> str:
    """Render a text for Qt. All that the window says passes through here."""
    return render(text, in_stored_order)


def tooltip(text: Text) -> str:
    """Escape text for a tooltip, which would otherwise guess that it is HTML."""
    return as_html(shown(text))


def as_html(words: str) -> str:
    escaped = words.replace("&", "&amp;").replace("<", "&lt;").replace("\n", "<br>")
    # Rich text takes its direction from its first letter, even one within an isolate.
    return f'<qt><div dir="ltr">{escaped}</div></qt>' if words else ""


def set_tip(widget: QWidget, tip: Text, description: Text = "") -> None:
    """Without a description, a screen reader would be given the tooltip's HTML."""
    widget.setToolTip(tooltip(tip))
    widget.setAccessibleDescription(shown(description or tip))


def menu_text(text: Text) -> str:
    """Keep a button or a menu from reading & as the mark of a shortcut."""
    return shown(text).replace("&", "&&")


def restyle(widget: QWidget, name: str, value: str | bool) -> None:
    """Set a property that the style sheet selects on."""
    if widget.property(name) != value:
        widget.setProperty(name, value)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


class Label(BreakingLabel):
    def __init__(self, text: Text = "", kind: str = "", *, wrap: bool = False) -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self._kind = kind
        self.setProperty("kind", kind)
        if wrap:
            # An unbreakable word must not widen the window.
            self.setMinimumWidth(1)
        self.say(text)

    def say(self, text: Text, kind: str | None = None) -> None:
        self.setText(shown(text))
        if text and kind is not None and kind != self._kind:
            self._kind = kind
            restyle(self, "kind", kind)


class Statement(Label):
    """Words that belong to no control. Tab stops at them, to scroll there or to hear them."""

    def __init__(self, text: Text = "", kind: str = "", *, wrap: bool = True) -> None:
        super().__init__(text, kind, wrap=wrap)
        # Given a focus policy, or the event below, QLabel would build a whole text editor.
        self.setProperty(IS_A_STOP, True)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.update()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        ring_if_focused(self)


class ElidedLabel(Label):
    """One line that gives way when space is short, and then tells the rest in a tooltip."""

    _words = ""
    _backdrop: QPalette.ColorRole | None = None

    def expect_keystrokes(self, backdrop: QPalette.ColorRole) -> None:
        """For a count. It hides what is under it and does without kerning, to paint quickly."""
        self._backdrop, font = backdrop, QFont()
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        font.setStyleStrategy(QFont.StyleStrategy.PreferNoShaping)
        self.setFont(font)

    def text(self) -> str:
        return self._words

    def setText(self, text: str) -> None:
        if text == self._words:
            return
        # QLabel only measures. It lays the window out again for any new text, even a count that
        # grew by one, so it is given each digit as a 0, which is as wide as any.
        super().setText(_DIGIT.sub("0", text))
        self._words = text
        self.setAccessibleName(text)
        self.update()

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        box, metrics = self.rect(), QFontMetricsF(self.font())
        words = self._words.replace("\n", " ")
        if self._is_cut:
            words = metrics.elidedText(words, Qt.TextElideMode.ElideRight, box.width() + 1)
        with QPainter(self) as painter:
            if self._backdrop:
                erase(painter, box, QGuiApplication.palette().color(self._backdrop))
            top = (box.height() - metrics.height()) / 2  # As QLabel has it.
            painter.drawText(QPointF(0, top + metrics.ascent()), words)

    @property
    def _is_cut(self) -> bool:
        return self.sizeHint().width() > self.width()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip and self._is_cut:
            QToolTip.showText(event.globalPos(), as_html(self.text()), self)
            return True
        return super().event(event)


class Button(QPushButton):
    def __init__(
        self, text: Text, on_click: Callable[[], object] | None = None, *, name: Text = ""
    ) -> None:
        super().__init__()
        self.setAccessibleName(shown(name))
        self.setToolTip(tooltip(name))
        self.say(text)
        # A click leaves the keyboard where it was, so that typing goes on.
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(True)  # Enter presses it, as Space does.
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        if on_click is not None:
            self.clicked.connect(lambda: on_click())

    def say(self, text: Text) -> None:
        self.setText(menu_text(text))
        if name := self.accessibleName():
            # The face may hold a choice, such as the charset. With no description at all, a screen
            # reader would be given the tooltip's HTML.
            face = shown(text).strip(_ORNAMENTS)
            self.setAccessibleDescription(" " if face in name else face)


class CopyButton(Button):
    """Copies what `source` gives at the time of the click, and says that it did."""

    def __init__(self, source: Callable[[], str | None], *, name: Text) -> None:
        super().__init__(_COPY, self.copy, name=name)
        self._source = source
        self._reset = QTimer(self, singleShot=True, interval=1200)
        self._reset.timeout.connect(lambda: self.say(_COPY))

    def copy(self) -> None:
        text = self._source()
        if text is not None:
            copy_text(text)
            self._report(msg("Copied"))

    def refuse(self) -> None:
        self._report(msg("Not copied"))

    def _report(self, outcome: Text) -> None:
        self.say(outcome)
        announce(self.window(), shown(outcome))
        self._reset.start()


class Switch(QWidget):
    """A row of buttons of which one is down."""

    switched = Signal(int)

    def __init__(self, *titles: Text) -> None:
        super().__init__()
        self._group = QButtonGroup(self)
        self._group.buttonToggled.connect(self._stop_tab_at_the_choice)
        for index, title in enumerate(titles):
            button = Button(title)
            button.setCheckable(True)
            button.setChecked(index == 0)
            self._group.addButton(button, index)
        self._stop_tab_at_the_choice()
        self._group.idClicked.connect(self.switched)
        self.setLayout(row(*self._group.buttons(), spacing=6))

    def _stop_tab_at_the_choice(self) -> None:
        for button in self._group.buttons():
            is_down, policy = button.isChecked(), Qt.FocusPolicy
            button.setFocusPolicy(policy.TabFocus if is_down else policy.NoFocus)

    @property
    def index(self) -> int:
        return self._group.checkedId()

    def describe(self, choice: Text) -> None:
        for button in self._group.buttons():
            button.setAccessibleDescription(shown(choice))

    def set_index(self, index: int) -> None:
        self._group.button(index).setChecked(True)


def scrolling(content: QLayout | QWidget) -> QScrollArea:
    """Put content in a scroll area, so that it can never push the window off the screen."""
    if isinstance(content, QLayout):
        layout, content = content, QWidget()
        content.setLayout(layout)
    content.setObjectName("scrolled")
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    return area


def popup_menu(parent: QWidget) -> QMenu:
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return menu


def add_key(
    widget: QWidget, title: Text, key: str, run: Callable[[], object], *, needs_focus: bool = False
) -> None:
    """Bind a key for as long as a widget is visible. The list of keys shows its title."""
    action = QAction(shown(title), widget)
    action.setShortcut(key)
    if needs_focus:
        action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    action.triggered.connect(lambda: run())
    widget.addAction(action)


class Card(QFrame):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setLayout(layout)


class Heading(QWidget):
    """A pane's title, what it shows now, and its controls."""

    def __init__(self, title: Text, *controls: QWidget) -> None:
        super().__init__()
        self.title = title
        self.arrow = Button("")
        self.arrow.setObjectName("arrow")
        self.arrow.hide()
        self._title, self.subject = Label(title, "title"), ElidedLabel(kind="muted")
        named = row(self.arrow, self._title, spacing=1)
        self.setLayout(row(named, self.subject, 1, *controls, spacing=6, margins=(2, 0, 0, 0)))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def retitle(self, title: Text) -> None:
        self.title = title
        self._title.say(title)

    def offer_folding(self, toggle: Callable[[], None], *, is_folded: bool) -> None:
        purpose = (msg("Unfold {pane}") if is_folded else msg("Fold {pane}")).fill(pane=self.title)
        self.arrow.setAccessibleName(shown(purpose))
        self.arrow.say("▸" if is_folded else "▾")
        self.arrow.setToolTip(tooltip(purpose))
        self.arrow.clicked.connect(lambda: toggle())
        self.arrow.show()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        # The arrow alone is a small target.
        is_on_title = self._title.geometry().contains(event.position().toPoint())
        if is_on_title and event.button() == Qt.MouseButton.LeftButton and self.arrow.isVisible():
            self.arrow.click()
        else:
            super().mousePressEvent(event)

    def sizeHint(self) -> QSize:
        # As tall without buttons as with them, so that nothing jumps when one appears.
        hint = super().sizeHint()
        return QSize(hint.width(), max(hint.height(), look().px(23)))

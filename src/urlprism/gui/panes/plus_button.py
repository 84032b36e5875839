"""The choice of the layers on which + is a space."""

from functools import partial

from PySide6.QtWidgets import QMenu

from urlprism.base.messages import Text, joined, msg, plural
from urlprism.gui.controls.widgets import Button, menu_text
from urlprism.gui.state.session import Session


def _read_plus_title(index: int) -> Text:
    first_titles = (
        msg("Read + as a space in layer 0 (as given)"),
        msg("Read + as a space in layer 1 (decoded once)"),
        msg("Read + as a space in layer 2 (decoded twice)"),
    )
    if index < len(first_titles):
        return first_titles[index]
    return plural(
        "Read + as a space in layer {count} (decoded {count} time)",
        "Read + as a space in layer {count} (decoded {count} times)",
        index,
    )


def _plus_summary(spaced_layers: set[int]) -> Text:
    if not spaced_layers:
        return msg("+ is a plus ▾")
    numbers = joined(", ", map(str, sorted(spaced_layers)))
    return plural(
        "+ is a space in layer {numbers} ▾",
        "+ is a space in layers {numbers} ▾",
        len(spaced_layers),
        numbers=numbers,
    )


class PlusButton(Button):
    def __init__(self, session: Session) -> None:
        super().__init__("", name=msg("Choose on which layer + is a space"))
        self._session = session
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._fill)
        self.setMenu(self.choices)

    def refresh(self, *, applies: bool) -> None:
        stack = self._session.analysis.stack
        with_plus = {index for index, layer in enumerate(stack.layers) if "+" in layer.text}
        is_shown = applies and bool(with_plus)
        self.setVisible(is_shown)
        if is_shown:
            self.say(_plus_summary(with_plus & stack.peeling.plus_layers))

    def _fill(self) -> None:
        stack = self._session.analysis.stack
        self.choices.clear()
        for index, layer in enumerate(stack.layers):
            if "+" in layer.text:
                title = menu_text(_read_plus_title(index))
                action = self.choices.addAction(title, partial(self._session.toggle_plus, index))
                action.setCheckable(True)
                action.setChecked(index in stack.peeling.plus_layers)

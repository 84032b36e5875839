"""The three encoders side by side, and any that the user adds."""

from collections.abc import Iterator

from PySide6.QtCore import QSize, Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QMenu, QSizePolicy, QWidget

from urlprism.base.messages import facts, msg
from urlprism.base.spans import LinkedText, Span
from urlprism.codec.contrast import differences
from urlprism.codec.escapes import ESCAPE
from urlprism.codec.modes import MAIN_MODES, RFC3986, URL_PARSER_MODES, Mode, keeping
from urlprism.codec.platforms import ENCODERS
from urlprism.gui.controls.focus import order_tabs
from urlprism.gui.controls.mode_button import add_modes
from urlprism.gui.controls.widgets import (
    Button,
    Card,
    CopyButton,
    ElidedLabel,
    Heading,
    Label,
    Statement,
    column,
    row,
    scrolling,
    shown,
)
from urlprism.gui.panes.link import Link, ScrollGroup
from urlprism.gui.panes.low_pane import LowPane
from urlprism.gui.state.analysis import Encoding
from urlprism.gui.state.session import Session
from urlprism.gui.text.painting import Decoration, Emphasis
from urlprism.gui.text.view import TextView
from urlprism.gui.theme.look import look
from urlprism.gui.theme.style import SCROLLBAR_WIDTH
from urlprism.url.kinds import Kind

_MOST_ADDED = 3
_LEAST_LINES = 2
_LEAST_MAIN_WIDTH, _LEAST_ADDED_WIDTH = 190, 220
_AROUND_TITLE = 17  # A card's margins and border.
_FIRST_CUSTOM_SET = "-._~/"


class EncoderCard(Card):
    def __init__(self, session: Session, mode: Mode) -> None:
        self.mode = mode
        is_added, is_custom = mode not in MAIN_MODES, mode.name == "custom"
        self.view = TextView(
            msg("{mode} output", mode=mode.title), size=14, least_lines=_LEAST_LINES
        )
        self.copy_button = CopyButton(
            self._current_text, name=msg("Copy the {mode} output", mode=mode.title)
        )
        self.error = Statement(kind="error")
        self.meaning = ElidedLabel(kind="muted")
        self.meaning.setObjectName("small")
        title = row(spacing=4, margins=(2, 0, 0, 0))
        if is_custom:
            self.kept = QLineEdit(_FIRST_CUSTOM_SET)
            self.kept.setAccessibleName(
                shown(msg("The characters to keep, beside letters and digits"))
            )
            self.kept.textChanged.connect(self._keep)
            title.addWidget(Label(msg("Keeps"), "title"))
            title.addWidget(self.kept, 1)
        else:
            title.addWidget(ElidedLabel(mode.title, "title"), 1)
        title.addWidget(self.copy_button)
        footer = row((self.meaning, 1), margins=(2, 0, 0, 0))
        if is_added:
            remove = Button("✕", self._remove, name=msg("Remove this column"))
            remove.setObjectName("sign")
            title.addWidget(remove)
        super().__init__(
            column(title, (self.view, 1), (self.error, 1), footer, spacing=2, margins=(9, 6, 6, 6))
        )
        self._session, self._title = session, title
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Preferred)
        self.link = Link(session, self.view)
        self.view.make_opaque()
        self.view.decorate = self._differences

    def sizeHint(self) -> QSize:
        """Cards are equally wide, unless that would cut a title."""
        return QSize(self._title.sizeHint().width() + _AROUND_TITLE, super().sizeHint().height())

    def _keep(self, characters: str) -> None:
        old, self.mode = self.mode, keeping(characters)
        added = self._session.request.added_modes
        self._session.change(added_modes=tuple(self.mode if m is old else m for m in added))

    def _remove(self) -> None:
        added = self._session.request.added_modes
        self._session.change(added_modes=tuple(mode for mode in added if mode is not self.mode))

    def _current_text(self) -> str | None:
        self._session.settled()
        if self.link.text is None:
            self.copy_button.refuse()
        return self.link.text.text if self.link.text else None

    def _differences(self, within: Span) -> Iterator[Decoration]:
        if self.link.text:
            modes = [encoding.mode for encoding in self._session.analysis.encodings]
            for span in differences(self.link.text, within, modes):
                yield Decoration(span, Emphasis.DIFFERENT, msg("The encoders differ here"))

    def show_encoding(self, encoding: Encoding) -> None:
        result = encoding.result if isinstance(encoding.result, LinkedText) else None
        self.link.show(result)
        self.view.setVisible(result is not None)
        self.error.setVisible(result is None)
        is_javascript = self.mode in MAIN_MODES
        throws = msg("Throws URIError: {cause}") if is_javascript else msg("Throws: {cause}")
        self.error.say("" if result else throws.fill(cause=encoding.meaning))
        self.meaning.say(encoding.meaning if result else "")
        self.view.setAccessibleDescription(self.meaning.text())
        self.error.setAccessibleDescription(shown(self.mode.title))
        self.meaning.setVisible(result is not None)
        self.copy_button.setEnabled(bool(result and result.text))


class EncodersPane(LowPane):
    languages_asked = Signal(object)  # The text to show under every language's functions.

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._fitted_to: object = None  # All that its height depends on.
        self.warning = ElidedLabel(kind="warning")
        self.use_decoded = Button(
            msg("Decode first"),
            self._pick_innermost,
            name=msg("Encode the innermost layer instead"),
        )
        self.back = Button(msg("✕ Back"), session.go_back, name=msg("Show the input again (Esc)"))
        self.more = Button(msg("More ▾"), name=msg("Add another encoder as a column"))
        self.more_menu = QMenu(self.more)
        self.more_menu.aboutToShow.connect(
            self._fill_more_menu, Qt.ConnectionType.SingleShotConnection
        )
        self.more.setMenu(self.more_menu)
        self.heading = Heading(msg("Encoded"), self.warning, self.use_decoded, self.back, self.more)
        self._together = ScrollGroup(self)
        self.cards = [self._new_card(mode) for mode in MAIN_MODES]
        self._row = row(*self.cards)
        self._scroll = scrolling(self._row)
        self._scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._scroll.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setLayout(column(self.heading, (self._scroll, 1)))
        session.analysed.connect(self._refresh)

    def _new_card(self, mode: Mode) -> EncoderCard:
        card = EncoderCard(self._session, mode)
        self._together.add(card.link)
        return card

    def _pick_innermost(self) -> None:
        self._session.change(picked_layer=self._session.settled().stack.depth)

    def _fill_more_menu(self) -> None:
        menu = self.more_menu
        menu.addAction(shown(msg("&Every Language in One Table")), self._ask_for_languages)
        menu.addSeparator()
        add_modes(menu, (RFC3986, *URL_PARSER_MODES, *ENCODERS), self._add)
        menu.addAction(shown(msg("&Custom Set")), lambda: self._add(keeping(_FIRST_CUSTOM_SET)))

    def _ask_for_languages(self) -> None:
        self.languages_asked.emit(self._session.settled().encoded.text.text)

    def _add(self, mode: Mode) -> None:
        added = dict.fromkeys((*self._session.request.added_modes, mode))
        self._session.change(added_modes=tuple(added)[-_MOST_ADDED:])

    def _arrange(self) -> None:
        """Keep to one row, which scrolls sideways: the other panes need the height."""
        has_added = len(self.cards) > len(MAIN_MODES)
        for card in self.cards:
            least = _LEAST_MAIN_WIDTH if card.mode in MAIN_MODES else _LEAST_ADDED_WIDTH
            card.setMinimumWidth(look().px(least) if has_added else 0)
            self._row.removeWidget(card)
            self._row.addWidget(card)
        controls = (each for card in self.cards for each in card.findChildren(QWidget))
        order_tabs(self._scroll, controls)
        self.updateGeometry()

    def _show_last(self) -> None:
        self._scroll.ensureWidgetVisible(self.cards[-1], 0, 0)

    def minimumSizeHint(self) -> QSize:
        bar = SCROLLBAR_WIDTH if len(self.cards) > len(MAIN_MODES) else 0
        height = self.heading.sizeHint().height() + 4 + self._row.minimumSize().height() + bar
        return QSize(look().px(420), height)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def _keep_cards(self, modes: list[Mode]) -> None:
        cards = {card.mode: card for card in self.cards}
        if list(cards) != modes:
            self.cards = [cards.pop(m) if m in cards else self._new_card(m) for m in modes]
            for card in cards.values():
                self._together.remove(card.link)
                card.hide()
                card.deleteLater()
            self._arrange()
            QTimer.singleShot(50, self, self._show_last)

    def _refresh(self) -> None:
        analysis = self._session.analysis
        is_picked = analysis.encoded.text is not analysis.input
        remark = "" if analysis.report.charset.is_utf8 else msg("these always write UTF-8")
        # A URL is meant to hold escapes, so only a value that has them deserves a warning.
        is_a_url = analysis.report.kind is not Kind.TEXT or len(analysis.report.items) > 1
        is_expected = bool(analysis.reencoding) and is_a_url and not is_picked
        name = analysis.encoded.name
        if is_expected:
            name = msg("the whole input, which already holds escapes")
        self.heading.subject.say(facts(name, remark) if analysis.input.text else "")
        self.warning.say("" if is_expected else analysis.reencoding or "")
        self.use_decoded.setVisible(
            bool(analysis.reencoding and analysis.stack.depth) and not is_picked
        )
        self.back.setVisible(is_picked)
        self._keep_cards([encoding.mode for encoding in analysis.encodings])
        for card, encoding in zip(self.cards, analysis.encodings, strict=True):
            card.show_encoding(encoding)
        is_low = analysis.is_long and is_a_url and bool(ESCAPE.search(analysis.input.text))
        cards = [(card.mode, card.error.text()) for card in self.cards]
        before, self._fitted_to = self._fitted_to, (is_low, cards, look().zoom)
        if before != self._fitted_to:
            self._fit(is_low=is_low)

    def _fit(self, *, is_low: bool) -> None:
        """Few want a long, encoded URL encoded again, so its layers get the height."""
        lines = 1 if is_low else _LEAST_LINES
        for card in self.cards:
            card.view.set_line_range(lines, lines)
            # They scroll together, so one scroll bar serves all.
            has_bar = card is self.cards[-1] and not is_low
            card.view.use_ellipses(not has_bar)
        if is_low != self._is_low:
            self._row.invalidate()
            self.updateGeometry()
        self.keep_low(is_low)

"""The three encoders, side by side."""

from collections.abc import Iterator

from PySide6.QtWidgets import QWidget

from urlprism.codec.contrast import differences
from urlprism.codec.modes import MAIN_MODES, Mode
from urlprism.gui.analysis import Encoding
from urlprism.gui.link import Link
from urlprism.gui.session import Session
from urlprism.gui.text.painting import Decoration, Emphasis
from urlprism.gui.text.view import TextView
from urlprism.gui.widgets import Button, Card, CopyButton, ElidedLabel, Heading, Label, column, row
from urlprism.spans import LinkedText, Span


class EncoderCard(Card):
    def __init__(self, session: Session, mode: Mode) -> None:
        self.mode = mode
        self.view = TextView(f"{mode.title} output", size=14, least_lines=2)
        self.copy_button = CopyButton(self._current_text, name=f"Copy the {mode.title} output")
        self.error = Label(kind="error", wrap=True)
        self.meaning = ElidedLabel(kind="muted")
        self.meaning.setObjectName("small")
        title = row((ElidedLabel(mode.title, "title"), 1), self.copy_button, margins=(2, 0, 0, 0))
        footer = row(self.meaning, margins=(2, 0, 0, 0))
        super().__init__(
            column(title, (self.view, 1), (self.error, 1), footer, spacing=2, margins=(9, 6, 6, 6))
        )
        self._session = session
        self._link = Link(session, self.view)
        self.view.decorate = self._differences

    def _current_text(self) -> str | None:
        self._session.settled()
        if self._link.text is None:
            self.copy_button.refuse()
        return self._link.text.text if self._link.text else None

    def _differences(self, within: Span) -> Iterator[Decoration]:
        if self._link.text:
            for span in differences(self._link.text, within):
                yield Decoration(span, Emphasis.DIFFERENT, "The encoders differ here")

    def show_encoding(self, encoding: Encoding) -> None:
        result = encoding.result if isinstance(encoding.result, LinkedText) else None
        self._link.show(result)
        self.view.setVisible(result is not None)
        self.error.setVisible(result is None)
        self.error.say("" if result else f"Throws URIError: {encoding.meaning}")
        self.meaning.say(encoding.meaning if result else "")
        self.meaning.setVisible(result is not None)
        self.copy_button.setEnabled(bool(result and result.text))


class EncodersPane(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.warning = ElidedLabel(kind="warning")
        self.use_decoded = Button(
            "Decode first", self._pick_innermost, name="Encode the innermost layer instead"
        )
        self.back = Button("✕ Back", session.go_back, name="Show the input again (Esc)")
        self.heading = Heading("Encoded", self.warning, self.use_decoded, self.back)
        self.cards = [EncoderCard(session, mode) for mode in MAIN_MODES]
        self.setLayout(column(self.heading, (row(*((card, 1) for card in self.cards)), 1)))
        session.analysed.connect(self._refresh)

    def _pick_innermost(self) -> None:
        self._session.change(picked_layer=self._session.settled().stack.depth)

    def _refresh(self) -> None:
        analysis = self._session.analysis
        is_picked = analysis.encoded.text is not analysis.input
        self.heading.subject.say(analysis.encoded.name if analysis.input.text else "")
        self.warning.say(analysis.reencoding or "")
        self.use_decoded.setVisible(
            bool(analysis.reencoding and analysis.stack.depth) and not is_picked
        )
        self.back.setVisible(is_picked)
        for card, encoding in zip(self.cards, analysis.encodings, strict=True):
            card.show_encoding(encoding)

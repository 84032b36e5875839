"""The bytes: cells or a hex dump, and the story of one character."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from urlprism.base.messages import Text, facts, msg, plural
from urlprism.base.spans import Span
from urlprism.gui.controls.widgets import Card, ElidedLabel, Heading, Switch, column, row, shown
from urlprism.gui.drawing.bits import paint_bits
from urlprism.gui.panes.characters import CharacterStrip
from urlprism.gui.panes.link import Link
from urlprism.gui.panes.low_pane import LowPane
from urlprism.gui.state.analysis import NamedText
from urlprism.gui.state.session import Session
from urlprism.gui.text.sizes import sizes
from urlprism.gui.theme.look import look
from urlprism.unicode.facts import CharacterFacts, facts_about, first_with_a_story

if TYPE_CHECKING:
    from urlprism.gui.panes.hex_dump import HexDump


def _bits_in_words(about: CharacterFacts) -> Text:
    bits = " ".join(f"{byte:08b}" for byte in about.data)
    return facts(about.title, bits, about.hex, about.escape, about.keepers)


class BitDiagram(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.facts: CharacterFacts | None = None
        self.setAccessibleName(shown(msg("How the character's bits become UTF-8 bytes")))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.facts:
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                paint_bits(painter, QRectF(self.rect()), self.facts, look())

    def sizeHint(self) -> QSize:
        return QSize(200, look().px(124))

    def minimumSizeHint(self) -> QSize:
        return QSize(100, look().px(60))


class BytesPane(LowPane):
    slack = 30

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.strip = CharacterStrip()
        self.dump: HexDump | None = None  # Until it is first asked for.
        self._shown = session.analysis.bytes
        session.lit.connect(self._follow_item)  # Before the links, which then light the right text.
        self._links = [Link(session, self.strip)]
        self._views = QStackedWidget()
        self._views.addWidget(self.strip)
        switch = Switch(msg("Characters"), msg("Hex dump"))
        switch.switched.connect(self._switch)
        self.heading = Heading(msg("Bytes"), switch)
        self.heading.subject.expect_keystrokes(QPalette.ColorRole.Window)
        self.name = ElidedLabel(kind="title")
        self.description = ElidedLabel(kind="muted")
        self.diagram = BitDiagram()
        story = column(
            row(self.name, (self.description, 1), spacing=12),
            self.diagram,
            spacing=1,
            margins=(3, 0, 0, 0),
        )
        card = Card(column((self._views, 1), (story, 1), spacing=2, margins=(9, 7, 9, 4)))
        self.setLayout(column(self.heading, (card, 1)))
        session.analysed.connect(self._refresh)
        session.lit.connect(self._describe)

    def _switch(self, index: int) -> None:
        if index and self.dump is None:
            self._add_dump()
        self._views.setCurrentIndex(index)
        self._refresh()
        self._session.lit.emit(None)

    def _add_dump(self) -> None:
        from urlprism.gui.panes.hex_dump import HexDump

        self.dump = HexDump()
        self._links.append(Link(self._session, self.dump))
        self._views.addWidget(self.dump)
        QWidget.setTabOrder(self.strip, self.dump)

    def _refresh(self) -> None:
        analysis = self._session.analysis
        view = self.dump if self.dump and self._views.currentIndex() else self.strip
        view.set_charset(analysis.report.charset)
        # The layers of a long URL need the height more.
        is_low = bool(analysis.by_value.values) and not self._views.currentIndex()
        self.strip.set_low(is_low)
        self.keep_low(is_low)
        self._show(analysis.bytes, analysis.bytes_size)
        if self._session.point_of_interest is None and (span := self._of_interest()):
            view.reveal(span)

    def _show(self, named: NamedText, size: int) -> None:
        self._shown = named
        for index, link in enumerate(self._links):
            link.show(named.text if index == self._views.currentIndex() else None)
        self.heading.subject.say(self._subject(size) if named.text.text else "")

    def _follow_item(self) -> None:
        """Of several items, show the one that is pointed at, unless the user has picked."""
        session, report = self._session, self._session.analysis.report
        point, request = session.point_of_interest, session.request
        is_picked = request.picked_part is not None or request.picked_layer is not None
        if len(report.items) > 1 and point and not is_picked and not point.within(self._shown.text):
            index = report.item_at(point.text.to_input(point.span))
            text = report.stack_of(index).as_bytes
            name = msg("{item}, decoded", item=report.items[index].label)
            self._show(NamedText(text, name), len(report.charset.bytes_in(text.text)))

    def _subject(self, count: int) -> Text:
        charset = self._session.analysis.report.charset
        characters, size = sizes(len(self._shown.text.text), count)
        if not charset.is_utf8:
            size = plural(
                "{count} byte in {charset}",
                "{count} bytes in {charset}",
                count,
                charset=charset.title,
            )
        return facts(self._shown.name, characters, size)

    def _of_interest(self) -> Span | None:
        """Find the character that the user points at, or else the first that has a story."""
        linked, point = self._shown.text, self._session.point_of_interest
        if point and (span := point.within(linked)):
            return span
        index = first_with_a_story(linked.text)
        return None if index is None else Span(index, index + 1)

    def _describe(self) -> None:
        span = self._of_interest()
        text, charset = self._shown.text.text, self._session.analysis.report.charset
        self.strip.point_out(span.start if span and self._session.opening else None)
        about = facts_about(text[span.start], charset) if span else None
        if about != self.diagram.facts:
            self.diagram.facts = about
            self.diagram.update()
            self.name.say(about.title if about else "")
            self.description.say(about.description if about else "")
            self.diagram.setAccessibleDescription(shown(_bits_in_words(about)) if about else "")

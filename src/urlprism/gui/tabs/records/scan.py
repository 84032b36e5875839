"""Holds all that is known so far of a log or a recording, as it is checked in the background."""

from collections.abc import Iterator, Sequence
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, QTimer, Signal

from urlprism.base.messages import Text, msg
from urlprism.gui.state.background import Background
from urlprism.gui.tabs.records.batches import Batch, Verdict, batches_of
from urlprism.gui.tabs.records.listed import Listed
from urlprism.output.problems import Problem
from urlprism.rules.rule import Severity
from urlprism.sources.chains import Chain
from urlprism.sources.exchange import Exchange
from urlprism.sources.recording import Recording
from urlprism.sources.records import Record


class Scan(QObject):
    advanced = Signal(object)  # The range of records that are new, or newly checked.

    def __init__(self, parent: QObject, listed: Listed) -> None:
        super().__init__(parent)
        self.listed = listed
        self._background = Background(self)
        self.records: list[Record] = []
        self.verdicts: list[Verdict] = []  # Of the first so many records.
        self.recording: Recording | None = None
        self.problems: Sequence[Problem] = ()
        self.severity: Severity | None = None  # The gravest of any record.
        self.coverage: Text = ""
        self.stopped: Text = ""  # Why not all is listed and checked.
        self.fraction = 0.0

    @property
    def is_done(self) -> bool:
        return not self._background.busy

    @property
    def chains(self) -> Sequence[Chain]:
        return self.recording.chains if self.recording else ()

    def verdict(self, index: int) -> Verdict | None:
        return self.verdicts[index] if index < len(self.verdicts) else None

    def text(self, index: int) -> str:
        """Give a line, or a request's URL."""
        return self.recording.address(index) if self.recording else self.records[index].text

    def exchanges_of(self, chain: Chain) -> list[Exchange]:
        return [self.recording.exchanges[index] for index in chain] if self.recording else []

    def blame_in(self, chain: Chain) -> Problem | None:
        """Find the first damage that one of a chain's redirects did."""
        verdicts = filter(None, map(self.verdict, chain))
        return next((each for it in verdicts for each in it.problems if each.origin), None)

    def start(self) -> None:
        """Let the page be built and drawn first, which takes twice as long beside a busy thread."""
        batches, is_drawn = batches_of(self.listed, self._advance), Event()
        QTimer.singleShot(0, is_drawn.set)
        self._background.run(is_drawn.wait, lambda _: self._ask(batches))

    def cancel(self) -> None:
        """Keep what was read so far."""
        self._background.cancel()
        self.stopped = msg("you cancelled")
        self.advanced.emit(range(0))

    def forget(self) -> None:
        self._background.cancel()
        self.records, self.verdicts, self.recording, self.problems = [], [], None, ()

    def _advance(self, fraction: float) -> None:
        self.fraction = fraction

    def _ask(self, batches: Iterator[Batch]) -> None:
        self._background.run(partial(next, batches, None), partial(self._take, batches))

    def _take(self, batches: Iterator[Batch], batch: Batch | None) -> None:
        if batch is None:
            self.advanced.emit(range(0))
            return
        first = len(self.verdicts)
        self.records += batch.records
        self.verdicts += batch.verdicts
        self.recording = batch.recording or self.recording
        self.stopped = batch.stopped or self.stopped
        if batch.problems is not None:
            self.problems, self.coverage = batch.problems, batch.coverage
        found = {self.severity, *(verdict.severity for verdict in batch.verdicts)}
        self.severity = next((each for each in Severity if each in found), None)
        self._ask(batches)
        self.advanced.emit(range(first, first + len(batch.verdicts or batch.records)))

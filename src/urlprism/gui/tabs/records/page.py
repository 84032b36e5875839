"""A log or a recording among the inputs. It shows its overview, or the record that was picked."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from urlprism.base.limits import LimitError, check_size
from urlprism.base.messages import Text, cause_of, msg
from urlprism.gui.controls.dialogs import complain
from urlprism.gui.controls.widgets import Button, ElidedLabel, add_key, row
from urlprism.gui.markdown_preview import Writer
from urlprism.gui.state.focus import PartPath, path_to
from urlprism.gui.tabs.inspect.page import InputPage, Recipe
from urlprism.gui.tabs.inspect.shown_panes import ShownPanes
from urlprism.gui.tabs.records.listed import Listed
from urlprism.gui.tabs.records.overview import Overview
from urlprism.gui.text.editor import TextEditor
from urlprism.hops.carried import Carried, carried_by
from urlprism.report import Report
from urlprism.rules.rule import Severity

if TYPE_CHECKING:
    from urlprism.hops.change import Steps
    from urlprism.hops.journeys import Sighting


def _path_of(value: Carried, report: Report) -> PartPath | None:
    """Find a value again in a request, which its client may have spelled otherwise."""
    alike = [
        each for tree in report.trees for each in carried_by(tree) if each.reads == value.reads
    ]
    best = max(alike, key=lambda each: each.full_name == value.full_name, default=None)
    return path_to(best.part, best.span, report.outline) if best else None


class RecordsPage(InputPage):
    def __init__(self, listed: Listed, shown: ShownPanes) -> None:
        super().__init__(shown)
        self._listed = listed
        self.overview = overview = Overview(listed)
        overview.table.picked.connect(self._inspect_record)
        overview.sighting_opened.connect(self._inspect_sighting)
        overview.steps_asked.connect(self._try_steps)
        overview.whole_asked.connect(self._inspect_whole)
        overview.scan.advanced.connect(self.changed)
        overview.filter.editor.diverts = self.bench.input.editor.diverts
        self.box.addWidget(overview)
        self._place = ElidedLabel(kind="muted")
        step = overview.table.step
        previous = Button("▲", partial(step, -1), name=msg("Previous in the list (Shift+F3)"))
        following = Button("▼", partial(step, 1), name=msg("Next in the list (F3)"))
        back = Button(msg("Back"), self._show_overview, name=msg("Back to the list (Esc)"))
        self._way_back = QWidget()
        self._way_back.setLayout(row(self._place, previous, following, back, spacing=4))
        self.tools.setLayout(row(self._way_back, margins=(0, 0, 0, 2)))
        add_key(self, msg("Next Line or Request"), "F3", partial(step, 1))
        add_key(self, msg("Previous Line or Request"), "Shift+F3", partial(step, -1))
        self._show_overview()

    @property
    def takes_any_text(self) -> bool:
        return False

    @property
    def main_editor(self) -> TextEditor:
        return self.overview.filter.editor if self.bench.isHidden() else super().main_editor

    @property
    def title(self) -> Text:
        return self._listed.name

    @property
    def severity(self) -> Severity | None:
        return self.overview.scan.severity

    @property
    def markdown_writer(self) -> Writer | None:
        from urlprism.output.long_markdown import markdown_of  # A list opens without it.

        overview = self.overview
        if overview.isHidden() or not overview.table.rows.shown:
            return None
        if overview.shows_hops:
            return overview.hops.markdown_writer
        index = overview.table.current
        record = overview.scan.records[overview.table.rows.shown[0] if index is None else index]
        return partial(markdown_of, Report.of_record(record))

    def show_bench(self) -> None:
        if self.bench.isHidden():
            self._turn_to(self.bench)
            self.main_editor.setFocus()

    def go_back(self) -> bool:
        if self.bench.isHidden():
            return self.overview.go_back()
        if not super().go_back():
            self._show_overview()
        return True

    def recipe(self) -> Recipe:
        return partial(RecordsPage, self._listed)

    def discard(self) -> None:
        self.overview.forget()
        super().discard()

    def _show_overview(self) -> None:
        self._turn_to(self.overview)
        self.overview.take_focus()

    def _turn_to(self, front: QWidget) -> None:
        self.overview.setVisible(front is self.overview)
        self.bench.setVisible(front is self.bench)
        self._way_back.setVisible(front is self.bench)
        self.changed.emit()

    def _inspect_record(self, index: int) -> None:
        record = self.overview.scan.records[index]
        place = msg("request {number}") if self._listed.is_recording else msg("line {number}")
        try:
            check_size(record.text)
        except LimitError as error:
            self._complain(error)
        else:
            self._place.say(place.fill(number=record.number))
            self.inspect(record.text, record.read, earlier=record.earlier)

    def _inspect_sighting(self, sighting: "Sighting") -> None:
        chain, place = self.overview.chain, sighting.stop.exchange
        # Where the request itself isn't recorded, the redirect to it has the value.
        if place is None or not self.overview.scan.exchanges_of(chain)[place].url:
            place = sighting.stop.number - 1
        self.overview.table.go_to(chain[place])
        self._inspect_record(chain[place])
        session = self.bench.session
        session.pick_part(_path_of(sighting.value, session.settled().report))

    def _try_steps(self, steps: "Steps") -> None:
        self.bench.session.pipeline_asked.emit(*steps)

    def _inspect_whole(self) -> None:
        try:
            self.inspect(self._listed.whole())
            self._place.say(msg("all of it"))
        except (OSError, LimitError) as error:
            self._complain(error)

    def _complain(self, error: Exception) -> None:
        complain(self, msg("{file}: {cause}.", file=self._listed.name, cause=cause_of(error)))

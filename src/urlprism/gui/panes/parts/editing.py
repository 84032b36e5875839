"""Changes, adds and removes parts, through a form that opens over the tree."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from urlprism.base.limits import check_size
from urlprism.base.messages import Text, cause_of, msg, shortened
from urlprism.base.spans import NotEditableError, apply_edits
from urlprism.gui.controls.announcing import announce
from urlprism.gui.controls.widgets import Label
from urlprism.gui.panes.parts.editor import PartEditor
from urlprism.gui.panes.parts.tree import PartTree
from urlprism.gui.state.focus import PartPath
from urlprism.gui.state.session import Session
from urlprism.url import edit
from urlprism.url.part import Part, Shape

# Each title as it is for a container without a name, and with one.
_NEW_PARAMETER = msg("New parameter"), msg("New parameter in {name}")
_NEW_BY_SHAPE = {
    Shape.PATH: (msg("New segment"), msg("New segment in {name}")),
    Shape.ARRAY: (msg("New item"), msg("New item in {name}")),
    Shape.OBJECT: (msg("New member"), msg("New member in {name}")),
}


def _title_for_adding(container: Part) -> Text:
    bare, named = _NEW_BY_SHAPE.get(container.shape, _NEW_PARAMETER)
    return named.fill(name=shortened(container.name, 20)) if container.name else bare


class Editing:
    def __init__(self, session: Session, tree: PartTree, over: QWidget, problem: Label) -> None:
        self._session, self._tree, self._over = session, tree, over
        self.form: PartEditor | None = None
        self.problem = problem

    def edit_picked(self) -> None:
        self._session.settled()
        if path := self._session.request.picked_part:
            self._edit(path)

    def edit_what_is_read(self) -> None:
        if reading := self._session.settled().reading:
            self._edit(reading.unpacked_path)

    def _edit(self, path: PartPath) -> None:
        part = self._session.analysis.report.outline.at(path)
        if part is None:
            return
        if reason := edit.why_not_editable(part):
            self._complain(reason)
        else:
            title, name = msg("Encoded back through its layers"), part.name if part.key else None
            self._open_form(title, name, part.plain, partial(self._change, path))

    def _change(self, path: PartPath, name: str, value: str) -> None:
        report = self._session.settled().report
        part = report.outline.at(path)
        text = apply_edits(report.input, edit.change_value(part, value)) if part else report.input
        is_renamed = part and part.key and name != part.name
        # The name's place in the input may have moved, or been packed anew, with the value.
        if is_renamed and (moved := replace(report, input=text).outline.at(path)):
            text = apply_edits(text, edit.rename(moved, name))
        self._submit(text)

    def add(self) -> None:
        report = self._session.settled().report
        containers = [*self._session.picked_and_ancestors(), report.root, *report.parts]
        if container := next(filter(edit.can_add_to, containers), None):

            def commit(name: str, value: str) -> None:
                self._submit(apply_edits(report.input, edit.add(container, name, value)))
                self._pick_added(report.outline)

            name = "" if edit.takes_names(container) else None
            self._open_form(_title_for_adding(container), name, "", commit)
        else:
            self._complain(msg("pick a list to add to: a query, a path or JSON"))

    def _pick_added(self, before: Part) -> None:
        """Descend to the first part that the old tree lacks."""
        after, path = self._session.settled().report.outline, list[int]()
        while after.parts:
            pairs = enumerate(zip(before.parts, after.parts, strict=False))
            changed = (index for index, (old, new) in pairs if old.raw.text != new.raw.text)
            path.append(index := next(changed, len(after.parts) - 1))
            if (
                index >= len(before.parts)
                or before.parts[index].role is not after.parts[index].role
            ):
                break
            before, after = before.parts[index], after.parts[index]
        self._session.pick_part(tuple(path) or None)

    def remove(self) -> None:
        analysis = self._session.settled()
        if analysis.part:
            try:
                text = apply_edits(analysis.report.input, edit.remove(analysis.part))
            except NotEditableError as error:
                self._complain(cause_of(error))
            else:
                self._session.pick_part(None)
                self._submit(text)

    def _submit(self, text: str) -> None:
        check_size(text)
        self._session.change_asked.emit(text)

    def _complain(self, reason: Text) -> None:
        self.problem.say(msg("Can't do that: {reason}.", reason=reason))
        self.problem.show()
        announce(self.problem, self.problem.text())

    def _open_form(
        self, title: Text, name: str | None, value: str, commit: Callable[[str, str], None]
    ) -> None:
        self.close()
        picked = self._tree.picked
        top = self._tree.visualRect(picked).y() if picked.isValid() else self._over.height()
        self.form = PartEditor(self._over, self._tree, top, title, name, value, commit)

    def close(self) -> None:
        if self.form and isValid(self.form):
            self.form.dismiss()
        self.form = None  # It holds the report that it was opened on.
        self.problem.hide()

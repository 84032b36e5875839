"""Arranges the tree of parts as the rows that the Parts pane lists, a level at a time."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from urlprism.base.lazy import lazy
from urlprism.base.messages import Text, facts, msg, plural
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import checkpoint, with_checkpoints
from urlprism.codec.layers import peel
from urlprism.gui.state.focus import PartPath
from urlprism.gui.state.reading import decoded
from urlprism.report import Report
from urlprism.rules.finding import Finding
from urlprism.url.deferred import holds_a_simple_url
from urlprism.url.delimiters import WHOLE_INPUT
from urlprism.url.formats.bracket_keys import Branch, branches
from urlprism.url.part import Part, Role, Shape

# A tree view lays out every row that is open, so a longer list is shown in runs.
_LONGEST_LIST, _RUN = 200, 100
_IN_ADDRESS = (Role.SCHEME, Role.USER, Role.PASSWORD, Role.HOST, Role.PORT, Role.PATH)
# By part and then by child: the gravest fault in that child, with its rank. The gravest is first.
_HiddenFaults = dict[PartPath, dict[int, tuple[int, Finding]]]


# Never changed, but not frozen: each keystroke makes one for every parameter.
@dataclass(eq=False)
class Row:
    """Stands for a part, or for a group of its children.

    A group is an address, a run of a long list, or the parameters under one bracket key.
    """

    path: PartPath
    part: Part
    group: Sequence[int] = ()  # Indexes into the part's children.
    address: Part | None = None
    branch: Branch | None = None
    bracket_keys: tuple[str, ...] = ()  # Those that lead to it, ending with its own.

    @property
    def key(self) -> tuple[PartPath, tuple[int | str, ...]]:
        """Identify the row from one keystroke to the next."""
        return self.path, self.bracket_keys or (*self.group[:1], *self.group[-1:])

    @property
    def is_run(self) -> bool:
        return bool(self.group) and not (self.address or self.branch)

    @property
    def title(self) -> Text:
        if self.bracket_keys:
            return f"[{self.bracket_keys[-1]}]" if self.bracket_keys[1:] else self.bracket_keys[0]
        if self.group and not self.address:
            return msg("{first} to {last}", first=self.group[0] + 1, last=self.group[-1] + 1)
        return (self.address or self.part).title

    @property
    def written(self) -> LinkedText:
        if self.branch:
            first, last = (self.part.parts[self.group[at]] for at in (0, -1))
            start, end = ((first.key or first).raw, last.raw)
            return (end.source or end).slice(Span(start.in_source.start, end.in_source.end))
        return (self.address or self.part).raw

    @lazy
    def text(self) -> LinkedText:
        return decoded((self.address or self.part).stack)

    @property
    def note(self) -> Text:
        if self.group:
            return ""
        layers = self.part.stack.depth if self.part.is_escaped else 0
        depth = plural("{count} layer", "{count} layers", layers) if layers > 1 else None
        return facts(depth, self.part.note)

    def summary(self, *, is_open: bool) -> Text | None:
        """Stand in for a value that is missing, or that the rows below spell out."""
        part = self.part
        if self.is_run:
            return plural("{count} part", "{count} parts", len(self.group))
        if self.branch:
            return plural("{count} parameter", "{count} parameters", len(self.group))
        if not part.has_value:
            return msg("no value") if part.name else msg("nothing between two &")
        if not part.plain:
            return msg("empty")
        if is_open and part.shape is Shape.QUERY and not part.is_escaped:
            return plural("{count} parameter", "{count} parameters", len(part.parts))
        return None

    def holds(self, path: PartPath) -> bool:
        """Say whether a part is listed somewhere below this row."""
        depth = len(self.path)
        if len(path) <= depth or path[:depth] != self.path:
            return False
        if self.branch:
            return path[depth] in self.group
        return not self.group or self.group[0] <= path[depth] <= self.group[-1]

    def leads_to(self, path: PartPath) -> bool:
        return self.holds(path) if self.group else path[: len(self.path)] == self.path

    def is_at(self, path: PartPath | None) -> bool:
        return not self.group and path == self.path


class Outline(NamedTuple):
    root: Part
    wanted: str
    kept: dict[PartPath, list[int]]  # The children of each part that the filter leaves.
    faults: dict[PartPath, Finding]
    hidden_faults: _HiddenFaults
    mentioned: frozenset[PartPath]  # The URLs beside the main one that nothing is wrong with.
    is_compact: bool

    @property
    def top(self) -> Row:
        return Row((), self.root)

    def lists_the_same(self, other: Outline) -> bool:
        return self.root is other.root and self.wanted == other.wanted

    def members(self, row: Row) -> Sequence[int]:
        return row.group or (
            self.kept.get(row.path, ()) if self.wanted else range(len(row.part.parts))
        )

    def has_children(self, row: Row) -> bool:
        return bool(row.group or (row.path in self.kept if self.wanted else row.part.parts))

    def children(self, row: Row) -> list[Row]:
        path, part, members = row.path, row.part, self.members(row)
        if row.branch:
            return _rows_by_key(row, row.branch.children.values())
        if len(members) > _LONGEST_LIST:
            size = _RUN
            while len(members) > size * _LONGEST_LIST:
                size *= _RUN
            return [Row(path, part, members[at : at + size]) for at in range(0, len(members), size)]
        if self.wanted or row.group:
            return [Row((*path, index), part.parts[index]) for index in members]
        if part.shape is Shape.QUERY and any("[" in (each.name or "") for each in part.parts):
            return _rows_by_key(row, branches([each.name for each in part.parts]))
        rows = [Row((*path, index), each) for index, each in enumerate(part.parts)]
        if self.is_compact and (address := _address(row)):
            rows[: len(address.group)] = [address]
        return rows

    def fault_of(self, row: Row, *, is_open: bool) -> Finding | None:
        """Give a row's own fault, or the gravest of those that it hides."""
        own = None if row.group else self.faults.get(row.path)
        if own or is_open or not row.part.parts:
            return own
        by_child = self.hidden_faults.get(row.path, {})
        if not (row.group and by_child):
            return next((fault for _, fault in by_child.values()), None)
        children = row.group if row.branch else range(row.group[0], row.group[-1] + 1)
        ranked = [by_child[index] for index in children if index in by_child]
        return min(ranked)[1] if ranked else None

    def opens_by_default(self, row: Row) -> bool:
        part = row.part
        if row.branch:
            return True
        if row.group:
            return row.is_run and row.group[0] == self.members(Row(row.path, part))[0]
        if self.wanted:
            return True
        if part.role is Role.PATH:
            return any(each.stack.depth or each.parts for each in part.parts[:_LONGEST_LIST])
        return not (self.is_compact and _is_a_minor_url(part)) and row.path not in self.mentioned


def _rows_by_key(above: Row, found: Iterable[Branch]) -> list[Row]:
    path, query = above.path, above.part
    rows: list[Row] = []
    for branch in found:
        keys = (*above.bracket_keys, branch.key) if above.branch else (branch.key,)
        if branch.children:
            rows.append(Row(path, query, branch.indexes, branch=branch, bracket_keys=keys))
        else:
            keys = keys if above.branch else ()
            rows += (Row((*path, at), query.parts[at], bracket_keys=keys) for at in branch.indexes)
    return rows


def _is_a_minor_url(part: Part) -> bool:
    """Recognise a URL whose own row says enough: one in JSON, or a value with no parameters."""
    if part.shape is not Shape.URL or part.name is None:
        return False
    if part.role is Role.MEMBER or holds_a_simple_url(part):
        return True
    return all(each.role in _IN_ADDRESS for each in part.parts)


def _address(url: Row) -> Row | None:
    """Group what comes before the query, which in a long URL is seldom what is looked for."""
    parts = list(takewhile(lambda each: each.role in _IN_ADDRESS, url.part.parts))
    if not 1 < len(parts) < len(url.part.parts) or (whole := parts[-1].raw.source) is None:
        return None
    end = parts[-1].raw.in_source.end
    stack = peel(whole.slice(Span(0, end)), parts[0].stack.peeling, WHOLE_INPUT)
    return Row(url.path, url.part, range(len(parts)), Part(Role.ROOT, stack, label=msg("address")))


def outline_of(
    report: Report,
    findings: Sequence[Finding],
    faults: dict[PartPath, Finding],
    wanted: str,
    *,
    is_compact: bool,
) -> Outline:
    kept: dict[PartPath, list[int]] = {}
    if wanted:
        _keep_matches(report.outline, (), wanted.casefold(), kept)
    of_interest = {report.main_index, *(finding.item for finding in findings)}
    mentioned = frozenset(
        (index,)
        for index, item in enumerate(report.items)
        if item.kind.is_reference and index not in of_interest
    )
    return Outline(report.outline, wanted, kept, faults, _hidden(faults), mentioned, is_compact)


def _hidden(faults: dict[PartPath, Finding]) -> _HiddenFaults:
    hidden: _HiddenFaults = {}
    for rank, (path, fault) in enumerate(with_checkpoints(faults.items())):
        for depth, child in enumerate(path):
            hidden.setdefault(path[:depth], {}).setdefault(child, (rank, fault))
    return hidden


def _keep_matches(
    parent: Part, path: PartPath, wanted: str, kept: dict[PartPath, list[int]]
) -> None:
    for index, part in enumerate(parent.parts):
        checkpoint()
        here = (*path, index)
        _keep_matches(part, here, wanted, kept)
        if here in kept or (part.name is not None and matches(part, wanted)):
            kept.setdefault(path, []).append(index)


def matches(part: Part, wanted: str) -> bool:
    return wanted in (part.name or "").casefold() or wanted in part.plain.casefold()

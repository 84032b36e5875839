"""`inspect`: the one immutable result that both front ends draw."""

from __future__ import annotations

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from urlprism.base.lazy import lazy
from urlprism.base.limits import check_size
from urlprism.base.messages import msg, render
from urlprism.base.spans import Edit, LinkedText, Span, Stretches, apply_edits
from urlprism.base.work import without_collecting
from urlprism.codec.charsets import UTF8, Charset
from urlprism.codec.encoder import encode_with
from urlprism.codec.errors import CodecError
from urlprism.codec.layers import Stack, peel, usual_peeling
from urlprism.codec.modes import MAIN_MODES, Mode
from urlprism.codec.tolerant import DecodeOptions, decode_tolerant
from urlprism.rules.finding import Finding, edits_that_agree, gravest_first
from urlprism.sources.exchange import Exchange
from urlprism.sources.item import Item, ItemRole, Unread
from urlprism.sources.paste import Extract, Reader, read_paste
from urlprism.sources.whole import whole_item
from urlprism.url.deferred import complete
from urlprism.url.delimiters import WHOLE_INPUT
from urlprism.url.kinds import Kind, kind_of
from urlprism.url.part import Part, Role, Shape

# Each section imports its code when it is first worked out, since an empty window needs none.
if TYPE_CHECKING:
    from urlprism.recovery.alternatives import Alternative
    from urlprism.rules.subject import Subject
    from urlprism.schema import PendingParts
    from urlprism.sources.records import Record
    from urlprism.url.destination import Destination
    from urlprism.url.standards import Standards

_MOST_ROUNDS_OF_FIXES = 8


@dataclass(frozen=True)
class Report:
    """All that is known about one input. `to_dict()` is the stable way to read it.

    Each section is worked out when it is first asked for.
    """

    input: str
    base: str | None = None
    charset: Charset = UTF8
    unwraps: bool = True
    # Another is given where the input's syntax is known, as in a CSV file.
    read: Reader = read_paste
    earlier: tuple[Exchange, ...] = ()  # The redirects that led to a recorded request.

    @classmethod
    def of_record(cls, record: Record) -> Report:
        return cls(record.text, read=record.read, earlier=record.earlier)

    @lazy
    def source(self) -> LinkedText:
        return LinkedText(self.input)

    @lazy
    def stack(self) -> Stack:
        return peel(self.source, usual_peeling(self.charset), WHOLE_INPUT)

    @property
    def encoded(self) -> dict[str, str | None]:
        return {mode.name: _encoded_or_none(self.input, mode) for mode in MAIN_MODES}

    @property
    def layers(self) -> tuple[LinkedText, ...]:
        return self.stack.layers

    @property
    def plain(self) -> str:
        return self.stack.plain

    @lazy
    def extract(self) -> Extract:
        """What the sources make of the input, even if it is not unwrapped."""
        return self.read(self.source)

    @lazy
    def items(self) -> Sequence[Item]:
        """All that is inspected, in the order of the input. There is always one."""
        if not self.input and self.base is None:
            return [Item(ItemRole.TEXT, msg("text"), self.source, Kind.TEXT)]
        if self.unwraps and self.extract.items:
            return self.extract.items
        if self.unwraps and self.extract.is_recognised:
            return [replace(whole_item(self.source, Kind.TEXT), doubt_from=0)]
        return [whole_item(self.source, kind_of(self.input, has_base=self.base is not None))]

    @property
    def unread(self) -> Sequence[Unread]:
        return self.extract.unread if self.unwraps else ()

    @lazy
    def main_index(self) -> int:
        """Locate the request's own URL, or else the first URL, or else the first item."""

        def precedence(index: int) -> tuple[bool, bool]:
            item = self.items[index]
            return not item.is_request, item.role is not ItemRole.URL

        return min(range(len(self.items)), key=precedence)

    @property
    def found(self) -> LinkedText:
        """The text of the main item."""
        return self.items[self.main_index].text

    @property
    def kind(self) -> Kind:
        return self.items[self.main_index].kind

    @property
    def url(self) -> str | None:
        return self.found.text if self.kind.is_reference else None

    @property
    def of_found(self) -> Report:
        """A report of the found text by itself."""
        # Keeping a report in itself would make a cycle, and a large one would linger.
        return self if self.found is self.source else self._of_unwrapped

    @lazy
    def _of_unwrapped(self) -> Report:
        return Report(self.found.text, self.base, unwraps=False)

    @property
    def found_stack(self) -> Stack:
        return self.stack_of(self.main_index)

    def stack_of(self, index: int) -> Stack:
        """Give the layers of one item as a whole."""
        item = self.items[index]
        if item.text is self.source:
            return self.stack
        if item.take_apart and self.trees[index].stack.depth:
            return self.trees[index].stack
        if index not in self._stacks:
            stack = peel(item.text, usual_peeling(self.charset), WHOLE_INPUT)
            self._stacks.setdefault(index, stack)
        return self._stacks[index]

    @lazy
    def _stacks(self) -> dict[int, Stack]:
        return {}

    def item_at(self, span: Span) -> int:
        """Locate the item in which a stretch of the input starts, or else the main one."""
        index = bisect_right(self.items, span.start, key=lambda item: item.span.start) - 1
        return index if self.items[index].span.overlaps(span) and index >= 0 else self.main_index

    @lazy
    def trees(self) -> Sequence[Part]:
        """The root of each item's parts, with none deferred, so that drawing them builds none."""
        return [complete(root) for root in self._roots]

    @lazy
    def _roots(self) -> Sequence[Part]:
        if not self.input:
            return [Part(Role.VALUE, self.stack)]
        from urlprism.url.tree import build_tree, new_builder

        builder = new_builder(usual_peeling(self.charset))
        return [
            item.take_apart(builder, item.text)
            if item.take_apart
            else build_tree(item.text, item.kind, builder)
            for item in self.items
        ]

    @property
    def root(self) -> Part:
        return self.trees[self.main_index]

    @property
    def parts(self) -> Sequence[Part]:
        return self.root.parts

    @lazy
    def outline(self) -> Part:
        """One tree for everything: of the only item's parts, or with a child for each item."""
        if len(self.items) == 1:
            return self.root
        rows = zip(self.trees, self.items, strict=True)
        parts = [replace(root, label=item.label) for root, item in rows]
        return Part(Role.ROOT, self.stack, shape=Shape.OTHER, parts=parts)

    def item_holding(self, part: Part) -> int:
        if len(self.items) == 1:
            return 0
        indexes = self._indexes_by_text
        return next((indexes[text] for text in part.raw.lineage() if text in indexes), 0)

    @lazy
    def _indexes_by_text(self) -> dict[LinkedText, int]:
        return {item.text: index for index, item in enumerate(self.items)}

    def in_outline(self, path: tuple[int, ...]) -> tuple[int, ...]:
        """Turn the path to a part of the main item into one from the top of the outline."""
        return path if len(self.items) == 1 else (self.main_index, *path)

    @lazy
    def standards(self) -> Standards:
        from urlprism.url.standards import read_standards

        return read_standards(self.input, self.base)

    @lazy
    def destination(self) -> Destination | None:
        """Where the main URL leads, if it only wraps another."""
        if not self.kind.is_reference:
            return None
        from urlprism.url.destination import destination_of

        return destination_of(self.root)

    @lazy
    def _subjects(self) -> Sequence[Subject]:
        from urlprism.rules.subject import Subject

        unread = Stretches(each.span for each in self.unread)
        return [Subject(*pair, unread) for pair in zip(self.items, self._roots, strict=True)]

    @lazy
    def findings(self) -> list[Finding]:
        return gravest_first(self._find())

    def _find(self) -> Iterable[Finding]:
        if not self.input:
            return []
        from urlprism.rules.first_look import has_nothing_to_check
        from urlprism.rules.runner import findings_in

        if self.base is None and all(map(has_nothing_to_check, self.items)):
            return []
        findings = findings_in(self._subjects)
        exchanges = self.extract.exchanges if self.unwraps else ()
        if not (self.earlier or any(exchange.redirects for exchange in exchanges)):
            return findings
        from urlprism.hops.blame import with_blame

        return with_blame(findings, self._subjects, exchanges, self.earlier)

    @property
    def nests_correctly(self) -> bool:
        """Whether the whole has several layers, although no value in it is encoded twice."""
        is_deep = self.kind is not Kind.TEXT and self.found_stack.depth > 1
        own = (each for each in self.findings if each.item == self.main_index)
        return is_deep and all(each.rule.name != "double-encoded" for each in own)

    def readings_of(self, part: Part) -> list[Alternative]:
        if not (part.is_escaped or part.role in (Role.VALUE, Role.MEMBER)):
            return []
        if part in self._readings_by_part:  # The whole and the part both ask.
            return self._readings_by_part[part]
        from urlprism.recovery.alternatives import alternatives

        if found := alternatives(part.stack, self._subjects[self.item_holding(part)].guesser):
            self._readings_by_part[part] = found
        return found

    @lazy
    def _readings_by_part(self) -> dict[Part, list[Alternative]]:
        return {}

    @lazy
    def readings(self) -> list[Alternative]:
        """Other readings of the whole: each value that has one is read in its own way."""
        from urlprism.recovery.alternatives import Alternative

        edits: dict[str, list[Edit]] = {}
        plain = self.stack.innermost
        for subject in self._subjects:
            for value in subject.values():
                readings = () if value.is_nested else self.readings_of(value.part)
                if readings and (span := self.source.project(value.raw.in_input, plain)):
                    for text, how in readings:
                        edits.setdefault(how, []).append(Edit(span, text))
        found = [Alternative(apply_edits(self.plain, each), how) for how, each in edits.items()]
        if "+" in self.input and self.kind in (Kind.TEXT, Kind.RELATIVE, Kind.QUERY):
            found.append(Alternative(decode_tolerant(self.input, DecodeOptions(True)), "form"))
        return found

    def with_safe_fixes(self) -> Report:
        """Apply the fixes that leave no doubt, until none is left."""
        report = self
        for _ in range(_MOST_ROUNDS_OF_FIXES):
            fixes = (each.fix for each in report.findings if each.is_safe_to_fix)
            edits = edits_that_agree(filter(None, fixes))
            if not edits:
                break
            report = replace(report, input=apply_edits(report.input, edits))
        return report

    def verdict_dict(self) -> dict[str, Any]:
        """Give the part of `to_dict()` that `check` prints."""
        return self._verdict_dict(self.findings)

    def _verdict_dict(self, findings: Iterable[Finding]) -> dict[str, Any]:
        from urlprism.schema import SCHEMA_VERSION, describe_findings

        return {
            "schema": SCHEMA_VERSION,
            "input": self.input,
            "url": self.url,
            "findings": describe_findings(findings),
            "unread": [each.to_dict() for each in self.unread],
        }

    @without_collecting()
    def to_dict(self) -> dict[str, Any]:
        from urlprism.schema import PendingParts

        # A copy finds the parts and is dropped, so that none lives on beside its dictionary.
        parts = PendingParts()
        described = replace(self)._with_parts_pending(parts)
        parts.describe()
        standards = self.standards
        return described | {
            "whatwg": standards.browser and standards.browser.to_dict(),
            "whatwg_error": standards.browser_rejection and standards.browser_rejection.to_dict(),
            "rfc3986": standards.rfc.to_dict(),
        }

    def _with_parts_pending(self, parts: PendingParts) -> dict[str, Any]:
        from urlprism.schema import describe_item, describe_stack

        verdict = self._verdict_dict(self._find())
        stack = describe_stack(self.stack, self.readings)
        items = [
            describe_item(item, parts.add(root, self.readings_of))
            for item, root in zip(self.items, self._roots, strict=True)
        ]
        return {
            **verdict,
            "encoded": self.encoded,
            **stack,
            "unwrapped": list(map(render, self.extract.wrappings)) if self.unwraps else [],
            "kind": str(self.kind),
            "parts": items[self.main_index]["parts"],
            "items": items if self.input else [],
        }


def inspect(text: str, *, base: str | None = None) -> Report:
    """Take `text` apart. Malformed text is no error; text past the size limit is."""
    check_size(text)
    check_size(base or "")
    return Report(text, base)


def _encoded_or_none(text: str, mode: Mode) -> str | None:
    try:
        return encode_with(text, mode)
    except CodecError:
        return None

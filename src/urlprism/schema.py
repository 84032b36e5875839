"""The shapes that findings, items and parts have in a report's dictionary, and so in its JSON.

Each is a dataclass that is handed out as `vars(instance)`. That is a plain dictionary, but it
shares its keys with its kind (PEP 412), which halves the memory of a large report.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from urlprism.base.messages import Text, render
from urlprism.codec.layers import Stack
from urlprism.recovery.alternatives import Alternative
from urlprism.rules.finding import RANKS, Finding, Fix
from urlprism.sources.item import Item
from urlprism.url.part import Part, Role

SCHEMA_VERSION = 1

Described = dict[str, Any]


@dataclass
class _Edit:
    span: list[int]
    text: str


@dataclass
class _Fix:
    title: str
    safe: bool
    edits: list[Described]


@dataclass
class _Finding:
    rule: str
    severity: str
    item: int
    introduced_by: str | None
    span: list[int]
    message: str
    advice: str
    fix: Described | None


@dataclass
class _Layer:
    text: str


@dataclass
class _Reading:
    text: str
    how: str


@dataclass
class _Part:
    role: str
    name: str | None
    raw: str
    span: list[int]
    layers: list[Described]
    plain: str
    stopped: str | None
    readings: list[Described]
    note: str | None
    parts: list[Described]


@dataclass
class _Parameter(_Part):
    raw_name: str
    has_value: bool


@dataclass
class _Item:
    role: str
    label: str
    span: list[int]
    text: str
    kind: str
    parts: list[Described]


def describe_findings(findings: Iterable[Finding]) -> list[Described]:
    """List them gravest first. None is held on to: each takes more room than its dictionary."""
    said: dict[str, str] = {}

    def words(text: Text) -> str:
        rendered = render(text)
        return said.setdefault(rendered, rendered)  # Equal ones are held once.

    described = (_finding(finding, words) for finding in findings)
    return sorted(described, key=lambda each: (RANKS[each["severity"]], each["span"]))


def _finding(finding: Finding, words: Callable[[Text], str]) -> Described:
    fix = finding.fix
    shape = _Finding(
        rule=finding.rule.name,
        severity=finding.severity.value,
        item=finding.item,
        introduced_by=finding.origin and finding.origin.host,
        span=list(finding.span),
        message=words(finding.message),
        advice=words(finding.advice),
        fix=fix and _fix(fix, words),
    )
    return vars(shape)


def _fix(fix: Fix, words: Callable[[Text], str]) -> Described:
    edits = [vars(_Edit(list(span), text)) for span, text in fix.edits]
    return vars(_Fix(words(fix.title), fix.safe, edits))


def describe_stack(stack: Stack, readings: Sequence[Alternative]) -> Described:
    """Give the keys that the whole input has in common with a part."""
    return {
        "layers": [vars(_Layer(layer.text)) for layer in stack.layers],
        "plain": stack.plain,
        "stopped": stack.stop and render(stack.stop.reason),
        "readings": [vars(_Reading(text, how)) for text, how in readings],
    }


def describe_item(item: Item, parts: list[Described]) -> Described:
    label, span = render(item.label), list(item.span)
    return vars(_Item(item.role.value, label, span, item.text.text, item.kind.value, parts))


class PendingParts:
    """Describes parts once nothing else holds them, so that each is freed as it is done."""

    def __init__(self) -> None:
        self._pending: list[tuple[Part, list[Described]]] = []  # Each with the list that it joins.
        self._readings: dict[Part, list[Alternative]] = {}

    def add(self, root: Part, readings_of: Callable[[Part], list[Alternative]]) -> list[Described]:
        """Give the list of a root's parts, which is empty until `describe` is called."""
        for part in root.walk():
            if part is not root and (readings := readings_of(part)):
                self._readings[part] = readings
        return self._queue(root.parts)

    def _queue(self, parts: Sequence[Part]) -> list[Described]:
        described: list[Described] = []
        if parts:
            self._pending += [(part, described) for part in parts[::-1]]
        return described

    def describe(self) -> None:
        while self._pending:
            part, siblings = self._pending.pop()
            siblings.append(self._part(part))

    def _part(self, part: Part) -> Described:
        fields = {
            "role": part.role.value,
            "name": part.name,
            "raw": part.raw.text,
            "span": list(part.span),
            **describe_stack(part.stack, self._readings.pop(part, ())),
            "note": render(part.note) or None,
            "parts": self._queue(part.parts),
        }
        if part.role is Role.PARAM and (raw_name := part.raw_name) is not None:
            return vars(_Parameter(**fields, raw_name=raw_name, has_value=part.has_value))
        return vars(_Part(**fields))

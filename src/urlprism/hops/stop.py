"""One address on a chain of redirects, and where each of its values came from."""

from dataclasses import dataclass, field
from typing import NamedTuple

from urlprism.base.lazy import lazy
from urlprism.base.messages import Message, Text, msg, noun
from urlprism.base.spans import LinkedText, Span, Stretches
from urlprism.codec.encoder import escaped
from urlprism.hops.carried import Carried, carried_by, whole_address
from urlprism.hops.change import Change
from urlprism.rules.finding import Finding, gravest_first
from urlprism.rules.rule import Severity
from urlprism.rules.runner import findings_in
from urlprism.rules.subject import Subject
from urlprism.sources.item import url_item
from urlprism.url.kinds import Kind
from urlprism.url.part import Part
from urlprism.url.tree import build_tree

FaultKey = tuple[str, str]  # A rule's name and a part's handle, however the address is spelled.


def key_of(finding: Finding) -> FaultKey:
    return finding.rule.name, finding.hit.part.handle if finding.hit.part else ""


def host_name(host: str) -> Text:
    return host or noun("the first host")


@dataclass(frozen=True, eq=False)
class Fault:
    """Damage, as of the first address that has it."""

    stop: int  # At 0, the first request had it already.
    host: str  # That wrote the redirect; empty if the recording doesn't say.
    value: Text
    severity: Severity
    cause: Change | Finding  # A finding where no earlier value shows how it came about.

    @property
    def title(self) -> Text:
        host, cause = host_name(self.host), self.cause
        if isinstance(cause, Change):
            deed = cause.mishap.words.deed
            return deed.fill(host=host, value=self.value, delimiter=cause.delimiter)
        if not self.stop:
            return cause.title
        return msg("{fault}, in a redirect from {host}", fault=cause.title, host=host)

    @property
    def advice(self) -> Text:
        cause = self.cause
        if isinstance(cause, Finding):
            return cause.advice
        cure = cause.mishap.words.cure
        return cure.fill(delimiter=cause.delimiter, escape=escaped(cause.delimiter))

    @property
    def state(self) -> Message:
        cause = self.cause
        return cause.mishap.words.state if isinstance(cause, Change) else msg("faulty")


class Arrival(NamedTuple):
    stop: int  # Usually the one before, but a host may keep a value for later.
    source: Carried
    is_unchanged: bool  # In what it reads.


@dataclass(eq=False)
class Stop:
    number: int
    written: str  # The redirect's Location, or the first request's URL.
    url: str  # Resolved, as far as the base is known.
    host: str
    status: int = 0
    exchange: int | None = None  # Its place in the chain; None if the redirect wasn't followed.
    form: str = ""
    # Filled in by `follow`.
    arrivals: dict[Carried, Arrival] = field(default_factory=dict)
    faults: dict[Carried, Fault] = field(default_factory=dict)
    causes: dict[FaultKey, Fault] = field(default_factory=dict)

    @lazy
    def _subject(self) -> Subject:
        item = url_item(LinkedText(self.written))
        return Subject(item, build_tree(item.text, item.kind), Stretches())

    @property
    def text(self) -> LinkedText:
        return self._subject.text

    @lazy
    def values(self) -> list[Carried]:
        root = self._subject.root
        return [whole_address(root, self.url), *carried_by(root)]

    @lazy
    def form_values(self) -> list[Carried]:
        return carried_by(build_tree(LinkedText(self.form), Kind.QUERY)) if self.form else []

    @lazy
    def findings(self) -> list[tuple[Carried, Finding]]:
        """Give the errors and warnings, each with the value that it is about."""
        findings = gravest_first(findings_in([self._subject]))
        found = (each for each in findings if each.severity != Severity.NOTE)
        return [(self._value_at(each.hit.part, each.span), each) for each in found]

    def _value_at(self, part: Part | None, span: Span) -> Carried:
        address, *values = self.values
        own = (each for each in values if each.part is part)
        # A raw & or # lies just past the value that it ends.
        start = Span(span.start, span.start)
        around = (each for each in reversed(values) if each.span.covers(start))
        return next(own, None) or next(around, address)

    def fault_in(self, value: Carried) -> Fault | None:
        """Give the value's own fault, or that of a value around it."""
        return next((self.faults[each] for each in value.outwards if each in self.faults), None)

"""Gives the findings of a recording the host that caused each, and adds what only a chain shows."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from urlprism.base.messages import msg, sentences
from urlprism.base.spans import Span, Stretches, smallest_edit
from urlprism.hops.change import Change
from urlprism.hops.follow import follow
from urlprism.hops.stop import Fault, Stop, host_name, key_of
from urlprism.rules.finding import Finding, Origin
from urlprism.rules.redirects import REDIRECT_DAMAGE
from urlprism.rules.rule import Hit, Severity, excerpt
from urlprism.rules.subject import Subject
from urlprism.sources.chains import chains_in
from urlprism.sources.exchange import Exchange, InExchange


def with_blame(
    findings: Iterable[Finding],
    subjects: Sequence[Subject],
    exchanges: Sequence[Exchange],
    earlier: Sequence[Exchange],
) -> list[Finding]:
    """`earlier` are the redirects that led to the first of the input's own exchanges."""
    everything = [*earlier, *exchanges]
    asked: dict[Exchange, Stop] = {}
    answered: dict[Exchange, Stop] = {}
    for indexes in chains_in(everything):
        chain = [everything[index] for index in indexes]
        stops = follow(chain)
        asked |= zip(chain, stops, strict=False)
        answered |= zip(chain, stops[1:], strict=False)
    places = {
        index: (stop, clue.is_location)
        for index, subject in enumerate(subjects)
        for clue in subject.clues(InExchange)
        if (stop := (answered if clue.is_location else asked).get(clue.exchange))
    }
    blamed = [
        _attributed(each, places[each.item][0]) if each.item in places else each
        for each in findings
    ]
    told = {(each.item, each.origin) for each in blamed}
    added = [
        finding
        for index, (stop, is_location) in places.items()
        for finding in (_done if is_location else _inherited)(subjects[index], index, stop)
        if is_location or (index, finding.origin) not in told
    ]
    return [*added, *blamed]


def _origin(fault: Fault) -> Origin:
    return Origin(fault.host or None, fault.title)


def _attributed(finding: Finding, stop: Stop) -> Finding:
    fault = stop.causes.get(key_of(finding))
    if not (fault and fault.stop):
        return finding
    source = msg("This began in a redirect from {host}.", host=host_name(fault.host))
    hit = replace(finding.hit, advice=sentences(source, fault.advice))
    return replace(finding, hit=hit, origin=_origin(fault))


def _finding(hit: Hit, index: int, fault: Fault) -> Finding:
    span = hit.text.to_input(hit.spans[0])
    return Finding(REDIRECT_DAMAGE, hit, span, index, False, Stretches(), _origin(fault))


def _first_places(stop: Stop) -> Iterator[tuple[Fault, Change, Span]]:
    seen = set()
    for value in stop.values:
        fault = stop.faults.get(value)
        if fault and fault not in seen and isinstance(fault.cause, Change):
            seen.add(fault)
            start, end = value.span
            # The delimiter that ends a value is the fault, and the value may well be empty.
            yield fault, fault.cause, Span(start, end + len(fault.cause.delimiter))


def _done(subject: Subject, index: int, stop: Stop) -> Iterator[Finding]:
    for fault, change, (start, end) in _first_places(stop):
        if fault.stop == stop.number:
            at = smallest_edit(change.meant, change.read).span.start
            message = msg(
                "It came in as “{meant}”, and {next} will read “{text}”.",
                meant=excerpt(change.meant, at),
                next=stop.host or msg("the next hop"),
                text=excerpt(change.read, at),
            )
            span = Span(start, min(end, len(subject.text.text)))
            hit = Hit(
                fault.title, message, subject.text, [span], None, fault.severity, fault.advice
            )
            yield _finding(hit, index, fault)


def _inherited(subject: Subject, index: int, stop: Stop) -> Iterator[Finding]:
    for fault, change, span in _first_places(stop):
        # A client resolves and may respell the redirect, so offsets don't carry over.
        written = span.of(stop.written)
        start = subject.text.text.rfind(written)
        hit = Hit(
            msg("This request inherits damage to {value}", value=fault.value),
            msg("{deed}. It used to read “{text}”.", deed=fault.title, text=excerpt(change.meant)),
            subject.text,
            [subject.text.whole if start < 0 else Span(start, start + len(written))],
            severity=Severity.NOTE,
        )
        yield _finding(hit, index, fault)

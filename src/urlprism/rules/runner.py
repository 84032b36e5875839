"""Runs every rule, and settles what is heard and what may be fixed unasked."""

from bisect import bisect_left, insort
from collections import defaultdict
from collections.abc import Iterator, Sequence

from urlprism.base.spans import Span
from urlprism.base.work import checkpoint, with_checkpoints
from urlprism.rules.catalogue import RULES
from urlprism.rules.finding import Finding
from urlprism.rules.rule import Hit, Rule, Severity
from urlprism.rules.safety import Safety
from urlprism.rules.subject import Subject
from urlprism.url.kinds import Kind


def findings_in(subjects: Sequence[Subject]) -> Iterator[Finding]:
    """Yield each as it is found, so that a caller need not hold them all."""
    for index, subject in enumerate(subjects):
        yield from _findings(subject, index)


def _hits(subject: Subject) -> Iterator[tuple[Rule, Hit]]:
    """Yield in the order of the rules."""
    values = list(subject.values())
    for rule in RULES:
        if rule.check_whole:
            for hit in rule.check_whole(subject):
                is_own = subject.text in (hit.text, hit.text.source)
                hit.is_nested = subject.kind is Kind.TEXT or not is_own
                yield rule, hit
        if values and (check := rule.check_value):
            for value in with_checkpoints(values):
                if found := check(value):
                    found.part, found.is_nested = value.part, value.is_nested
                    yield rule, found


def _findings(subject: Subject, index: int) -> Iterator[Finding]:
    safety = Safety(subject.item)
    # A nested value inherits the faults of the one that holds it, which has reported them.
    explained: defaultdict[str, list[Span]] = defaultdict(list)
    for rule, hit in _hits(subject):
        checkpoint()
        if subject.unread.spans:
            hit.spans = [span for span in hit.spans if subject.is_read(hit.text, span)]
        if not hit.spans:
            continue
        span = hit.text.to_input(hit.spans[0])
        taken = explained[rule.family or rule.name]
        at = bisect_left(taken, span)
        if any(map(span.overlaps, taken[max(0, at - 1) : at + 1])):
            continue
        if len(hit.spans) > 1:
            span = hit.text.to_input(Span(hit.spans[0].start, hit.spans[-1].end))
        for name in (rule.family or rule.name, *rule.explains):
            insort(explained[name], span)
        yield Finding(rule, hit, span, index, _is_safe(rule, hit, safety), subject.unread)


def _is_safe(rule: Rule, hit: Hit, safety: Safety) -> bool:
    # Inside a value that is itself encoded correctly, any text may be what was meant.
    if not (hit.remedy and hit.remedy.safe) or hit.is_nested:
        return False
    is_a_fault = (hit.severity or rule.severity) is not Severity.NOTE
    return is_a_fault and safety.allows([hit.text.to_input(span) for span in hit.spans])

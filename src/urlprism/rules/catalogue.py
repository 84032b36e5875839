"""Every rule, and running them all."""

from bisect import bisect_left, insort
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from urlprism.rules.broken_bytes import BROKEN_BYTES
from urlprism.rules.damaged_text import DECOMPOSED_UNICODE, MOJIBAKE, REPLACEMENT_CHARACTER
from urlprism.rules.double_encoded import DOUBLE_ENCODED
from urlprism.rules.hosts import HOST_RULES
from urlprism.rules.html_entity import HTML_ENTITY
from urlprism.rules.invisible import INVISIBLE_CHARACTER
from urlprism.rules.paths import ENCODED_SLASH, PATH_TRAVERSAL
from urlprism.rules.plus import PLUS_AS_SPACE, PLUS_LOST
from urlprism.rules.rule import Finding, Hit, Rule, Severity
from urlprism.rules.signature import SIGNATURE_SENSITIVE
from urlprism.rules.stray_percent import STRAY_PERCENT
from urlprism.rules.subject import Subject
from urlprism.rules.unencoded import UNENCODED_CHARACTER, UNENCODED_DELIMITER
from urlprism.spans import Span
from urlprism.wording import counted

# Within a family, the likelier explanation comes first.
RULES = (
    DOUBLE_ENCODED,
    PLUS_AS_SPACE,
    PLUS_LOST,
    STRAY_PERCENT,
    *BROKEN_BYTES,
    REPLACEMENT_CHARACTER,
    MOJIBAKE,
    INVISIBLE_CHARACTER,
    DECOMPOSED_UNICODE,
    HTML_ENTITY,
    UNENCODED_DELIMITER,
    UNENCODED_CHARACTER,
    *HOST_RULES,
    PATH_TRAVERSAL,
    ENCODED_SLASH,
    SIGNATURE_SENSITIVE,
)
_RANK = {severity: rank for rank, severity in enumerate(Severity)}


def _hits(rule: Rule, subject: Subject) -> Iterator[Hit]:
    if rule.check_whole:
        yield from rule.check_whole(subject)
    if rule.check_value:
        yield from filter(None, map(rule.check_value, subject.values))


def findings_in(subject: Subject) -> list[Finding]:
    """List the gravest first, and those alike in the order of the text."""
    findings = []
    # A nested value inherits the faults of the one that holds it, which has reported them.
    explained: defaultdict[str, list[Span]] = defaultdict(list)
    for rule in RULES:
        for hit in _hits(rule, subject):
            span = hit.text.to_input(Span(hit.spans[0].start, hit.spans[-1].end))
            first = hit.text.to_input(hit.spans[0])
            taken = explained[rule.family or rule.name]
            index = bisect_left(taken, first)
            if not any(first.overlaps(other) for other in taken[max(0, index - 1) : index + 1]):
                insort(taken, span)
                findings.append(Finding(rule, hit, span))
    return sorted(findings, key=lambda finding: (_RANK[finding.severity], finding.span))


def tally(findings: Sequence[Finding]) -> list[str]:
    """Count by severity, as in "1 error"."""
    counts = Counter(finding.severity for finding in findings)
    return [counted(counts[severity], severity) for severity in Severity if counts[severity]]


def has_faults(findings: Sequence[Finding]) -> bool:
    return bool(findings) and findings[0].severity is not Severity.NOTE

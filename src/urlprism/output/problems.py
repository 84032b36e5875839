"""Sums up the findings of a log or a recording: each distinct problem once, with a count."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from urlprism.base.messages import Text, facts, msg, plural, render, shortened
from urlprism.base.patterns import lazy_pattern
from urlprism.report import Report
from urlprism.rules.finding import Finding, Origin
from urlprism.rules.rule import Severity
from urlprism.schema import SCHEMA_VERSION
from urlprism.sources.item import ItemRole
from urlprism.url.split import split

MOST_PROBLEMS = 1000  # Keeps the memory constant, however varied a log is.
_LONGEST_ROUTE, _LONGEST_EXAMPLE, _BEFORE_THE_FAULT = 60, 200, 40
# A segment that differs from one request to the next: 1042 or caf%C3%A9, but not v2 or oauth2.
_VARIES = lazy_pattern(r"(?<=/)[^/]*?(?:[0-9]{2}|%|(?<=/)[0-9])[^/]*+")
_RANK = {severity: rank for rank, severity in enumerate(Severity)}


@dataclass(eq=False)
class Problem:
    rule: str
    severity: Severity
    title: Text
    advice: Text
    route: str
    origin: Origin | None
    first: int  # The number that the example's record was added with.
    example: str
    count: int = 0  # Of records.

    @property
    def counted(self) -> Text:
        if self.origin:
            return self.title
        words = msg("{count} × {title} on {route}") if self.route else msg("{count} × {title}")
        return words.fill(count=self.count, title=self.title, route=self.route)

    @property
    def spread(self) -> Text:
        """Say where it was seen, for a place that shows the title by itself."""
        if self.origin:
            later = self.count - 1
            inherited = plural(
                "seen in {count} later request", "seen in {count} later requests", later
            )
            return facts(self.route, inherited if later else "")
        return msg("{count} × {route}", count=self.count, route=self.route or self.example)

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA_VERSION,
            "rule": self.rule,
            "severity": str(self.severity),
            "count": self.count,
            "title": render(self.title),
            "advice": render(self.advice),
            "route": self.route or None,
            "introduced_by": self.origin and self.origin.host,
            "example": self.example,
        }


class Contribution(NamedTuple):
    """What one record adds to the sum. Unlike a report, it can pass between processes."""

    items: int
    unread: int
    problems: Sequence[Problem]  # One for each finding that counts.


def contribution_of(report: Report, number: int) -> Contribution:
    faults = [f for f in report.findings if f.origin or f.severity is not Severity.NOTE]
    route = _route(report.url or "") if faults else ""
    problems = [
        Problem(
            rule=finding.rule.name,
            severity=finding.severity,
            title=finding.origin.title if finding.origin else finding.title,
            advice=finding.advice,
            route=route,
            origin=finding.origin,
            first=number,
            example=_example(finding, report),
        )
        for finding in faults
    ]
    items = sum(item.role is not ItemRole.TEXT for item in report.items)
    return Contribution(items, len(report.unread), problems)


class Problems:
    def __init__(self) -> None:
        self._by_key: dict[Hashable, Problem] = {}
        self.records = self.items = self.unread = self.unlisted = 0

    @property
    def listed(self) -> list[Problem]:
        """The gravest first; of those, what a redirect did, and then the most frequent."""
        problems = self._by_key.values()
        return sorted(problems, key=lambda p: (_RANK[p.severity], not p.origin, -p.count))

    @property
    def tally(self) -> Text:
        count = len(self._by_key)
        return plural("{count} problem", "{count} problems", count) if count else msg("No problems")

    @property
    def coverage(self) -> Text:
        items, unread, more = self.items, self.unread, self.unlisted
        return facts(
            plural("{count} item checked", "{count} items checked", items),
            plural("{count} place not read", "{count} places not read", unread) if unread else "",
            plural("{count} more fault", "{count} more faults", more) if more else "",
        )

    def add(self, contribution: Contribution) -> list[Problem]:
        """Count one record, and give the problems that it has."""
        self.records += 1
        self.items += contribution.items
        self.unread += contribution.unread
        problems = list(dict.fromkeys(filter(None, map(self._listed_as, contribution.problems))))
        for problem in problems:
            problem.count += 1
        return problems

    def _listed_as(self, seen: Problem) -> Problem | None:
        key = seen.origin or (seen.rule, seen.title, _family(seen.route))
        if key not in self._by_key:
            if len(self._by_key) == MOST_PROBLEMS:
                self.unlisted += 1
                return None
            self._by_key[key] = replace(seen)
        problem = self._by_key[key]
        if not seen.origin:
            problem.route = _covering(problem.route, seen.route)
        return problem


def _example(finding: Finding, report: Report) -> str:
    """Quote the faulty item. Of a long one, keep the start and the stretch that has the fault."""
    item = report.items[finding.item].text
    text, fault = item.text, finding.hit.text.project(finding.hit.spans[0], item)
    if fault and len(text) > _LONGEST_EXAMPLE and fault.start > 2 * _LONGEST_ROUTE:
        text = f"{text[:_LONGEST_ROUTE]}…{text[fault.start - _BEFORE_THE_FAULT :]}"
    return shortened(text, _LONGEST_EXAMPLE)


def _family(route: str) -> Hashable:
    """Take /shoes/red and /shoes/blue for one route, but not /shoes and /hats."""
    host, *segments = route.split("/")
    return host, *segments[:1], len(segments)


def _covering(route: str, other: str) -> str:
    pairs = zip(route.split("/"), other.split("/"), strict=True)
    return "/".join(mine if mine == theirs else "*" for mine, theirs in pairs)


def _route(url: str) -> str:
    parts = split(url)
    host = parts.host.of(url) if parts.host else ""
    path = parts.path.of(url)[: 4 * _LONGEST_ROUTE]
    return shortened(host + _VARIES.sub("*", path), _LONGEST_ROUTE)

"""What the rules look at: an item, and each value in it with its surroundings."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar

from urlprism.base.lazy import lazy
from urlprism.base.messages import Message, Text, noun, shortened
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span, Stretches
from urlprism.base.work import checkpoint, with_checkpoints
from urlprism.codec.charsets import Charset, charset_named
from urlprism.codec.problems import Problem, ProblemKind, find_problems
from urlprism.recovery.guess import Guesser, Hints
from urlprism.recovery.repairs import escaping_raw_bytes
from urlprism.rules import words
from urlprism.rules.first_look import (
    could_have_a_fault,
    is_plain_url,
    is_well_wrapped,
    is_worth_building,
)
from urlprism.sources.item import Item, ItemRole
from urlprism.url.deferred import suspects_among
from urlprism.url.kinds import Kind
from urlprism.url.part import Part, Role, Shape
from urlprism.url.query import named

Clue = TypeVar("Clue")
_STARTS_AS_PATH_OR_HOST = lazy_pattern(r"/|[^/?#.]*+\.")
_WHITESPACE = lazy_pattern(r"\s")
_HOLDS_A_VALUE = (Role.PARAM, Role.SEGMENT, Role.USER, Role.PASSWORD, Role.VALUE, Role.MEMBER)
_IN_A_HEADER = (Role.COOKIE, Role.FILE_NAME)
_IS_A_VALUE = frozenset([*_HOLDS_A_VALUE, *_IN_A_HEADER, Role.HOST])
# Takes Jos%E9 for an encoder's work, and leaves 50%off, 20%DE and {"a":"%E9"} alone.
_ALL_ENCODED = lazy_pattern(r"(?![0-9]++%)(?:[\w.~!*'()+-]++|%[0-9A-F]{2})++", re.ASCII)
_LONGEST_NAME, _DEEPEST_INDENT = 32, 80
_NAMES = {
    Role.USER: noun("the user name"),
    Role.PASSWORD: noun("the password"),
    Role.HOST: noun("the host"),
    Role.SEGMENT: noun("a path segment"),
    Role.PARAM: noun("the nameless parameter"),
    Role.FRAGMENT: noun("the fragment"),
    Role.NAME: noun("a name"),
}


@dataclass(eq=False)
class Value:
    part: Part
    subject: Subject
    # Inside another value, whose encoding is not this one's.
    is_nested: bool
    url: Part | None  # The nearest around it.
    # The value as written, but with each raw byte as the escape that a client sends for it.
    raw: LinkedText = field(init=False)

    def __post_init__(self) -> None:
        raw = self.part.raw
        self.raw = raw if raw.text.isascii() else raw.edited(escaping_raw_bytes(raw.text))

    @property
    def scheme(self) -> str:
        return scheme_of(self.url) if self.url else ""

    @property
    def path(self) -> str:
        """The path of the URL around it, as written."""
        path = self.url and self.url.child(Role.PATH)
        return path.raw.text if path else ""

    @property
    def name(self) -> Text:
        """What a message calls the value."""
        if self.part.name:
            return shortened(self.part.name, _LONGEST_NAME)
        return _NAMES.get(self.part.role, noun("the text"))

    def for_reader(self, *, server: Message, receiver: Message) -> Message:
        """Choose a sentence by who reads the value."""
        is_sent = not (self.part.role is Role.VALUE or self.part.is_in_fragment or self.is_nested)
        return server if is_sent else receiver

    @property
    def charset(self) -> Charset:
        return self.part.stack.peeling.charset

    @property
    def is_form(self) -> bool:
        return 0 in self.part.stack.peeling.plus_layers

    @property
    def is_leaf(self) -> bool:
        return not self.part.parts or self.part.role is Role.HOST

    @lazy
    def problems(self) -> list[Problem]:
        """Where a strict decoder throws. Bare text with no escapes is not meant for one."""
        is_decoded = self.part.is_escaped or self.part.role is Role.VALUE
        if "%" not in self.raw.text or not is_decoded:
            return []
        if not self.part.owes_escapes and not _ALL_ENCODED.fullmatch(self.raw.text):
            return []
        problems = with_checkpoints(find_problems(self.raw.text, charset=self.charset))
        found = [each for each in problems if self.subject.is_read(self.raw, each.span)]
        is_prose = any(problem.kind is ProblemKind.STRAY_PERCENT for problem in found)
        return [] if is_prose and not self.part.is_escaped else found


class _Survey(NamedTuple):
    values: list[tuple[Part, bool, Part | None]]  # Each with whether it is nested, and its URL.
    containers: list[Part]


@dataclass(eq=False)
class Subject:
    item: Item
    root: Part
    unread: Stretches  # Of the input.

    @property
    def text(self) -> LinkedText:
        return self.item.text

    @property
    def kind(self) -> Kind:
        return self.item.kind

    def clues(self, kind: type[Clue]) -> Iterator[Clue]:
        return (clue for clue in self.item.clues if isinstance(clue, kind))

    def is_read(self, text: LinkedText, span: Span) -> bool:
        """Tell the item's own text from a placeholder in it."""
        return not (self.unread.spans and self.unread.cover(text.to_input(span)))

    @lazy
    def _survey(self) -> _Survey:
        survey = _Survey([], [])
        pending: list[tuple[Part, bool, Part | None]] = [(self.root, False, None)]
        while pending:
            checkpoint()
            part, is_nested, url = pending.pop()
            is_value = _is_value(part)
            if key := _suspect_key(part):
                survey.values.append((key, is_nested, url))
            if is_value and _is_suspect(part):
                survey.values.append((part, is_nested, url))
            if not part.parts:
                continue
            holds_a_value = part.role is Role.DATA or (is_value and part.role is not Role.HOST)
            if not (holds_a_value and _only_resembles_a_url(part)):
                survey.containers.append(part)
                is_inside = is_nested or holds_a_value or part.role is Role.PAYLOAD
                around = part if part.shape is Shape.URL else url
                children = suspects_among(part.parts, is_worth_building)
                pending += reversed([(child, is_inside, around) for child in children])
        return survey

    def values(self) -> Iterator[Value]:
        """Yield the values that could have a fault, each before those inside it."""
        # They point here, so keeping them would make a cycle, and a large report would linger.
        for part, is_nested, url in self._survey.values:
            checkpoint()
            yield Value(part, self, is_nested, url)

    def containers(self, shape: Shape) -> Iterator[Part]:
        return (part for part in self._survey.containers if part.shape is shape)

    def urls(self) -> Iterable[tuple[Part, LinkedText]]:
        """Give the whole URL and each nested one, with its text, unless it is plain."""
        return with_checkpoints(self._urls)

    @lazy
    def _urls(self) -> list[tuple[Part, LinkedText]]:
        urls = ((url, url.parts[0].raw.source) for url in self.containers(Shape.URL))
        return [(url, text) for url, text in urls if text and not is_plain_url(text.text)]

    @lazy
    def is_sent_as_written(self) -> bool:
        """Whether it goes into a request line, unlike prose that has the shape of a reference."""
        if self.item.role is ItemRole.BODY:
            return False  # It is sent, but a raw space ends nothing there.
        if self.kind is Kind.RELATIVE:
            return _STARTS_AS_PATH_OR_HOST.match(self.text.text) is not None
        return self.kind is not Kind.TEXT and scheme_of(self.root) not in ("data", "javascript")

    @lazy
    def stands_alone(self) -> bool:
        """Whether it starts a line of the input, so that nothing says what it is for."""
        start, pasted = self.item.span.start, self.text.lineage()[-1].text
        return pasted[max(0, start - _DEEPEST_INDENT) : start].rstrip(" \t")[-1:] in ("", "\n")

    @property
    def is_due(self) -> bool:
        """Whether it stands where a URL must, as in an href, however little it looks like one."""
        is_a_url = self.item.role is ItemRole.URL and self.kind.is_reference
        return is_a_url and (self.item.is_request or not self.stands_alone)

    @lazy
    def guesser(self) -> Guesser:
        host = self.root.child(Role.HOST)
        domain = host.plain.rstrip(".").rpartition(".")[2].lower() if host else ""
        queries = self.containers(Shape.QUERY)
        params = (param for query in queries for param in named(query.parts, words.HOLDS_A_CHARSET))
        declared = (_legacy(param.plain) for param in params)
        return Guesser(Hints(domain, next(filter(None, declared), None)))


def scheme_of(url: Part) -> str:
    scheme = url.child(Role.SCHEME)
    return scheme.plain.lower() if scheme else ""


def _is_value(part: Part) -> bool:
    if part.role is Role.DATA:
        return False  # Its media type may declare any charset, or none.
    return part.is_escaped or part.role in _IS_A_VALUE


def _is_suspect(value: Part) -> bool:
    return could_have_a_fault(value.role, value.raw.text) and not is_well_wrapped(value)


def _suspect_key(part: Part) -> Part | None:
    name = part.raw_name  # Looking at this builds no key.
    key = part.key if name and could_have_a_fault(Role.NAME, name) else None
    return key if key and _is_value(key) else None


def _only_resembles_a_url(part: Part) -> bool:
    """Prose and formulas can have the shape of a URL or a query, and owe neither any escapes."""
    if part.shape not in (Shape.URL, Shape.QUERY):
        return False
    is_one_pair = part.shape is Shape.QUERY and len(part.parts) == 1
    return is_one_pair or _WHITESPACE.search(part.plain) is not None


def _legacy(label: str) -> Charset | None:
    try:
        charset = charset_named(words.CHARSET_ALIASES.get(label.lower(), label))
    except ValueError:
        return None
    return None if charset.is_utf8 else charset

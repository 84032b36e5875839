"""What the arguments of any client hold: a URL, a header, a body, or a user and a password."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from urlprism.base.messages import msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import with_checkpoints
from urlprism.sources.cutting import SCHEME
from urlprism.sources.http.headers import holds_no_fault, in_header
from urlprism.sources.item import Found, Item, ItemRole, unread, url_item
from urlprism.sources.shell.words import Word
from urlprism.sources.source import Ignored, Seen
from urlprism.url.builder import Builder
from urlprism.url.kinds import Kind
from urlprism.url.part import Part, Role, Shape

HAS_SCHEME = lazy_pattern(rf"\s*+(?:jdbc:)?{SCHEME}://")
_HOST_FIRST = lazy_pattern(
    r"""(?x)
      (?: [^\s/@]++@ )?
      (?: localhost | [\w-]++(?:\.[\w-]++)++ | \[[0-9A-Fa-f:]++\] ) (?: [:/?] | \Z )
    | [A-Za-z][\w-]*+ (?: :[0-9$] | /[^\s?]*+\? )      # a container's name
    """
)
_VARIABLE_FIRST = lazy_pattern(r"[$%`(]|\{\{")
_HEADER = lazy_pattern(r"\s*+([\w.-]++)[ \t]*+:[ \t]*+")


class Argument(NamedTuple):
    option: str  # Empty for an operand.
    value: Word  # For an option that takes none, the option itself.


def arguments_of(words: Sequence[Word], take_a_value: Collection[str]) -> Iterator[Argument]:
    """Pair options with their values, as in -sSd x, -dx, --data x and --data=x."""
    rest = iter(with_checkpoints(words))
    for word in rest:
        text = word.text.text
        if text == "--":
            yield from (Argument("", operand) for operand in rest)
        elif text.startswith("--"):
            option, equals, _ = text.partition("=")
            if equals:
                yield Argument(option, word.after(len(option) + 1))
            elif value := next(rest, None) if option in take_a_value else word:
                yield Argument(option, value)
        elif text.startswith("-"):
            for end, letter in with_checkpoints(enumerate(text[1:], 2)):
                if f"-{letter}" not in take_a_value:
                    yield Argument(f"-{letter}", word)
                    continue
                if value := word.after(end) if end < len(text) else next(rest, None):
                    yield Argument(f"-{letter}", value)
                break
        else:
            yield Argument("", word)


def is_a_url(word: Word) -> bool:
    text = word.text.text
    starts_with_a_variable = word.unread and _VARIABLE_FIRST.match(text)
    return bool(HAS_SCHEME.match(text) or _HOST_FIRST.match(text) or starts_with_a_variable)


def in_operands(operands: Sequence[Word]) -> Iterator[Found]:
    """Read the URLs. Beside one with a scheme, report.pdf is a stray word rather than a host."""
    has_scheme = any(HAS_SCHEME.match(word.text.text) for word in operands)
    has_a_url = any(map(is_a_url, operands))
    why = msg("a separate word, which is taken for another URL")
    for word in with_checkpoints(operands):
        has_a_path = "/" in word.text.text
        if is_a_url(word) and (has_a_path or word.unread or not has_scheme):
            yield from in_url(word)
        elif has_a_url:
            yield unread(word.text, why)
        elif has_a_path and len(operands) == 1:
            yield from in_url(word)


def from_words(words: Sequence[Word], found: Iterable[Found]) -> Iterator[Found]:
    """Add what the shell knows of some words to what was found in them."""
    hazards = tuple(hazard for word in words for hazard in word.hazards)
    is_cut_off = any(word.is_cut_off for word in words)
    for each in () if all(word.is_all_unread for word in words) else found:
        if isinstance(each, Item):
            doubt_from = 0 if is_cut_off else each.doubt_from
            yield replace(each, clues=each.clues + hazards, doubt_from=doubt_from)
        else:
            yield each
    for word in words:
        yield from word.unread
        if word.is_cut_off:
            end = word.text.whole.end
            why = msg("the quote isn't closed, so the rest may be missing")
            yield unread(word.text, why, Span(end, end))


def in_url(word: Word, *, is_request: bool = True) -> Iterator[Found]:
    return from_words(
        [word], [url_item(word.text, is_request=is_request)] if word.text.text else []
    )


def split_header(line: Word) -> tuple[str, Word]:
    """Give the name and the value of `Name: value`. With no colon, the name is empty."""
    header = _HEADER.match(line.text.text)
    return (header[1], line.after(header.end())) if header else ("", line)


def in_header_value(name: str, value: Word) -> Iterator[Seen]:
    if holds_no_fault(name):
        yield ignored(value)
    trimmed = value.text.slice(Span(0, len(value.text.text.rstrip(" \t"))))
    yield from from_words([value], in_header(name, trimmed))


def ignored(word: Word) -> Ignored:
    return Ignored(word.text.in_input)


def content_type_of(headers: Iterable[tuple[str, Word]]) -> str:
    types = (value for name, value in headers if name.lower() == "content-type")
    return next((value.text.text for value in types if not value.unread), "")


def in_credentials(word: Word) -> Iterator[Found]:
    item = Item(ItemRole.HEADER, msg("credentials"), word.text, Kind.TEXT, _user_and_password)
    return from_words([word], [item] if word.text.text else [])


def _user_and_password(builder: Builder, text: LinkedText) -> Part:
    """They are sent as they are, so neither owes any escapes."""
    user, colon, _ = text.text.partition(":")
    parts = [builder.verbatim(Role.USER, text.slice(Span(0, len(user))))]
    if colon:
        parts.append(
            builder.verbatim(Role.PASSWORD, text.slice(Span(len(user) + 1, len(text.text))))
        )
    return Part(Role.ROOT, builder.as_written(text), shape=Shape.OTHER, parts=parts)

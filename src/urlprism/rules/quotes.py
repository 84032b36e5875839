"""Quotation marks that were meant to enclose an address, and became part of it."""

import re
from collections.abc import Iterator
from dataclasses import replace

from urlprism.base.messages import Message, msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, LinkedText, Span
from urlprism.codec.tolerant import decode_tolerant
from urlprism.rules import words
from urlprism.rules.rule import Hit, Rule, Severity, excerpt, remedy, spans_of
from urlprism.rules.subject import Subject, Value, scheme_of
from urlprism.url.part import Role
from urlprism.url.split import SPECIAL_SCHEMES, split

_DOUBLE = r"""(?:["“”„″]|%22|%E2%80%(?:9[CDE]|B3))"""
_QUOTE = rf"(?:\\|%5C)?(?:{_DOUBLE}|['‘’]|%27|%E2%80%9[89])"
_ANY_QUOTE = lazy_pattern(_QUOTE, re.IGNORECASE)
_SIGN_OF_A_QUOTE = lazy_pattern("""\"|'|%(?:2[27]|80)""")  # In ASCII, and far quicker to seek.
_DOUBLE_QUOTE = lazy_pattern(_DOUBLE, re.IGNORECASE)
_OPENS_A_REFERENCE = lazy_pattern(rf"{_QUOTE}(?=[a-z]++:/|mailto:|www\.|\.{{0,2}}/)", re.IGNORECASE)
# What a browser makes of that: a relative path, in which servers merge the slashes.
_RESOLVED = lazy_pattern(rf"(?<=/){_QUOTE}https?(?P<slashes>://?+)", re.IGNORECASE)
_QUOTED_MAIL_ADDRESS = lazy_pattern(rf"{_QUOTE}[\w.+-]++(?:@|%40)[\w.-]++{_QUOTE}", re.IGNORECASE)
_QUOTED_URL = lazy_pattern(r"""(["'“”‘])https?://[^\s"'“”’]++(["'”’])""")
_BEFORE_A_MEANT_QUOTE = lazy_pattern(r"(?:(?<![0-9])[0-9]{1,2}|=)\Z")  # size=27" and quote="
_QUOTED_HOST_OR_PATH = lazy_pattern(
    rf"(?<=/){_QUOTE}(?:/[\w./-]++|[\w-]++(?:\.[\w-]++)*+(?::[0-9]++)?){_QUOTE}", re.IGNORECASE
)
_LONGEST_QUOTE = len("%E2%80%9C")
_REMOVE = msg("Remove the quotes")


def _removals(text: LinkedText, start: int) -> list[Edit]:
    """Remove the quote at an offset, and the one that closes it."""
    opening = _ANY_QUOTE.match(text.text, start)
    assert opening is not None
    # An apostrophe may be the URL's own, so only its like closes a double quote.
    kind = _DOUBLE_QUOTE if _DOUBLE_QUOTE.search(opening[0]) else _ANY_QUOTE
    later = _ANY_QUOTE.finditer(text.text, opening.end())
    closing = [quote for quote in later if kind.search(quote[0])][-1:]
    return [Edit(Span(*quote.span()), "") for quote in (opening, *closing)]


def _hit(message: Message, text: LinkedText, shown: str, edits: list[Edit]) -> Hit:
    return Hit(
        msg("Quotes were left around an address"),
        message.fill(text=excerpt(decode_tolerant(shown))),
        text,
        spans_of(edits),
        remedy(_REMOVE, text, edits),
    )


def _resolved(text: LinkedText, inner: re.Match[str]) -> Hit:
    opening, *closing = _removals(text, inner.start())
    message = msg("The link was taken for a relative path, so the server will look for “{text}”.")
    hit = _hit(message, text, text.text[inner.start() :], [opening, *closing])
    without_base = Edit(Span(0, opening.span.end), "")
    edits = [without_base, Edit(Span(*inner.span("slashes")), "://"), *closing]
    return replace(hit, remedy=remedy(msg("Keep only the quoted URL"), text, edits))


def _around_a_piece(text: LinkedText) -> Hit | None:
    """Catch a quoted host, and a quoted path after a base. /wiki/"Heroes" is a title."""
    parts = split(text.text)
    quoted = _QUOTED_HOST_OR_PATH.search(text.text, 0, parts.path.end)
    if quoted is None or (quoted.start() >= parts.path.start and "/" not in quoted[0]):
        return None
    piece = text.slice(Span(*quoted.span()))
    message = msg("The client will ask for “{text}”, quotes and all.")
    return _hit(message, piece, piece.text, _removals(piece, 0))


def _at_the_end(text: LinkedText) -> Hit | None:
    url = text.text
    first = _DOUBLE_QUOTE.search(url[-_LONGEST_QUOTE:]) and _DOUBLE_QUOTE.search(url)
    if (
        not first
        or first.end() < len(url)
        or _BEFORE_A_MEANT_QUOTE.search(url[: first.start()][-3:])
    ):
        return None
    read = decode_tolerant(url)
    return Hit(
        msg("The URL ends with a quote that nothing opens"),
        msg("The receiver will read it as part of “{text}”.", text=excerpt(read, len(read))),
        text,
        [Span(*first.span())],
        remedy(msg("Remove"), text, [Edit(Span(*first.span()), "")]),
    )


def _in_whole(subject: Subject) -> Hit | None:
    text, url, scheme = subject.text, subject.text.text, scheme_of(subject.root)
    if _OPENS_A_REFERENCE.match(url) and subject.is_due:
        message = msg("A client will take “{text}” for a relative path, or reject it.")
        return _hit(message, text, url, _removals(text, 0))
    path = split(url).path
    if scheme == "mailto" and _QUOTED_MAIL_ADDRESS.fullmatch(url, *path):
        edits = _removals(text.slice(path), 0)
        return _hit(msg("The mail will go to “{text}”."), text.slice(path), path.of(url), edits)
    if scheme not in ("", *SPECIAL_SCHEMES) or not subject.is_sent_as_written:
        return None
    if inner := _RESOLVED.search(url, *path):
        return _resolved(text, inner)
    return _around_a_piece(text) or _at_the_end(text)


def _check_whole(subject: Subject) -> Iterator[Hit]:
    url = subject.text.text
    may_have_a_quote = not url.isascii() or _SIGN_OF_A_QUOTE.search(url)
    if may_have_a_quote and subject.kind.is_reference and (hit := _in_whole(subject)):
        yield hit


def _check_value(value: Value) -> Hit | None:
    part = value.part
    if part.role is not Role.PARAM or not _QUOTED_URL.fullmatch(part.plain):
        return None
    # A search quotes a phrase, and OData quotes every string.
    if words.HOLDS_PROSE.search(part.handle) or part.handle.startswith(("@", "$")):
        return None
    end = len(part.plain)
    edits = [Edit(Span(0, 1), ""), Edit(Span(end - 1, end), "")]
    message = msg("The receiver will read them as part of “{text}”, which is then no URL.")
    return _hit(message, part.value, part.raw.text, edits)


LEFTOVER_QUOTES = Rule(
    "leftover-quotes",
    Severity.WARNING,
    "Straight or curly quotes that became part of an address, raw or escaped, and a lone one at "
    "its end. A quoted phrase in a search, and inches, are fine.",
    msg("Look for curly quotes in markup, or for quotes in a setting that is read literally."),
    "https://blog.example/post/%E2%80%9Dhttps://shop.example/cart%E2%80%9D",
    _check_value,
    _check_whole,
    explains=("raw", "path", "backslash", "encoded-host"),
)

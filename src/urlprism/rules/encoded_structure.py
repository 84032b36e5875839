"""Delimiters that were meant as structure, and were encoded as if they were data."""

import re
from collections.abc import Iterator
from dataclasses import replace

from urlprism.base.messages import Message, msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, LinkedText, Span
from urlprism.codec.tolerant import decode_tolerant
from urlprism.rules import words
from urlprism.rules.rule import (
    PARAMETER_NAME,
    Hit,
    Remedy,
    Rule,
    Severity,
    excerpt,
    remedy,
    spans_of,
    write,
)
from urlprism.rules.subject import Subject, Value, scheme_of
from urlprism.url.kinds import Kind
from urlprism.url.part import Role
from urlprism.url.split import SCHEME, split

_ENCODED_START = lazy_pattern(
    rf"{SCHEME}(?:%3A(?:%2F%2F|//)|:%2F%2F)|(?:mailto|tel)%3A|\.{{0,2}}%2F", re.IGNORECASE
)
# What a client makes of that. After folders, another host's URL is an API's argument.
_RESOLVED = lazy_pattern(
    r"""
      (?: https?://[^/?\#]++ )? / (?= https? %3A (?: %2F%2F | / ) )
    | https?:// (?P<host> [^/?\#]++ ) / (?: [\w.-]++ / )*+
      (?= https? %3A (?: %2F%2F | //? ) (?P=host) (?![\w.-]) )
    """,
    re.VERBOSE | re.IGNORECASE,
)
# The delimiters, and the % of the URL's own escapes. Any other escape means the same either way.
_OF_STRUCTURE = lazy_pattern(r"%(?:2[36BF]|3[ADF]|40|25(?=[0-9A-F]{2}))", re.IGNORECASE)

_EQUALS = "(?:=|%3[Dd])"
_ENDS_A_FILE = rf"\.(?:{words.ENDS_A_PAGE}|md|pdf|svg|css|js)"
# Past any of these, the path holds a URL or parameters as data.
_OWN_PATH = r"(?:(?!://?|%2[3Ff]|%3[AaFf])[^=;])*+"
_QUERY_IN_A_PATH = lazy_pattern(
    rf"""
    {_OWN_PATH} (?P<mark> %3[Ff] )
    (?: {PARAMETER_NAME} {_EQUALS}          # /search?q=
      | (?<= /%3[Ff] ) [a-z]++ \Z           # /?preview
      | (?<= \.php%3[Ff] ) / )              # /index.php?/route
    """,
    re.VERBOSE,
)
_ANCHOR = r"[A-Za-z][\w-]*+\Z"
_HASH_IN_A_PATH = lazy_pattern(rf"(?P<before>{_OWN_PATH})(?P<mark>%23)(?P<after>.++)")
# Each is what precedes a %23 and what follows it, with a # between them.
_SURELY_A_FRAGMENT = lazy_pattern(
    rf"""
      {_ENDS_A_FILE} \# | / \# !?(?:/|%2[Ff])               # page.html#top, /#/inbox
    | / [a-z][a-z0-9_-]{{2,80}}+ \# (?=[a-z]) {_ANCHOR}     # /guide#setup, but not /pat#1234
    """,
    re.VERBOSE,
)
_MAYBE_A_FRAGMENT = lazy_pattern(rf"/\#{_ANCHOR}")  # Or a hashtag, a channel or a colour.
_IN_A_QUERY = lazy_pattern("%26|%3[Dd]")
# The %3D of base64's padding has no value after it.
_ENCODED_PAIR = lazy_pattern(rf"(?:%3[Ff])?{PARAMETER_NAME}%3[Dd](?!%3[Dd]|\Z)")
_VALUE_THEN_A_PAIR = lazy_pattern(rf"[\w.,+-]++%26{PARAMETER_NAME}(?P<equals>{_EQUALS})")


def _decoding(pattern: re.Pattern[str], text: str, start: int = 0) -> Iterator[Edit]:
    found = pattern.finditer(text, start)
    return (Edit(Span(*escape.span()), decode_tolerant(escape[0])) for escape in found)


def _encoded_url(message: Message, text: LinkedText, start: int) -> Hit:
    def edits() -> list[Edit]:
        base = [Edit(Span(0, start), "")] if start else []
        return [*base, *_decoding(_OF_STRUCTURE, text.text, start)]

    return Hit(
        msg("The whole URL is encoded"),
        message.fill(text=excerpt(text.text[start:])),
        text,
        [Span(start, len(text.text))],
        Remedy(msg("Decode its delimiters"), text, edits),
    )


def _check_url(subject: Subject) -> Iterator[Hit]:
    text = subject.text
    if not subject.kind.is_reference or "%" not in text.text:
        return
    if resolved := _RESOLVED.match(text.text):
        message = msg("It was taken for a relative path, so the server will look for “{text}”.")
        yield replace(_encoded_url(message, text, resolved.end()), severity=Severity.WARNING)
    elif _ENCODED_START.match(text.text):
        message = msg("A client will take “{text}” for a relative path, or reject it.")
        # By itself it may just be a value that someone wants decoded.
        is_a_fault = subject.is_due or subject.kind is Kind.URL
        hit = _encoded_url(message, text, 0)
        yield hit if is_a_fault else replace(hit, severity=Severity.NOTE)


def _encoded_mark(text: LinkedText, path: Span, edits: list[Edit]) -> Hit:
    mark = edits[0]
    asked = decode_tolerant(path.of(text.text))
    return Hit(
        msg("The {char} in the path is encoded", char=mark.text),
        msg(
            "It ends nothing, so the receiver will look for the path “{text}”.",
            text=excerpt(asked, asked.find(mark.text)),
        ),
        text,
        [Span(mark.span.start, path.end)],
        remedy(write(mark.text), text, edits),
    )


def _in_path(text: LinkedText) -> Hit | None:
    url = text.text
    parts = split(url)
    path = parts.path
    if query := _QUERY_IN_A_PATH.match(url, *path):
        edits = [Edit(Span(*query.span("mark")), "?")]
        if "=" not in url[query.end("mark") : path.end]:  # Then the query was encoded with it.
            edits += _decoding(_IN_A_QUERY, url[: path.end], query.end("mark"))
        if parts.query:
            edits.append(Edit(Span(path.end, parts.query.start), "&"))
        return _encoded_mark(text, path, edits)
    fragment = None if parts.query or parts.fragment else _HASH_IN_A_PATH.match(url, *path)
    if fragment is None:
        return None
    hit = _encoded_mark(text, path, [Edit(Span(*fragment.span("mark")), "#")])
    meant = f"{fragment['before']}#{fragment['after']}"
    if _SURELY_A_FRAGMENT.search(meant):
        return hit
    return replace(hit, severity=Severity.NOTE) if _MAYBE_A_FRAGMENT.search(meant) else None


def _check_paths(subject: Subject) -> Iterator[Hit]:
    for url, text in subject.urls():
        if "%" not in text.text.partition("?")[0]:
            continue
        is_a_page = scheme_of(url) in ("", "http", "https", "ws", "wss")
        if is_a_page and (hit := _in_path(text)):
            yield hit


def _check_query(value: Value) -> Hit | None:
    part, raw, severity = value.part, value.raw, None
    if value.is_nested or "%" not in raw.text:
        return None
    if part.role is Role.NAME and _ENCODED_PAIR.match(raw.text):
        title = msg("The = after a name is encoded")
        message = msg("All of “{text}” will be read as one name.")
    elif part.role is Role.PARAM and (pair := _VALUE_THEN_A_PAIR.match(raw.text)):
        title = msg("The & after {value} is encoded", value=value.name)
        message = msg("All of “{text}” will be read as one value.")
        # An encoder that was given this as data would have escaped the = too.
        severity = None if pair["equals"] == "=" else Severity.NOTE
    else:
        return None
    edits = list(_decoding(_IN_A_QUERY, raw.text))
    if raw.text.upper().startswith("%3F"):  # The query was encoded along with its own mark.
        edits.insert(0, Edit(Span(0, len("%3F")), ""))
    fix = remedy(msg("Decode its delimiters"), raw, edits)
    message = message.fill(text=excerpt(part.received.text))
    return Hit(title, message, raw, spans_of(edits), fix, severity)


ENCODED_URL = Rule(
    "encoded-url",
    Severity.ERROR,
    "A whole URL or path that was encoded as one value, where a URL is due: in `Location`, an "
    "`href` or a request. By itself or in a parameter it is fine.",
    msg("Encode the values in a URL, never the URL as a whole."),
    "Location: https%3A%2F%2Fnews.example%2Fcharts",
    check_whole=_check_url,
    explains=("path",),
)
ENCODED_DELIMITER = Rule(
    "encoded-delimiter",
    Severity.WARNING,
    "`%3F`, `%23`, `%26` or `%3D` where a query, a fragment, a parameter or a value was meant to "
    "start. `/wiki/C%23`, a question and a whole URL in a segment are fine.",
    msg("Pass the path, the query and the fragment to a client separately."),
    "https://shop.example/search%3Fq=tea",
    _check_query,
    _check_paths,
    explains=("syntax",),
)

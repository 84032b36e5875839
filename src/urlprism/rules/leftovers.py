"""What a language prints for a missing value or an object, where the data was meant to be."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from urlprism.base.messages import Message, msg, sentences
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.rules import words
from urlprism.rules.rule import Hit, Rule, Severity, excerpt
from urlprism.rules.subject import Subject, Value
from urlprism.url.part import Role
from urlprism.url.split import split


class _Leftover(NamedTuple):
    pattern: re.Pattern[str]
    cause: Message
    meant_in: tuple[Role, ...]  # Where it may be data too.


def _leftover(pattern: str, cause: Message, meant_in: tuple[Role, ...] = ()) -> _Leftover:
    return _Leftover(lazy_pattern(pattern, re.VERBOSE), cause, meant_in)


_SPACE = "[ +]"  # A form's encoder may have been used for a path.
_NO_VALUE = "(?:undefined|NaN)"
_AT_MOST_AN_ENDING = rf"(?=(?:\.(?:json|{words.ENDS_A_DOWNLOAD}))?\Z)"
_LEFTOVERS = (
    _leftover(
        rf"""
          \A {_NO_VALUE} (?: [,x_ -] {_NO_VALUE} )*+ {_AT_MOST_AN_ENDING}
        | \A undefined (?=/) | (?<=[0-9]) undefined \Z        # joined to a path, or to a base
        | (?<=\ABearer[ ]) undefined \Z
        | \A Invalid {_SPACE} [Dd]ate \Z
        """,
        msg("JavaScript writes this for a missing value or a failed conversion."),
    ),
    _leftover(
        rf"\A (?: null | None | nil | \(null\) ) {_AT_MOST_AN_ENDING}",
        msg("Many languages write this for a missing value."),
        meant_in=(Role.PARAM, Role.COOKIE),
    ),
    _leftover(
        rf"\[ object {_SPACE} [A-Z]\w{{1,40}}+ \]",
        msg("JavaScript writes this for an object that is used as a string."),
    ),
    _leftover(
        r"(?<![^ :=/]) b' [^']++ ' \Z", msg("Python writes this for bytes that weren't decoded.")
    ),
    _leftover(
        rf"< [\w. +]{{1,120}}? {_SPACE} at {_SPACE} 0x[0-9A-Fa-f]{{6,16}}+ >",
        msg("Python writes this for an object that is used as a string."),
    ),
    _leftover(
        r"""
        (?: (?<![\w.]) (?: [a-z]\w{0,40}+ \. ){1,12}+ [A-Z][\w$]{0,80}+     # com.example.User
          | \[ (?: [BCDFIJSZ] | L [\w.$]{1,200}+ ; ) )                      # an array
        @ [0-9a-f]{5,8}+ (?![\w.-])
        """,
        msg("Java writes this for an object or an array that has no toString of its own."),
    ),
    _leftover(
        r"\A (?: Optional (?: \(.+\) | \[.+\] | \.empty ) | Some \(.+\) ) \Z",
        msg("Swift, Java and Scala write this for an optional value that wasn't unwrapped."),
    ),
    _leftover(
        r"\A System \. [\w.+]++ (?: \[\] \Z | `[0-9] \[ )",
        msg(".NET writes this for an array or a collection that is used as a string."),
    ),
    _leftover(
        rf"Instance {_SPACE} of {_SPACE} ' [\w<>]{{1,80}}+ '",
        msg("Dart writes this for an object that is used as a string."),
    ),
    _leftover(
        r"\#< [A-Z][\w:]{0,80}? :0x[0-9a-f]{8,16}+",
        msg("Ruby writes this for an object that is used as a string."),
    ),
    _leftover(rf"<nil> | <no {_SPACE} value>", msg("Go writes this for a missing value.")),
    _leftover(
        r"%! [A-Za-z]?+ \( (?: MISSING | NOVERB | EXTRA | [a-z0-9]{1,12}+= )",
        msg("Go writes this where a URL was used as a format, or an argument didn't fit."),
    ),
    _leftover(
        r"\A Array \Z",
        msg("PHP writes this for an array that is used as a string."),
        meant_in=(Role.PARAM, Role.SEGMENT),
    ),
)
_ANY = lazy_pattern("|".join(each.pattern.pattern for each in _LEFTOVERS), re.VERBOSE)
# Each that need not start its value has one of these, which are far quicker to seek.
_SIGN_FURTHER_IN = lazy_pattern(r"undefined|\[|<|'|@|!")
_IN_AN_AUTHORITY = lazy_pattern(
    r"undefined(?=\Z|:)|\Aundefined\.|(?<=:)NaN\Z|\A(?:null|None)(?=\Z|:)"
)
_HOLD_DATA = (Role.SEGMENT, Role.PARAM, Role.NAME, Role.COOKIE, Role.USER, Role.PASSWORD)
_START_OF_A_PATH = 200


def _is_looked_up(value: Value) -> bool:
    """People search for these very words, and manuals have pages about them."""
    folders = value.path[:_START_OF_A_PATH].split("/")
    if value.part.role is Role.SEGMENT:
        return any(map(words.HAS_PAGES_ABOUT_WORDS.search, folders))
    query = value.url and value.url.child(Role.QUERY)
    is_all_that_is_asked = query is not None and len(query.parts) == 1
    names = [value.part.handle, *(folders[-1:] if is_all_that_is_asked else ())]
    return any(map(words.HOLDS_A_SEARCH.search, names))


def _hit(title: Message, reading: Message, cause: Message, text: LinkedText, span: Span) -> Hit:
    message = sentences(cause, reading.fill(text=excerpt(text.text, span.start)))
    return Hit(title, message, text, [span])


def _check_value(value: Value) -> Hit | None:
    part = value.part
    # Its own parts are looked at too.
    look = _ANY.search if not part.parts and _SIGN_FURTHER_IN.search(part.plain) else _ANY.match
    if part.role not in _HOLD_DATA or not look(part.plain) or value.path == "/dev/null":
        return None
    leftover, found = next(
        (each, found) for each in _LEFTOVERS if (found := each.pattern.search(part.plain))
    )
    is_doubtful = part.role in leftover.meant_in or _is_looked_up(value)
    hit = _hit(
        msg("{value} holds a program's leftover", value=value.name),
        value.for_reader(
            server=msg("The server will read “{text}”."),
            receiver=msg("The receiver will read “{text}”."),
        ),
        leftover.cause,
        part.value,
        Span(*found.span()),
    )
    return replace(hit, severity=Severity.NOTE) if is_doubtful else hit


def _check_authority(subject: Subject) -> Iterator[Hit]:
    for url, text in subject.urls():
        if not words.LEFTOVER.search(text.text.partition("?")[0]) or not url.child(Role.HOST):
            continue
        parts = split(text.text)
        assert parts.host is not None
        address = text.slice(Span(parts.host.start, parts.path.start))
        if found := _IN_AN_AUTHORITY.search(address.text):
            yield _hit(
                msg("The host or port is a program's leftover"),
                msg("The client will try to reach “{text}”."),
                msg("A program writes this for a setting that is missing."),
                address,
                Span(*found.span()),
            )


LEFTOVER_VALUE = Rule(
    "leftover-value",
    Severity.WARNING,
    "`undefined`, `NaN`, `[object Object]`, Python's `b'…'`, Java's default `toString` and their "
    "kin in other languages. Only a note in a search or a manual's path, and for a parameter "
    "that is `null`.",
    msg("The data never reached the URL. Look at the value where the URL is put together."),
    "https://app.example/user/undefined/avatar",
    _check_value,
    _check_authority,
    explains=("raw", "bytes", "unfilled-placeholder"),
)

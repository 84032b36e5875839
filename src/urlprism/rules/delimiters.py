"""Delimiters that were meant as data, and were put into a URL as they are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, takewhile

from urlprism.base.messages import Message, Text, all_of, msg, sentences, shortened
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, LinkedText, Span, smallest_edit
from urlprism.base.work import with_checkpoints
from urlprism.codec.encoder import escaped
from urlprism.rules import words
from urlprism.rules.rule import Hit, Remedy, Rule, Severity, excerpt, spans_of, write
from urlprism.rules.subject import Subject
from urlprism.url.logins import login_as_meant
from urlprism.url.part import Part, Role, Shape
from urlprism.url.query import Parameters
from urlprism.url.split import SCHEME

_INNER_URL = lazy_pattern(rf"(?:{SCHEME}:/)?/[^?]*+\?[^=]++=")
# An escaped #, & or +. But %26 before a parameter shows that the URL was encoded for its place.
_OWN_ESCAPES = lazy_pattern(r"(?!.*%26[\w.\[\]-]{1,64}+=).*%2[36Bb]")
_ROUTE_OR_TEXT_DIRECTIVE = "[/!]|:~:"
_MORE_PARAMETERS = lazy_pattern(rf"(?!{_ROUTE_OR_TEXT_DIRECTIVE})[^=&]*+&[\w.\[\]%-]++=")
_NUMBER_OR_COLOUR = lazy_pattern(r"[0-9]++|[0-9A-Fa-f]{3}|[0-9A-Fa-f]{6}|[0-9A-Fa-f]{8}")
_ONE_WORD = lazy_pattern(r"[^\W_]++")
# The two sides of the # in "C# tutorial".
_ENDS_IN_A_NOTE = lazy_pattern(r"(?:\A|\W)[a-g]\Z", re.IGNORECASE)
_ENDS_A_WORD = lazy_pattern(r"\Z|\+|%20| ")
_REST_OF_A_FILE_NAME = lazy_pattern(rf"[^/=?]*\.(?i:{words.ENDS_A_DOWNLOAD})")
_HAS_AN_ENDING = lazy_pattern(r"\.[A-Za-z][A-Za-z0-9]{1,4}\Z")
# R&D, AT&T, M&Ms.
_INITIALS = lazy_pattern(r"(?:\A|.* )[A-Z]{1,2}&[A-Z](?:s|'s)?(?: |\Z)", re.DOTALL)
_LONGEST_NAME, _MOST_LISTED = 24, 3


def escaping(pattern: str, text: LinkedText, within: Span) -> list[Edit]:
    found = with_checkpoints(re.compile(pattern).finditer(text.text, *within))
    return [Edit(Span(*match.span()), escaped(match[0])) for match in found]


def _hit(title: Message, message: Text, text: LinkedText, edits: list[Edit]) -> Hit:
    written = list(dict.fromkeys(new for _, new in edits))[:_MOST_LISTED]
    remedy = Remedy(write(all_of(written)), text, lambda: edits)
    return Hit(title, message, text, spans_of(edits), remedy)


def _name(param: Part) -> Text:
    return shortened(param.title, _LONGEST_NAME)


def _in_login(text: LinkedText) -> Hit | None:
    login = login_as_meant(text.text)
    edits = login and escaping("[/?#@]", text, Span(login.user.start, login.password.end))
    if not login or not edits:
        return None
    char = edits[0].span.of(text.text)
    if edits[0].span.start < login.user.end:
        title = msg("The {char} in the user name isn't encoded", char=char)
    else:
        title = msg("The {char} in the password isn't encoded", char=char)
    if char == "@":
        message = msg(
            "Parsers disagree on which @ ends the login, and some will find the wrong host."
        )
    else:
        user = excerpt(login.user.of(text.text))
        message = msg("It ends the authority, so “{user}” is read as the host.", user=user)
    return _hit(title, message, text, edits)


def _is_tag(text: str, name: str) -> bool:
    """Catch color=#fff and q=#python; leave q=#results alone."""
    if _NUMBER_OR_COLOUR.fullmatch(text):
        return True
    takes_tags = words.HOLDS_A_TAG.search(name) or words.HOLDS_PROSE.search(name)
    is_a_word = _ONE_WORD.fullmatch(text) and not words.NAMES_A_PLACE_ON_A_PAGE.search(text)
    return bool(takes_tags and is_a_word)


def _hash_in_value(url: Part, text: LinkedText) -> Hit | None:
    query, fragment = url.child(Role.QUERY), url.child(Role.FRAGMENT)
    if not (query and fragment and query.parts and query.parts[-1].has_value):
        return None
    last, after = query.parts[-1], fragment.raw.text
    first = after.partition("&")[0]
    starts_value = not last.plain and _is_tag(first, last.handle)
    is_sharp = _ENDS_IN_A_NOTE.search(last.plain[-2:]) and _ENDS_A_WORD.match(after)
    follows_space = last.plain.endswith(" ") and first[:1].isalnum()
    if not (starts_value or is_sharp or follows_space or _MORE_PARAMETERS.match(after)):
        return None
    start = len(text.text) - len(after) - 1
    return _hit(
        msg("The # in {value} starts the fragment", value=_name(last)),
        msg(
            "Nothing after it is sent, so the server will read “{text}”.",
            text=excerpt(last.plain, len(last.plain)),
        ),
        text,
        escaping("#", text, Span(start, start + 1 + len(first))),
    )


def _hash_in_file_name(url: Part, text: LinkedText) -> Hit | None:
    path, fragment = url.child(Role.PATH), url.child(Role.FRAGMENT)
    if not (path and fragment and _REST_OF_A_FILE_NAME.fullmatch(fragment.raw.text)):
        return None
    name = path.plain.rpartition("/")[2]
    if not name or _HAS_AN_ENDING.search(name) or url.child(Role.QUERY):
        return None  # A page may well take a file's name as its fragment.
    start = len(text.text) - len(fragment.raw.text) - 1
    hit = _hit(
        msg("The # in the file's name starts the fragment"),
        msg("Nothing after it is sent, so the client will ask for “{text}”.", text=excerpt(name)),
        text,
        escaping("#", text, Span(start, len(text.text))),
    )
    return replace(hit, severity=Severity.WARNING)


def _is_a_name(word: str) -> bool:
    return word.istitle() and not any(map(str.isdigit, word))


def _continues(param: Part, previous: Part, rest: Part) -> bool:
    """Tell the rest of a value, as in q=Salt&Stone, from a flag, as in q=salt&debug."""
    before, after = previous.plain or previous.handle, rest.handle
    if rest.has_value or not before.strip() or not after.strip():
        return False
    if before.endswith(" ") or " " in after or _INITIALS.match(f"{before[-3:]}&{after[:4]}"):
        return True
    if not after.isascii():  # Such a word goes on from another word, though not from a number.
        return not before.isascii() or before.isalpha()
    # Flags are spelled like the other names, so Action=List&Verbose has one.
    names_are_capitalised = param.handle[:1].isupper() and not words.HOLDS_PROSE.search(
        param.handle
    )
    return _is_a_name(before.rpartition(" ")[2]) and _is_a_name(after) and not names_are_capitalised


def _through(params: Sequence[Part]) -> Span:
    """Give the stretch of a query from one parameter's value to the end of another's."""
    first, last = params[0].raw.in_source, params[-1].raw.in_source
    return Span(first.start, last.end)


def _both_readings(param: Part, whole: str) -> Message:
    """Say what a server reads, and what one reads that takes its last parameter as written."""
    once = param.received.text
    differs_at = smallest_edit(once, whole).span.start
    return msg(
        "Most receivers will read “{once}”. One that takes the rest of the query as it is will "
        "read “{whole}”.",
        once=excerpt(once, differs_at),
        whole=excerpt(whole, differs_at),
    )


def _inner_url(text: LinkedText, params: Sequence[Part], index: int) -> Iterator[Hit]:
    """Give the URL all parameters that follow, but for those that the outer one needs."""
    param, rest = params[index], params[index + 1 :]
    if any(each.name == words.OAUTH_CLIENT for each in params):
        rest = list(takewhile(lambda each: not words.OF_AN_OAUTH_REQUEST.search(each.handle), rest))
    span, runs_to_the_end = _through([param, *rest]), index + len(rest) + 1 == len(params)
    readings = _both_readings(param, span.of(text.text)) if runs_to_the_end else None
    if stolen := [each.name for each in rest[:_MOST_LISTED] if each.name]:
        severity = Severity.WARNING
        cause = msg(
            "Its & ends {value}, so the outer URL gets {names}.",
            value=_name(param),
            names=all_of(stolen),
        )
    elif readings and _OWN_ESCAPES.match(param.raw.text):
        severity, cause = Severity.NOTE, msg("Its own escapes come off with the outer URL's.")
    else:
        return
    title = msg("The URL in {value} isn't encoded", value=_name(param))
    hit = _hit(title, sentences(cause, readings), text, escaping("[&%+]", text, span))
    # Where no parameter is lost, nothing says which reading was meant.
    yield replace(hit, severity=severity, remedy=hit.remedy if stolen else None)


def _worth_a_look(params: Sequence[Part]) -> Sequence[int]:
    """Pick, without building the others, those that have a ? or precede a name with no value."""
    if not isinstance(params, Parameters):
        return range(len(params))
    pairs = enumerate(pairwise([*params.written, "="]))
    return [index for index, (piece, following) in pairs if "?" in piece or "=" not in following]


def _in_query(query: Part) -> Iterator[Hit]:
    params = query.parts
    for index in with_checkpoints(_worth_a_look(params)):
        param = params[index]
        text, end = param.raw.source, index + 1
        if text is None or not param.has_value:
            continue
        if _INNER_URL.match(param.raw.text):
            yield from _inner_url(text, params, index)
            return
        while end < len(params) and _continues(param, params[end - 1], params[end]):
            end += 1
        if end > index + 1 and param.plain:
            yield _hit(
                msg("The & in {value} ends the value", value=_name(param)),
                msg(
                    "The receiver will read “{text}”, and the rest as another parameter.",
                    text=excerpt(param.plain, len(param.plain)),
                ),
                text,
                escaping("&", text, _through(params[index:end])),
            )


def _check(subject: Subject) -> Iterator[Hit]:
    for url, text in subject.urls():
        in_login = _in_login(text) if "@" in text.text else None
        if found := in_login or _hash_in_value(url, text) or _hash_in_file_name(url, text):
            yield found
    for query in subject.containers(Shape.QUERY):
        if not query.is_escaped:
            yield from _in_query(query)


UNENCODED_DELIMITER = Rule(
    "unencoded-delimiter",
    Severity.ERROR,
    "A raw `#` or `&` in a value, a raw `#` in a file's name, a raw `#`, `?`, `/` or `@` in a "
    "connection string's password, and an inner URL that wasn't encoded.",
    msg("Encode each value by itself before joining them."),
    "https://music.example/search?q=Salt%20&%20Stone&page=1",
    check_whole=_check,
    family="syntax",
)

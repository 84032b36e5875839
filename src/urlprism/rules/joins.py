"""A base and a path that were joined as strings."""

import re
from collections.abc import Iterator
from dataclasses import replace

from urlprism.base.messages import Message, msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, LinkedText, Span
from urlprism.rules.rule import Hit, Rule, Severity, excerpt, remedy, spans_of
from urlprism.rules.subject import Subject, scheme_of
from urlprism.url.split import split

_SLASHES = lazy_pattern(r"(?<![:/])(?<!%3[Aa])//++")  # But not those of a URL in the path.
# Browsers drop the second colon, as that of an empty port.
_TWO_SCHEMES = lazy_pattern(
    r"(?i)[a-z]++://(?=(?:https?|wss?|ftp|file)(?::/|//))|mailto:(?=mailto:)"
)
_HOST_THEN_A_SCHEME = lazy_pattern(r"(?i)https?://[\w.:-]{1,260}?(?=https?:?//)")
# Proxies and path.join merge the inner URL's slashes.
_URL_IN_A_PATH = lazy_pattern(
    r"""
    https?:// (?P<base> [^/?\#]++ / (?P<folders> [^:?\#]{0,200}? ) )
    (?P<scheme> https?: ) //?+
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RESOLVE = msg("Resolve the path against the base with a URL library.")


def _check_slashes(subject: Subject) -> Iterator[Hit]:
    text = subject.text
    if text.text.count("//") == text.text.count("://") and "///" not in text.text:
        return
    if not subject.is_sent_as_written or scheme_of(subject.root) not in ("", "http", "https"):
        return
    found = split(text.text)
    # A request line has no host, so there //api/items is all path.
    path = Span(0, found.path.end) if subject.item.is_request and not found.scheme else found.path
    runs = _SLASHES.finditer(text.text, *path) if subject.kind.is_reference else ()
    if edits := [Edit(Span(*run.span()), "/") for run in runs]:
        yield Hit(
            msg("The path has a doubled slash"),
            msg(
                "nginx and Apache merge slashes, but many routers will look for “{text}”.",
                text=excerpt(path.of(text.text), edits[0].span.start - path.start),
            ),
            text,
            spans_of(edits),
            remedy(msg("Write one slash"), text, edits),
        )


def _surplus(title: Message, message: Message, text: LinkedText, end: int) -> Hit:
    """Report a start that the whole URL after it has no need of."""
    edits = [Edit(Span(0, end), "")]
    if scheme := re.compile(r"[A-Za-z]++(:?//?+)").match(text.text, end):
        edits.append(Edit(Span(*scheme.span(1)), "://"))
    title_of_fix = msg("Remove {text}", text=excerpt(text.text[:end]))
    return Hit(
        title, message, text, [Span(0, edits[-1].span.end)], remedy(title_of_fix, text, edits)
    )


def _second_start(text: LinkedText) -> Hit | None:
    url, appended = text.text, msg("A whole URL was appended to a base")
    doubled = _TWO_SCHEMES.match(url)
    if start := doubled or _HOST_THEN_A_SCHEME.match(url):
        found = split(url)
        host = found.host and Span(found.host.start, found.path.start)
        message = (
            msg("“{text}” will be read as the host.")
            if host
            else msg("The mail will go to “{text}”.")
        )
        title = msg("The scheme is doubled") if doubled else appended
        return _surplus(
            title, message.fill(text=excerpt((host or found.path).of(url))), text, start.end()
        )
    inner = _URL_IN_A_PATH.match(url)
    if not inner:
        return None
    asked = excerpt(split(url).path.of(url))
    if url.startswith(inner["base"].rstrip("/"), inner.end()):
        message = msg("The server will look for the path “{text}”.", text=asked)
        return _surplus(appended, message, text, inner.start("scheme"))
    if inner["folders"]:
        return None  # Archives and image services take a URL after their own options.
    message = msg("The path is “{text}”, which only a proxy expects.", text=asked)
    hit = _surplus(msg("The path is a whole URL"), message, text, inner.start("scheme"))
    return replace(hit, severity=Severity.NOTE)


def _check_schemes(subject: Subject) -> Iterator[Hit]:
    return filter(None, (_second_start(text) for _, text in subject.urls()))


DOUBLED_SCHEME = Rule(
    "doubled-scheme",
    Severity.ERROR,
    "A scheme or a base that was put before a URL that already had one. Another site's URL in "
    "the path is a note at most.",
    _RESOLVE,
    "https://https://shop.example/cart",
    check_whole=_check_schemes,
    explains=("doubled-slash",),
)
DOUBLED_SLASH = Rule(
    "doubled-slash",
    Severity.NOTE,
    "An empty segment in a path, as a base that ends in `/` leaves before a path that starts so.",
    _RESOLVE,
    "https://svc.example//api/items",
    check_whole=_check_slashes,
)

"""Finds the URL in what people paste. The result stays linked to the paste."""

import html
import re
from collections.abc import Callable
from typing import NamedTuple

from urlprism.codec.surrogates import exact_text
from urlprism.patterns import lazy_pattern
from urlprism.spans import Edit, LinkedText, Span, write_back_as
from urlprism.url import json_text
from urlprism.url.curl import url_in_curl
from urlprism.url.kinds import Kind, kind_of

_SCHEME = r"[A-Za-z][A-Za-z0-9+.-]{0,31}+"
_MAY_BE_WRAPPED = lazy_pattern(r"[\s\\\"]|=3D|\A[<(\['`“‘«!]")
_STARTS_AS_URL = lazy_pattern(rf"{_SCHEME}:(?://|\\/\\/)|(?:mailto|urn|data):\S|\\?/\S|www\.")
_METHOD = "(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|TRACE|CONNECT|PROPFIND)"
_REQUEST = lazy_pattern(
    rf"(?:> )?{_METHOD} +((?:/|https?://)[^\r\n]*?)(?: HTTP/[0-9.]+)?(?=[\r\n]|\Z)"
)
_LOGGED = lazy_pattern(rf'"{_METHOD} ((?:/|https?://)(?:[^"\\\n]|\\.)*?)(?: HTTP/[0-9.]+)?"')
_LOG_ESCAPE = lazy_pattern(r'(?:\\x[0-9A-Fa-f]{2})++|\\["\\]')
_MARKDOWN = lazy_pattern(
    r"\]\((?:<([^<>\n]++)>|((?:[^\s()\\]++|\\.|\([^\s()]*+\))++))(?: ++\"[^\"\n]*+\")?\)"
)
_MARKDOWN_ESCAPE = lazy_pattern(r"\\(?=[!-/:-@\[-`{-~])")
_ATTRIBUTE = lazy_pattern(r"(?i)(?:\A|\s)(?:href|src|action)=(?:\"([^\"]++)\"|'([^']++)')")
_ENTITY = lazy_pattern(r"&(?:#[0-9]{1,7}|#[xX][0-9A-Fa-f]{1,6}|amp|quot|apos|lt|gt);")
_ENCLOSED = lazy_pattern(
    r"(?s)(?:\"([^\"]*+)\"|'(.*)'|<(?:URL:)?([^<>]*+)>|`([^`]*+)`|\((\S*)\)|“(.*)”|‘(.*)’|«(.*)»)"
    r"[,;.]?"
)
_JSON_STRING = lazy_pattern(json_text.STRING)
_NOT_A_JSON_ESCAPE = lazy_pattern(r"\\(?!u[0-9A-Fa-f]{4}|/)")
_QUOTED_PRINTABLE = lazy_pattern(r"=\r?\n|(?:=[0-9A-F]{2})++")
_NOT_QUOTED_PRINTABLE = lazy_pattern(r"=(?!\r?\n|[0-9A-F]{2})")
_EQUALS_THEN_VALUE = lazy_pattern(r"=3D(?![&+#-]|%20|\Z)")
_LINE_BREAK = lazy_pattern(r"(?<![ \t])[ \t]*+\r?\n[ \t]*+(?:>+ )?")
_NEW_URL = lazy_pattern(rf"(?<![=\s])\s++{_SCHEME}://")
_IN_PROSE = lazy_pattern(rf"(?<=[\s\"'<(\[`“]){_SCHEME}://(?:[^\s<>\"`()”]++|\([^\s<>\"()]*+\))++")


class Unwrapped(NamedTuple):
    text: LinkedText
    # What came off, outermost first, each as a phrase such as "a curl command".
    steps: tuple[str, ...] = ()


def unwrap(source: LinkedText) -> Unwrapped:
    if not _MAY_BE_WRAPPED.search(source.text):
        return Unwrapped(source)
    text, steps = source, []
    remaining = dict(_WRAPPINGS)
    while step := next(((n, t) for n, take in remaining.items() if (t := take(text))), None):
        name, text = step
        steps.append(name)
        del remaining[name]
    return Unwrapped(source) if kind_of(text.text) is Kind.TEXT else Unwrapped(text, tuple(steps))


def _is_bare(text: LinkedText) -> bool:
    """Keep from looking for a URL inside what already is one."""
    return _STARTS_AS_URL.match(text.text) is not None


def _group(text: LinkedText, match: re.Match[str] | None) -> LinkedText | None:
    return text.slice(Span(*match.span(match.lastindex or 0))) if match else None


def _edits(
    pattern: re.Pattern[str], text: LinkedText, read: Callable[[str], str] = lambda found: ""
) -> list[Edit]:
    return [Edit(Span(*match.span()), read(match[0])) for match in pattern.finditer(text.text)]


def _trimmed(text: LinkedText) -> LinkedText | None:
    start = len(text.text) - len(text.text.lstrip(" \t\r\n"))
    span = Span(start, max(start, len(text.text.rstrip(" \t\r\n"))))
    return None if span == text.whole else text.slice(span)


def _logged(text: LinkedText) -> LinkedText | None:
    def read(escape: str) -> str:
        return (
            escape[1] if len(escape) == 2 else exact_text(bytes.fromhex(escape.replace("\\x", "")))
        )

    target = None if _is_bare(text) else _group(text, _LOGGED.search(text.text))
    return target and target.edited(_edits(_LOG_ESCAPE, target, read))


def _markdown(text: LinkedText) -> LinkedText | None:
    link = None if _is_bare(text) else _group(text, _MARKDOWN.search(text.text))
    if link is None or not _is_bare(link) or _is_query(text):
        return None
    return link.edited(_edits(_MARKDOWN_ESCAPE, link))


def _attribute(text: LinkedText) -> LinkedText | None:
    is_markup = text.text.startswith(("href=", "src=")) or kind_of(text.text) is Kind.TEXT
    value = _group(text, _ATTRIBUTE.search(text.text)) if is_markup else None
    escaping = write_back_as(html.escape)
    return value and value.edited(_edits(_ENTITY, value, html.unescape), escaping)


def _is_query(text: LinkedText) -> bool:
    return kind_of(text.text) is Kind.QUERY


def _json_string(text: LinkedText) -> LinkedText | None:
    """Take a string, or the one URL in a document or a line of one."""
    if not text.text.startswith(('"', "{", "[")) or not (":" in text.text or "\\" in text.text):
        return None
    strings = [Span(*match.span()) for match in _JSON_STRING.finditer(text.text)]
    if len(strings) == 1 and "\\" not in text.text:
        return None
    urls = [span for span in strings if _STARTS_AS_URL.match(text.text, span.start + 1)]
    if len(urls) != 1 or not json_text.is_json(urls[0].of(text.text)):
        return None
    return json_text.unescaped(text.slice(Span(urls[0].start + 1, urls[0].end - 1)))


def _json_escapes(text: LinkedText) -> LinkedText | None:
    url = text.text
    if "\\" not in url or not _is_bare(text) or _NOT_A_JSON_ESCAPE.search(url):
        return None
    # An encoder escapes every slash or none; a single \/ is a backslash in the URL.
    return json_text.unescaped(text) if url.count("\\/") in (0, url.count("/")) else None


def _enclosed(text: LinkedText) -> LinkedText | None:
    inside = _group(text, _ENCLOSED.fullmatch(text.text))
    is_url = inside and (_is_bare(inside) or (_is_query(inside) and " " not in inside.text))
    return inside if is_url else None


def _quoted_printable(text: LinkedText) -> LinkedText | None:
    url = text.text
    if "=" not in url or "://" not in url or _NOT_QUOTED_PRINTABLE.search(url):
        return None
    has_soft_break = "=\n" in url or "=\r\n" in url
    # A value may well start with 3D, so one sign alone proves nothing.
    signs = len(_EQUALS_THEN_VALUE.findall(url)) + has_soft_break
    if signs < 2 and not (has_soft_break and ("?" not in url or "=3D" in url)):
        return None

    def read(code: str) -> str:
        return exact_text(bytes.fromhex(code.replace("=", "")))

    escaping = write_back_as(lambda new: new.replace("=", "=3D"))
    return text.edited(_edits(_QUOTED_PRINTABLE, text, read), escaping)


def _wrapped_lines(text: LinkedText) -> LinkedText | None:
    if "\n" not in text.text or not _is_bare(text) or _NEW_URL.search(text.text):
        return None
    joined = text.edited(_edits(_LINE_BREAK, text))
    return None if " " in joined.text or "\n\n" in text.text else joined


def _in_prose(text: LinkedText) -> LinkedText | None:
    if "://" not in text.text or kind_of(text.text) is not Kind.TEXT or _is_bare(text):
        return None
    match = None if json_text.is_json(text.text) else _IN_PROSE.search(text.text)
    if match is None:
        return None
    return text.slice(Span(match.start(), match.start() + len(match[0].rstrip(".,;:!?']"))))


_WRAPPINGS: dict[str, Callable[[LinkedText], LinkedText | None]] = {
    "surrounding space": _trimmed,
    "a curl command": url_in_curl,
    "an HTTP request": lambda text: _group(text, _REQUEST.match(text.text)),
    "a log line": _logged,
    "quoted-printable mail": _quoted_printable,
    "a JSON string": _json_string,
    "a Markdown link": _markdown,
    "an HTML attribute": _attribute,
    "quotes or brackets": _enclosed,
    "wrapped lines": _wrapped_lines,
    "JSON escapes": _json_escapes,
    "surrounding text": _in_prose,
}

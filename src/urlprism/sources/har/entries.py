"""Walks a HAR's entries one at a time, and picks from each what every exporter agrees on.

Exporters disagree on whether `queryString` is decoded, so only `request.url` is used.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from urlprism.base.messages import MessageError, msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Span
from urlprism.sources.har.json_reader import BadJsonError, JsonReader

Pairs = list[tuple[str, str]]
# An exporter's own fields start with _, and come first where the keys are sorted.
_FIELD_OF_A_LOG = r"version|creator|browser|pages|entries|comment|_\w++"
STARTS_AS_HAR = lazy_pattern(rf'\ufeff?\s*+\{{\s*+"log"\s*+:\s*+\{{\s*+"(?:{_FIELD_OF_A_LOG})"')


class DamagedRecordingError(MessageError, OSError):
    """The entries before the damage have been given."""


class HarEntry(NamedTuple):
    span: Span
    started: str
    method: str
    url: str
    version: str
    headers: Pairs
    cookies: Pairs
    body_type: str
    body: str
    fields: Pairs  # Some exporters give only these, decoded, in place of a form's text.
    status: int
    status_text: str
    response_headers: Pairs
    redirect: str
    response_body: str


def header(headers: Pairs, name: str) -> str:
    return next((value for each, value in headers if each.lower() == name), "")


def entries_in(reader: JsonReader) -> Iterator[HarEntry]:
    """Only one entry is held at a time. What follows the HAR's closing brace is ignored."""
    if not reader.peek():
        raise DamagedRecordingError(msg("the recording is empty"))
    try:
        with _at_member(reader, "log"), _at_member(reader, "entries"):
            _expect(reader, "[")
            for start in reader.elements():
                entry = reader.value()
                yield _entry(entry, Span(start, reader.offset))
    except BadJsonError as error:
        words = msg("the recording isn't valid JSON at line {line}, column {column}")
        if error.is_cut_off:
            words = msg("the recording is cut off at line {line}, column {column}")
        line, column = map(str, error.place)
        raise DamagedRecordingError(words.fill(line=line, column=column)) from None


@contextmanager
def _at_member(reader: JsonReader, name: str) -> Iterator[None]:
    """Go to the value of a member of the next object, and afterwards to that object's end."""
    _expect(reader, "{")
    members = reader.members()
    for each in members:
        if each == name:
            break
        reader.value()
    else:
        raise _no_har()
    yield
    for _ in members:
        reader.value()


def _expect(reader: JsonReader, opener: str) -> None:
    is_other_value = reader.peek() not in (opener, "")
    if is_other_value:
        raise _no_har()


def _no_har() -> DamagedRecordingError:
    return DamagedRecordingError(msg("this is no HAR: it has no list of log.entries"))


def _object(holder: object, name: str) -> dict[str, Any]:
    value = holder.get(name) if isinstance(holder, dict) else None
    return value if isinstance(value, dict) else {}


def _string(holder: object, name: str) -> str:
    value = holder.get(name) if isinstance(holder, dict) else None
    return value if isinstance(value, str) else ""


def _pairs(holder: dict[str, Any], name: str) -> Pairs:
    listed = holder.get(name)
    pairs = listed if isinstance(listed, list) else ()
    return [(key, _string(each, "value")) for each in pairs if (key := _string(each, "name"))]


def _entry(entry: object, span: Span) -> HarEntry:
    """Exporters leave fields out or write null, so anything of the wrong type counts as absent."""
    request, response = _object(entry, "request"), _object(entry, "response")
    posted, headers = _object(request, "postData"), _pairs(request, "headers")
    status = str(response.get("status")).removesuffix(".0")
    return HarEntry(
        span=span,
        started=_string(entry, "startedDateTime"),
        method=_string(request, "method").upper(),
        url=_string(request, "url"),
        version=_string(request, "httpVersion"),
        headers=headers,
        cookies=_pairs(request, "cookies"),
        body_type=header(headers, "content-type") or _string(posted, "mimeType"),
        body=_string(posted, "text"),
        fields=_pairs(posted, "params"),
        status=int(status) if status.isdecimal() and len(status) == 3 else 0,
        status_text=_string(response, "statusText"),
        response_headers=_pairs(response, "headers"),
        redirect=_string(response, "redirectURL"),
        response_body=_string(_object(response, "content"), "text"),
    )

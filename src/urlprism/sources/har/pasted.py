"""A pasted HAR, whose items are linked to the strings in its JSON."""

import json.scanner
from collections.abc import Iterator
from json import JSONDecoder
from typing import Any

from urlprism.base.messages import msg, noun
from urlprism.base.spans import LinkedText, Span
from urlprism.sources.exchange import Exchange
from urlprism.sources.har.entries import (
    STARTS_AS_HAR,
    DamagedRecordingError,
    HarEntry,
    entries_in,
    header,
)
from urlprism.sources.har.json_reader import JsonReader
from urlprism.sources.http.bodies import in_body
from urlprism.sources.http.exchanges import in_request, in_response
from urlprism.sources.http.headers import in_header
from urlprism.sources.item import Found, unread, url_item
from urlprism.sources.source import Ignored, Passage, PastedLine
from urlprism.url import json_text

HAR = noun("a HAR recording")


class _Placed(str):
    """A string of the JSON that knows where it stood."""

    span: Span


def _placing_decoder() -> JSONDecoder:
    decoder: Any = JSONDecoder(strict=False)
    parse_string = decoder.parse_string

    def placed(text: str, start: int, strict: bool) -> tuple[str, int]:
        value, end = parse_string(text, start, strict)
        string = _Placed(value)
        string.span = Span(start, end - 1)
        return string, end

    decoder.parse_string = placed
    decoder.scan_once = json.scanner.py_make_scanner(decoder)  # type: ignore[attr-defined]
    return decoder  # type: ignore[no-any-return]


def read(line: PastedLine) -> Passage | None:
    paste, start = line.paste, line.span.start
    if not STARTS_AS_HAR.match(paste.text, start):
        return None
    found: list[Found] = []
    started: list[tuple[str, Exchange]] = []
    end = start
    try:
        for entry in entries_in(JsonReader(paste.text, _placing_decoder(), start)):
            exchange = Exchange(entry.method, status=entry.status, span=paste.to_input(entry.span))
            found += [in_request(exchange, each) for each in _in_request(paste, entry)]
            found += [in_response(exchange, each) for each in _in_response(paste, entry)]
            started.append((str(entry.started), exchange))
            end = entry.span.end
    except DamagedRecordingError as error:
        found.append(unread(paste, error.message, Span(end, len(paste.text))))
    exchanges = [exchange for _, exchange in sorted(started, key=lambda each: each[0])]
    whole = Ignored(paste.to_input(Span(start, len(paste.text))))
    return Passage(HAR, len(paste.text), found, [whole], exchanges)


def _linked(paste: LinkedText, string: str) -> LinkedText:
    span = string.span if isinstance(string, _Placed) else Span(0, 0)
    return json_text.unescaped(paste.slice(span))


def _in_request(paste: LinkedText, entry: HarEntry) -> Iterator[Found]:
    if entry.url:
        yield url_item(_linked(paste, entry.url), is_request=True)
    for name, value in entry.headers:
        if not name.startswith(":"):
            yield from in_header(str(name), _linked(paste, value))
    if entry.body:
        yield from in_body(_linked(paste, entry.body), entry.body_type)
    elif entry.fields:
        why = msg("the recording has the body's fields only decoded")
        yield unread(_linked(paste, entry.fields[0][0]), why)


def _in_response(paste: LinkedText, entry: HarEntry) -> Iterator[Found]:
    headers = entry.response_headers
    implied = [] if header(headers, "location") else [("Location", entry.redirect)]
    for name, value in (*headers, *implied):
        yield from in_header(str(name), _linked(paste, value))
    if isinstance(body := entry.response_body, _Placed) and body:
        yield unread(paste, msg("a response's body isn't searched"), body.span)

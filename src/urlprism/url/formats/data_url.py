"""A data: URL, as the Fetch Standard's "data: URL processor" reads it."""

import binascii
import re
from collections.abc import Iterator
from dataclasses import replace

from urlprism.base.limits import MAX_NESTING
from urlprism.base.messages import MessageError, Text, msg, plural
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.codec.charsets import UTF8, Charset, charset_named
from urlprism.url.builder import Builder, Contents, Format, Held
from urlprism.url.components import fragment_part, scheme_part
from urlprism.url.formats.any_url import A_URL
from urlprism.url.packing import declared_text, without_whitespace
from urlprism.url.part import Part, Role, Shape
from urlprism.url.simple_url import URL_NOTE
from urlprism.url.split import split

_SCHEME = "data:"
_START = lazy_pattern(rf"{_SCHEME}\S", re.IGNORECASE)
_BASE64_MARK = lazy_pattern(r";[ ]*+base64[ ]*+\Z", re.IGNORECASE | re.ASCII)
_NOT_A_DIGIT = lazy_pattern("[^A-Za-z0-9+/]")
_PADDING = lazy_pattern(r"==?\Z")
# The MIME Sniffing Standard, section 4.4. The URL parser has by then escaped all that isn't ASCII.
_TOKEN = r"""[^ "(),/:;<=>?@\[\\\]{}]++"""
_ESSENCE = lazy_pattern(rf"[ ]*+{_TOKEN}/{_TOKEN}[ ]*+(?![^;])")
_PARAMETER = lazy_pattern(
    r"""
    ; [ ]*+ (?P<name> [^;=]*+ )
    (?: =" (?P<quoted> (?:[^"\\]|\\.)*+ ) [^;]*+ | = (?P<bare> [^;]*+ ) )?
    """,
    re.VERBOSE,
)


def _open(held: Held) -> Contents | None:
    text, builder = held.text, held.builder
    if text.text[: len(_SCHEME)].lower() != _SCHEME:
        return None
    found = split(text.text)
    parts = [
        *scheme_part(builder, text, found),
        *_own_parts(builder, text, Span(len(_SCHEME), found.path_and_query.end)),
        *fragment_part(builder, text, found),
    ]
    return Contents(Shape.URL, parts, URL_NOTE)


def _own_parts(builder: Builder, text: LinkedText, span: Span) -> Iterator[Part]:
    comma = text.text.find(",", *span)
    if comma < 0:
        yield builder.verbatim(Role.MEDIA_TYPE, text.slice(span), note=msg("a comma must follow"))
        return
    media_type, raw = text.slice(Span(span.start, comma)), text.slice(Span(comma + 1, span.end))
    is_named = _ESSENCE.match(media_type.text) is not None
    yield builder.verbatim(Role.MEDIA_TYPE, media_type, note="" if is_named else "text/plain")
    # A media type that doesn't parse loses its parameters too.
    has_parameters = is_named or media_type.text.lstrip(" ").startswith(";")
    label = _charset_label(media_type.text) if has_parameters else ""
    if _BASE64_MARK.search(media_type.text):
        yield _base64_data(builder, raw, _charset(label))
        return
    if not (charset := _charset(label)).is_utf8:
        builder = builder._replace(peeling=replace(builder.peeling, charset=charset))
    yield builder.value(Role.DATA, raw)


def _charset_label(media_type: str) -> str:
    parameters = _PARAMETER.finditer(media_type)
    labels = (p["quoted"] or p["bare"] for p in parameters if p["name"].lower() == "charset")
    return next(filter(None, labels), "")


def _charset(label: str) -> Charset:
    try:
        return charset_named(label) if label else UTF8
    except MessageError:
        return UTF8


def _base64_data(builder: Builder, raw: LinkedText, charset: Charset) -> Part:
    """Follow the Infra Standard's "forgiving-base64 decode"."""
    part = builder.leaf(Role.DATA, raw)
    packed = without_whitespace(part.received)
    digits = packed.text if len(packed.text) % 4 else _PADDING.sub("", packed.text)
    if fault := _fault_in(digits):
        return replace(part, note=fault)
    if not (data := binascii.a2b_base64(digits + "==")):
        return part
    if builder.level < MAX_NESTING and (text := declared_text(packed, data, charset)):
        payload = builder._replace(level=builder.level + 1).payload("base64", text)
        return replace(part, shape=Shape.OTHER, parts=[payload])
    size = plural("{count} byte, not text", "{count} bytes, not text", len(data))
    return replace(part, note=size)


def _fault_in(digits: str) -> Text | None:
    if bad := _NOT_A_DIGIT.search(digits):
        return msg("not valid base64: browsers refuse its “{character}”", character=bad[0])
    return msg("not valid base64: its last digit stands alone") if len(digits) % 4 == 1 else None


DATA_URL = Format(lambda text: _START.match(text), _open, container=A_URL)

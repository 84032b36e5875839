"""A JSON object or array (RFC 8259)."""

from collections.abc import Iterator, Sequence
from functools import partial

from urlprism.base.messages import msg, noun
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import with_checkpoints
from urlprism.url import json_text
from urlprism.url.builder import Builder, Contents, Format, Held
from urlprism.url.deferred import AllAtOnce
from urlprism.url.part import Part, Place, Role, Shape

_START = lazy_pattern(r"\s*+[{\[]")
_EMPTY = lazy_pattern(r"\s*+[{\[]\s*+[}\]]")
# In JSON that has no backslash. A name is matched only to be passed over.
_STRING_VALUE = lazy_pattern(r'"[^"]*+"\s*+:|"([^"]*+)"')


def _fits(text: str) -> bool:
    return _START.match(text) is not None and json_text.is_json(text)


def _open(held: Held) -> Contents:
    shape = Shape.OBJECT if held.text.text.lstrip().startswith("{") else Shape.ARRAY
    return Contents(shape, _parts(held.builder, held.text), msg("JSON"))


def _parts(builder: Builder, text: LinkedText) -> Sequence[Part]:
    """Defer the members where no string at any depth holds anything."""
    if "\\" not in text.text and not _EMPTY.match(text.text):
        strings = set(_STRING_VALUE.findall(text.text))
        if not any(map(builder.may_hold_parts, with_checkpoints(strings))):
            return AllAtOnce(Role.MEMBER, [text.text, *strings], partial(_members, builder, text))
    return list(_members(builder, text))


def _members(builder: Builder, text: LinkedText) -> Iterator[Part]:
    found = list(json_text.members(text.text))
    for index, member in enumerate(found):
        key = member.key and builder.verbatim(Role.NAME, _content(text, member.key))
        # A member goes with the comma before it, or else with the one after.
        if index:
            extent = Span(found[index - 1].value.end, member.value.end)
        else:
            extent = Span(member.start, found[1].start if len(found) > 1 else member.value.end)
        yield builder.unescaped(
            Role.MEMBER,
            _content(text, member.value),
            name=key.plain if key else f"[{index}]",
            key=key,
            extent=Place(text, extent),
        )


def _content(text: LinkedText, span: Span) -> LinkedText:
    if text.text[span.start] != '"':
        return text.slice(span)
    return json_text.unescaped(text.slice(Span(span.start + 1, span.end - 1)))


JSON_VALUE = Format(_fits, _open, container=noun("JSON"))

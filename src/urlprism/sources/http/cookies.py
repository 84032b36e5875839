"""Cookie and Set-Cookie (RFC 6265, section 4). A value owes no escapes, though many have them."""

from collections.abc import Iterator
from functools import partial

from urlprism.base.messages import msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import with_checkpoints
from urlprism.sources.http.fields import BETWEEN_SEMICOLONS, parameters_in, refusing
from urlprism.sources.item import Found, Item, ItemRole, url_item
from urlprism.url.builder import Builder
from urlprism.url.kinds import Kind
from urlprism.url.part import Part, Place, Role, Shape

# Some cookies hold fields of their own, as in prefs=lang=de&theme=dark. Padding starts no value.
_FIELDS = lazy_pattern(r"[\w.%\[\]-]++=[^=]")
_PAIRS = {mark: lazy_pattern(rf"[^\s{mark}]++(?:\s++[^\s{mark}]++)*+") for mark in ";&"}
_ENDS_THE_VALUE = msg("a {char} would end the cookie's value")
_NOT_IN_A_NAME = msg("a cookie's name can't hold ; = or a space")


def in_cookie(name: str, value: LinkedText) -> Iterator[Found]:
    # Only the server that set a cookie knows how it reads it, so no fix is safe.
    yield Item(ItemRole.COOKIE, name, value, Kind.TEXT, partial(_list, Role.ROOT), doubt_from=0)


def in_set_cookie(name: str, value: LinkedText) -> Iterator[Found]:
    end = len(value.text.partition(";")[0])
    if end:
        yield from in_cookie(name, _up_to(";", value.slice(Span(0, end))))
    attributes = value.slice(Span(end, len(value.text)))
    for attribute, path in parameters_in(attributes, BETWEEN_SEMICOLONS):
        if attribute.lower() == "path" and "%" in path.text:
            yield url_item(_up_to(";", path), attribute, doubt_from=0)


def _up_to(separator: str, text: LinkedText) -> LinkedText:
    return refusing(text, separator, _ENDS_THE_VALUE.fill(char=separator))


def _list(role: Role, builder: Builder, text: LinkedText) -> Part:
    separator = ";" if role is Role.ROOT else "&"
    spans = [Span(*pair.span()) for pair in _PAIRS[separator].finditer(text.text)]
    parts = []
    for index, span in with_checkpoints(enumerate(spans)):
        part = _cookie(
            builder, _up_to(separator, text.slice(span)), may_hold_fields=separator == ";"
        )
        # A cookie goes with the separator before it, or else with the one after.
        if index:
            part.extent = Place(text, Span(spans[index - 1].end, span.end))
        elif len(spans) > 1:
            part.extent = Place(text, Span(span.start, spans[1].start))
        parts.append(part)
    return builder.verbatim(role, text, shape=Shape.OTHER, parts=parts)


def _cookie(builder: Builder, pair: LinkedText, *, may_hold_fields: bool) -> Part:
    equals = pair.text.find("=")
    value = pair.slice(Span(equals + 1, len(pair.text)))
    if len(value.text) > 1 and value.text[0] == value.text[-1] == '"':
        value = value.slice(Span(1, len(value.text) - 1))
    if _FIELDS.match(value.text):
        # Not a form, since a + in it is no space.
        part = _list(Role.COOKIE, builder, value) if may_hold_fields else _leaf(builder, value)
    elif builder.value_syntax.container(value.text, ""):
        # JSON or a URL that stands there as it is. The escapes belong to its own parts.
        part = builder.unescaped(Role.COOKIE, value)
    else:
        part = builder.value(Role.COOKIE, value, owes_escapes=False)
    if equals >= 0:
        name = refusing(pair.slice(Span(0, equals)), "= \t", _NOT_IN_A_NAME)
        part.name, part.key = name.text, builder.verbatim(Role.NAME, name)
    return part


def _leaf(builder: Builder, value: LinkedText) -> Part:
    return builder.leaf(Role.COOKIE, value, owes_escapes=False)

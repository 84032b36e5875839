"""A URN (RFC 8141, section 2)."""

import re
from collections.abc import Iterator

from urlprism.base.messages import msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.url.builder import Builder, Contents, Format, Held
from urlprism.url.components import fragment_part, query_part, scheme_part
from urlprism.url.formats.any_url import A_URL
from urlprism.url.part import Part, Place, Role, Shape
from urlprism.url.simple_url import URL_NOTE
from urlprism.url.split import split

_START = lazy_pattern(r"urn:\S", re.IGNORECASE)
_AFTER_THE_SCHEME = lazy_pattern(
    r"""
    (?P<namespace> [^:?]* ) :?
    (?P<name> (?: (?!\?[+=]) . )*+ )
    (?: \?\+ (?P<r> (?: (?!\?=) . )*+ ) )?
    (?: \?= (?P<q> .* ) )?
    """,
    re.VERBOSE | re.DOTALL,
)
_VALID_NAMESPACE = lazy_pattern(r"[A-Za-z0-9][A-Za-z0-9-]{0,30}[A-Za-z0-9]")
_COMPONENTS = {
    "r": (Role.R_COMPONENT, msg("for the resolver")),
    "q": (Role.Q_COMPONENT, msg("for the resource")),
}


def _open(held: Held) -> Contents | None:
    text, builder = held.text, held.builder
    if text.text[:4].lower() != "urn:" or (found := split(text.text)).host:
        return None
    parts = [
        *scheme_part(builder, text, found),
        *_own_parts(builder, text, found.path_and_query),
        *fragment_part(builder, text, found, msg("f-component")),
    ]
    return Contents(Shape.URL, parts, URL_NOTE)


def _own_parts(builder: Builder, text: LinkedText, span: Span) -> Iterator[Part]:
    match = _AFTER_THE_SCHEME.match(text.text, *span)
    assert match is not None, "every group may be empty"
    namespace, name = (text.slice(Span(*match.span(group))) for group in ("namespace", "name"))
    is_valid = _VALID_NAMESPACE.fullmatch(namespace.text)
    note = "" if is_valid else msg("must be 2 to 32 letters, digits or hyphens")
    yield builder.verbatim(Role.NAMESPACE, namespace, note=note)
    yield builder.leaf(Role.NAME, name, note="" if name.text else msg("missing"))
    for group, (role, purpose) in _COMPONENTS.items():
        if match[group] is not None:
            found = Span(*match.span(group))
            extent = Place(text, Span(found.start - len("?+"), found.end))
            yield query_part(
                builder, role, text.slice(found), is_form=False, note=purpose, extent=extent
            )


URN = Format(lambda text: _START.match(text), _open, container=A_URL)

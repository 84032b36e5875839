"""Parameters in a path segment, as in /cars;colour=red (RFC 3986, section 3.3).

They are split before anything is decoded, so the path asks for them, and no catalogue lists them.
"""

from urlprism.base.messages import msg, noun
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText
from urlprism.codec.layers import Syntax
from urlprism.url.builder import Builder
from urlprism.url.lists import named_item, removable
from urlprism.url.part import Part, Place, Role, Shape
from urlprism.url.split import pieces

_NAME = r"[\w.%-]++"
# The ; of &amp; starts no parameter.
_MATRIX = lazy_pattern(rf"[^;&]*+(?:;{_NAME}(?=;))*+;{_NAME}=")
_DECODED_ONCE = Syntax(container=lambda text, written: noun("a list"))


def has_matrix(segment: str) -> bool:
    return ";" in segment and _MATRIX.match(segment) is not None


def matrix_segment(builder: Builder, raw: LinkedText, extent: Place) -> Part:
    first, *others = pieces(raw.text, ";")
    spans = [span for span in others if span.length]
    head = builder.value(Role.SEGMENT, raw.slice(first))
    parts = removable([head, *(named_item(builder, raw, s) for s in spans)], raw, [first, *spans])
    head.extent = None  # The first parameter would take its place.
    return Part(
        Role.SEGMENT,
        builder.peel(raw, _DECODED_ONCE),
        is_escaped=True,
        note=msg("matrix parameters"),
        shape=Shape.LIST,
        parts=parts,
        extent=extent,
    )

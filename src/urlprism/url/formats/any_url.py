"""A URL inside a value."""

import re
from functools import partial

from urlprism.base.messages import noun
from urlprism.base.patterns import lazy_pattern
from urlprism.codec.escapes import HEX
from urlprism.url.builder import Contents, Format, Held
from urlprism.url.components import url_parts
from urlprism.url.deferred import OfSimpleUrl
from urlprism.url.kinds import OPAQUE_SCHEMES
from urlprism.url.part import Shape
from urlprism.url.simple_url import URL_NOTE, is_simple_url
from urlprism.url.split import SCHEME

A_URL = noun("a URL")

_FIRST_PARAMETER = r"\?[^\s=&]+="
# The bar is higher than for the whole input, since most values are plain words.
_LOOKS_LIKE_A_URL = lazy_pattern(
    rf"""
      (?:{SCHEME}:){{1,2}}//                           # https://…, jdbc:mysql://…
    | (?i:{"|".join(OPAQUE_SCHEMES)}):\S               # mailto:pat
    | {SCHEME}:/?[\w./-]*+{_FIRST_PARAMETER}           # app:/done?id=
    | \.{{0,2}}/[^\s?%]*+(?:\?|%{HEX}{{2}}\S*\Z)       # /cart?, /caf%C3%A9
    | [\w.-]*+(?:/[^\s?]*+)?{_FIRST_PARAMETER}         # shop.example/cart?id=
    """,
    re.VERBOSE,
)


def _open(held: Held) -> Contents:
    text, build = held.text.text, partial(url_parts, held.builder, held.text)
    is_simple = is_simple_url(held.builder, text)
    return Contents(Shape.URL, OfSimpleUrl(text, build) if is_simple else build(), URL_NOTE)


ANY_URL = Format(lambda text: _LOOKS_LIKE_A_URL.match(text), _open, container=A_URL)

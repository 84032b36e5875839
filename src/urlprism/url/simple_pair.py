"""A parameter that one look can read, as most are: a plain name, and words or a simple URL."""

from urlprism.base.limits import MAX_NESTING
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText
from urlprism.codec.escapes import unescape_well_formed
from urlprism.codec.layers import Stack
from urlprism.codec.tolerant import DecodedText
from urlprism.url.builder import NUMBERS, Builder
from urlprism.url.deferred import OfSimpleUrl
from urlprism.url.part import Part, Role, Shape
from urlprism.url.plain_pair import PLAIN_NAME, PlainPair
from urlprism.url.simple_url import URL_NOTE, WEB_SCHEMES, is_simple_url

# Words, numbers, lists and paths: one layer at most, and nothing that could be a delimiter.
SIMPLE_PIECE = "[A-Za-z0-9._~,:/-]++|%20(?:%26)?|%2C|%2F|%3A|%7C"
# à to ÿ. Mojibake always has a capital or a sign too, as in "Ã " for à.
_ACCENTED_LETTER = "%C3%[AB][0-9A-F]"
_SIMPLE_PAIR = lazy_pattern(rf"{PLAIN_NAME}(?:=(?:{SIMPLE_PIECE}|{_ACCENTED_LETTER})*+)?")


def decode_simple(written: str) -> str:
    """Decode simple pieces, which need none of a decoder's checks."""
    return unescape_well_formed(written.encode()).decode() if "%" in written else written


def decoded_if_simple(builder: Builder, written: str) -> str | None:
    """Decode a pair that holds nothing, or only a URL whose segments hold nothing."""
    is_usual = builder.peeling.charset.is_utf8 and builder.level < MAX_NESTING
    if not (is_usual and _SIMPLE_PAIR.fullmatch(written)):
        return None
    pair = decode_simple(written)
    value = pair.partition("=")[2]
    if value.startswith(WEB_SCHEMES):
        return pair if is_simple_url(builder, value) else None
    return None if builder.may_hold_parts(value) else pair


def simple_pair(builder: Builder, name: str, raw: LinkedText, plain: str, *, is_form: bool) -> Part:
    """Give what `Builder.value` would for such a pair, whose value decodes to `plain`."""
    peeling = builder.peeling.of_a_form if is_form else builder.peeling
    layers = (raw, DecodedText(plain, raw, peeling.options(0))) if "%" in raw.text else (raw,)
    stack = Stack(layers, None, peeling, builder.value_syntax)
    pair = PlainPair(Role.PARAM, stack, is_escaped=True, name=name)
    if not plain.startswith(WEB_SCHEMES):
        return builder.opened_value(pair) if NUMBERS.fullmatch(plain) else pair
    url = pair.value
    pair.shape, pair.note = Shape.URL, URL_NOTE
    pair.parts = OfSimpleUrl(plain, lambda: builder.contents(url, name).parts)
    return pair

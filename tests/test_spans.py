from urllib.parse import quote, unquote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import broken_escapes, scalar_text
from urlprism.base.spans import Edit, LinkedText, Span
from urlprism.codec.encoder import encode_linked
from urlprism.codec.layers import peel
from urlprism.codec.modes import COMPONENT, FORM
from urlprism.codec.tolerant import DecodeOptions, decode_linked, decode_tolerant


def characters(text):
    return [Span(at, at + 1) for at in range(len(text.text))]


@given(scalar_text)
def test_each_character_maps_to_its_own_escapes_and_back(text):
    source = LinkedText(text)
    encoded = encode_linked(source, COMPONENT)
    for span in characters(source):
        image = source.project(span, encoded)
        assert unquote(image.of(encoded.text)) == span.of(text)
        assert encoded.project(Span(image.end - 1, image.end), source) == span


@given(broken_escapes, st.booleans(), st.booleans())
def test_decoded_characters_tile_their_source(text, plus, raw_bytes):
    reading = DecodeOptions(plus, raw_bytes)
    decoded = decode_linked(LinkedText(text), reading)
    origins = [decoded.to_input(span).of(text) for span in characters(decoded)]
    assert "".join(origins) == text
    assert [decode_tolerant(origin, reading) for origin in origins] == list(decoded.text)


@given(st.text("aé검😀 &", min_size=1), st.integers(1, 4))
def test_maps_compose_through_layers_and_across_branches(text, count):
    encoded = text
    for _ in range(count):
        encoded = quote(encoded)
    stack = peel(LinkedText(encoded))
    form = encode_linked(stack.layers[0], FORM)
    for span in characters(stack.innermost):
        image = stack.innermost.project(span, form).of(form.text)
        for _ in range(count + 1):
            image = unquote(image)
        assert image == span.of(text)


@pytest.mark.parametrize("padding", range(13))
def test_long_text_maps_across_block_boundaries(padding):
    text = "x" * padding + "😀é" * 300
    decoded = decode_linked(LinkedText(quote(text)))
    encoded = encode_linked(decoded, COMPONENT)
    for span in characters(decoded):
        assert decoded.to_input(span).of(quote(text)) == quote(span.of(text))
        assert decoded.project(span, encoded) == decoded.to_input(span)
    assert len(list(decoded.map.changes(decoded.whole))) == 600


def test_a_slice_holds_only_its_own_characters():
    source = LinkedText("abcdef")
    middle = source.slice(Span(2, 4))
    assert source.project(Span(0, 3), middle) == Span(0, 1)
    assert source.project(Span(4, 6), middle) is None
    assert source.project(Span(0, 1), LinkedText("abcdef")) is None


def test_deleted_text_joins_neither_neighbour():
    source = LinkedText("ab--cd")
    edited = source.edited([Edit(Span(2, 4), "")])
    assert edited.to_input(Span(1, 2)) == Span(1, 2)
    assert edited.to_input(Span(2, 3)) == Span(4, 5)
    assert source.project(Span(2, 4), edited) is None


@pytest.mark.parametrize(("is_decoded", "new"), [(False, "?"), (True, "%3F")])
def test_a_slice_of_a_slice_is_placed_and_edited_in_the_input(is_decoded, new):
    outer = LinkedText("01234abc89").slice(Span(2, 9))
    inner = (decode_linked(outer) if is_decoded else outer).slice(Span(3, 6))
    assert (inner.text, inner.in_input, inner.to_input(Span(1, 2))) == ("abc", (5, 8), (6, 7))
    assert inner.write_back([Edit(Span(1, 2), "?")]) == [Edit(Span(6, 7), new)]

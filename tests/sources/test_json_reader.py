"""JSON that comes in pieces reads as `json` reads it whole."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urlprism.base.limits import MAX_INPUT_BYTES
from urlprism.sources.har import json_reader
from urlprism.sources.har.json_reader import BadJsonError, JsonReader

TEXTS = st.text(st.sampled_from('a\n"\\/é😀\ud83d\ude00\0'), max_size=40)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-999, 999) | TEXTS,
    lambda inner: st.lists(inner) | st.dictionaries(TEXTS, inner),
)
LONG = "x" * 3_000_000


def read(text, piece_length=1 << 20):
    pieces = (text[at : at + piece_length] for at in range(0, len(text), piece_length))
    return JsonReader(pieces, json.JSONDecoder(strict=False)).value()


@given(VALUES, st.booleans(), st.sampled_from([None, 1]), st.integers(1, 30))
def test_a_value_is_the_same_wherever_the_pieces_end(value, escapes, indent, piece_length):
    text = json.dumps(value, ensure_ascii=escapes, indent=indent)
    short_stretch = re.compile(json_reader._STRETCH_OF_A_STRING.pattern.replace("1000", "2"))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(json_reader, "_LOOKAHEAD", 25)
        patch.setattr(json_reader, "_STRETCH_OF_A_STRING", short_stretch)
        assert read(text, piece_length) == json.loads(text)


@pytest.mark.parametrize("gap", ["", "\n "], ids=["on one line", "on several"])
@pytest.mark.parametrize(
    ("fault", "is_cut_off"),
    [
        ('"LONG" 1, "LONG"]', False),
        ('{"a": "LONG", 1: "LONG"}]', False),
        ('"LONG\\qLONG"]', False),
        ('nul, "LONG"]', False),
        ('"LONG', True),
        ('"LONG\\', True),
        ('{"LONG": ', True),
    ],
)
def test_a_fault_far_into_the_text_is_placed(gap, fault, is_cut_off):
    text = f'[{gap}"LONG",{gap}"LONG",{gap}{fault}'.replace("LONG", LONG)
    with pytest.raises(json.JSONDecodeError) as expected:
        json.loads(text)
    with pytest.raises(BadJsonError) as raised:
        read(text)
    assert raised.value.place == (expected.value.lineno, expected.value.colno)
    assert raised.value.is_cut_off == is_cut_off


def test_a_last_comma_is_a_fault_in_a_long_value_as_in_a_short_one():
    with pytest.raises(BadJsonError):
        read(f'["{LONG}",]')


def test_deep_nesting_around_a_long_string_is_a_fault():
    with pytest.raises(BadJsonError):
        read("[" * 600 + f'"{LONG}"' + "]" * 600)


def test_a_string_past_the_size_limit_is_cut_but_stays_past_it():
    cut, following = read(json.dumps([LONG * 6, "next"]))
    assert (MAX_INPUT_BYTES < len(cut) < 1.2 * MAX_INPUT_BYTES, following) == (True, "next")

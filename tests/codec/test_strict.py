import pickle
import random

import pytest
from hypothesis import given

from support import cases, needs_node, run_node, scalar_text
from urlprism import CodecError, LimitError, decode, encode

MAIN = ["uri", "component", "form"]
JS_ENCODERS = {
    "uri": "encodeURI",
    "component": "encodeURIComponent",
    "form": "s => new URLSearchParams([['', s]]).toString().slice(1)",
}
JS_DECODERS = {
    "uri": "decodeURI",
    "component": "decodeURIComponent",
    # Node departs from the standard when raw non-ASCII stands beside a bad escape, so that is
    # escaped first, which by the standard changes nothing.
    "form": r"s => new URLSearchParams('k=' + s.replace(/[^\0-\x7f]|&/gu, encodeURIComponent))"
    ".get('k')",
}


def attempt(function, text, mode):
    try:
        return function(text, mode)
    except CodecError:
        return None


@pytest.mark.parametrize("mode", MAIN)
@pytest.mark.parametrize("case", cases("encode"), ids=lambda case: ascii(case["input"]))
def test_encode_cases(case, mode):
    assert attempt(encode, case["input"], mode) == case[mode]


@pytest.mark.parametrize("mode", MAIN)
@pytest.mark.parametrize("case", cases("decode"), ids=lambda case: ascii(case["input"]))
def test_decode_cases(case, mode):
    assert attempt(decode, case["input"], mode) == case[mode]


@needs_node
@pytest.mark.parametrize("mode", MAIN)
def test_every_scalar_value_and_surrogate_encodes_as_in_node(mode):
    scalars = "".join(chr(code) for code in range(0x110000) if not 0xD800 <= code < 0xE000)
    texts = [scalars, "a\ud83d\ude00b", "\ude00\ud83d", *map(chr, range(0xD800, 0xE000, 63))]
    assert [attempt(encode, text, mode) for text in texts] == run_node(JS_ENCODERS[mode], texts)
    escaped = encode(scalars)
    assert [decode(escaped, mode)] == run_node(JS_DECODERS[mode], [escaped])


@needs_node
@pytest.mark.parametrize("mode", MAIN)
def test_broken_escapes_decode_as_in_node(mode):
    dice = random.Random(1)
    edges = ["80", "8f", "90", "9F", "a0", "BF", "C0", "c2", "DF", "E0", "ed", "EF", "F0", "f4"]
    pieces = [*(f"%{code}" for code in [*edges, "F5", "25", "2f", "3D", "23"]), *"%+=a2é😀\n_"]
    texts = ["".join(dice.choices(pieces, k=dice.randint(1, 6))) for _ in range(20_000)]
    texts += [f"%{code:02x}" for code in range(256)]
    assert [attempt(decode, text, mode) for text in texts] == run_node(JS_DECODERS[mode], texts)


@pytest.mark.parametrize(
    ("mode", "escaped"),
    [
        ("fragment", ' "<>`'),
        ("query", ' "#<>'),
        ("special-query", " \"#'<>"),
        ("path", ' "#<>?^`{}'),
        ("userinfo", ' "#/:;<=>?@[\\]^`{|}'),
        ("rfc3986", " !\"#$%&'()*+,/:;<=>?@[\\]^`{|}"),
    ],
)
def test_sets_escape_what_their_standard_lists(mode, escaped):
    printable = map(chr, range(0x20, 0x7F))
    assert "".join(char for char in printable if encode(char, mode) != char) == escaped
    assert encode("\x1f\x7fé", mode) == "%1F%7F%C3%A9"


@pytest.mark.parametrize("mode", ["component", "form", "rfc3986"])
@given(text=scalar_text)
def test_round_trip(mode, text):
    assert decode(encode(text, mode), mode) == text


def test_whatwg_sets_leave_unreadable_escapes_as_written():
    assert decode("100%+caf%e9%20%C3%A9", "path") == "100%+caf%e9 é"


def test_a_literal_lone_surrogate_passes_through_decode_uri():
    assert decode("\ud83d%20%2f", "uri") == "\ud83d %2f"


@pytest.mark.parametrize(
    ("function", "text", "mode", "span", "cause"),
    [
        (encode, "😀a\ud83d", "uri", (2, 3), "U+D83D is a lone surrogate"),
        (decode, "%2F😀%zz", "uri", (4, 5), "stray percent sign"),
        (decode, "%C3%A9%E3%81", "component", (6, 12), "%E3%81 starts a UTF-8 character"),
    ],
)
def test_errors_name_the_cause_and_the_place(function, text, mode, span, cause):
    with pytest.raises(CodecError) as raised:
        function(text, mode)
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.start, error.end) == span
    assert cause in str(error)
    assert f"character {span[0] + 1}" in str(error)


def test_an_unknown_mode_lists_the_known_ones():
    with pytest.raises(ValueError, match=r"unknown mode 'url'.*component"):
        encode("a", "url")


def test_size_limit_counts_bytes_and_admits_what_encode_wrote():
    largest = "é" * (4 << 20)
    assert decode(encode(largest)) == largest
    for function in (encode, decode):
        with pytest.raises(LimitError, match="8 MiB"):
            function(largest + "a")

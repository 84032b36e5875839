"""What is put off or passed over while building must be what the long way gives."""

import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urlprism import inspect
from urlprism.base.limits import MAX_NESTING
from urlprism.base.spans import Edit
from urlprism.url import query, simple_url
from urlprism.url.deferred import holds_a_simple_url
from urlprism.url.formats.catalogue import FORMATS
from urlprism.url.plain_pair import PlainPair


def facts(param):
    key = param.key
    of_key = key.role, key.span, key.plain, key.is_escaped, key.is_in_fragment, key.stack.peeling
    extent = param.extent.text.to_input(param.extent.span)
    assert param.name_span == key.span
    return param.name, param.raw_name, param.has_value, param.span, extent, of_key


@pytest.mark.parametrize(
    "text",
    [
        "https://a.example/?a=1&b.c/d=x%20y&e=&=f&g=h=i",
        "https://a.example/#a=1&b=2",
        "https://a.example/?to=https%3A%2F%2Fb.example%2F%3Fa%3D1%26b%3D2",
        "mailto:?subject=a+b",
    ],
)
def test_a_plain_pair_has_the_key_and_extent_of_any_other(text, monkeypatch):
    def params():
        return [part for part in inspect(text).root.walk() if part.key]

    short = params()
    assert all(isinstance(each, PlainPair) and each.key is each.key for each in short)
    monkeypatch.setattr(query, "decoded_if_simple", lambda *_: None)
    monkeypatch.setattr(query, "_PLAIN_NAME", re.compile("(?!)"))
    assert list(map(facts, short)) == list(map(facts, params()))


@pytest.mark.parametrize(
    "inner",
    ["https://b.example", "https://b.example/a//b.c/", "http://xn--caf-dma.example/é/undefined"],
)
def test_a_simple_url_has_the_parts_of_any_other(inner, monkeypatch):
    text = f"https://a.example/?to={quote(inner, safe='')}"
    assert holds_a_simple_url(inspect(text).parts[-1].parts[0])
    short = inspect(text).to_dict(), inspect(inner).to_dict()
    monkeypatch.setattr(simple_url, "_LONGEST", 0)
    assert not holds_a_simple_url(inspect(text).parts[-1].parts[0])
    assert short == (inspect(text).to_dict(), inspect(inner).to_dict())


def tree_and_edits(text):
    report = inspect(text)
    params = [(part, part.value) for part in report.root.walk() if part.key]
    edits = [value.write_back([Edit(value.whole, "é &+")]) for _, value in params]
    stacks = [(part.stack.peeling, part.stack.syntax, part.stack.kept) for part, _ in params]
    return report.to_dict(), edits, stacks


pieces = [*"aZ0.,:/-", "%20", "%26", "%2F", "%3A", "%C3%A9", "1798761600", "aGVsbG8gd29ybGQh"]
starts = ["", "", "http://", "https://b.example/", "https%3A%2F%2Fb.example"]
values = st.tuples(st.sampled_from(starts), st.lists(st.sampled_from(pieces), max_size=4))


@given(st.sampled_from(["https://a.example/?", "mailto:?", "/#"]), st.lists(values, max_size=4))
def test_a_simple_pair_is_read_and_edited_as_any_other(start, values):
    text = start + "&".join(f"exp={first}{''.join(rest)}" for first, rest in values)
    short = tree_and_edits(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(query, "decoded_if_simple", lambda *_: None)
        assert short == tree_and_edits(text)


@pytest.mark.parametrize("levels", [MAX_NESTING - 1, MAX_NESTING])
def test_a_simple_url_is_not_opened_past_the_limit_of_nesting(levels):
    text = "https://a.example/?u=" * (levels + 1) + "https://b.example/"
    innermost = [part for part in inspect(text).root.walk() if part.name == "u"][-1]
    assert bool(innermost.parts) == (levels < MAX_NESTING)


words = st.sampled_from([*"aZ0_ %.-", "%20", "%2C", "%3D", "urn", "data", "http", "v3", "true"])


@given(st.lists(words, max_size=8).map("".join))
def test_no_container_fits_a_text_without_delimiters(text):
    assert not any(each.fits(text) for each in FORMATS if each.container)

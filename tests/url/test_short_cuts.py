"""What is put off or passed over while building must be what the long way gives."""

import re
from urllib.parse import quote

import pytest
from hypothesis import given
from hypothesis import strategies as st

from urlprism import inspect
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


words = st.sampled_from([*"aZ0_ %.-", "%20", "%2C", "%3D", "urn", "data", "http", "v3", "true"])


@given(st.lists(words, max_size=8).map("".join))
def test_no_container_fits_a_text_without_delimiters(text):
    assert not any(each.fits(text) for each in FORMATS if each.container)

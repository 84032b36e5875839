"""The short cuts past plain text must find all that the long way does."""

import json
import re
from base64 import urlsafe_b64encode
from urllib.parse import quote, unquote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import url_cases
from urlprism import inspect
from urlprism.rules import subject
from urlprism.rules.catalogue import RULES
from urlprism.url import query
from urlprism.url.builder import Builder

FAULTY = [rule.example for rule in RULES]
FAULTY += [case["input"] for case in url_cases() if case.get("rule") and len(case["input"]) < 300]
# Every rule has an example and cases, so a new rule's faulty values join these by themselves.
VALUES = sorted({value for text in FAULTY for value in re.split(r"[?&=/#\s]", text)})
NAMES = ["q", "a.b", "ie", "scope", "client_id", "sig", "email", "redirect_uri", "null", "a/b"]
WORDS = [*"aZ09 .,:/|~-_&éÃ×ÿÂ", "..", "://", "https", "Tea", "Invalid Date", "undefined", "gbk"]


def verdicts(text):
    """Give the findings by the short way, and then with every part built and shown to each rule."""
    short = inspect(text).verdict_dict()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Builder, "may_hold_parts", lambda *_: True)
        patch.setattr(query, "decoded_if_simple", lambda *_: None)
        patch.setattr(subject, "suspects_among", lambda parts, is_suspect: parts)
        patch.setattr(subject, "could_have_a_fault", lambda *_: True)
        patch.setattr(subject, "is_well_wrapped", lambda _: False)
        patch.setattr(subject, "is_plain_url", lambda _: False)
        return short, inspect(text).verdict_dict()


def wrapped(value):
    """Give a value in each kind of place that a short cut passes over."""
    member = json.dumps({"a": [1, {"b": unquote(value)}]}, ensure_ascii=False)
    inner = f"https://b.example/{value}"
    packed = urlsafe_b64encode(f"/?v={value}".encode(errors="replace")).decode().rstrip("=")
    texts = unquote(value), member, inner, f"http://{value}/"
    escaped = (quote(each, safe="", errors="replace") for each in texts)
    return [value, packed, *escaped]


def test_each_rules_faults_are_found_wherever_they_are_put():
    for text in FAULTY:
        short, long = verdicts(text)
        assert short == long
    for value in VALUES:
        pairs = "&".join(f"v={each}" for each in wrapped(value))
        short, long = verdicts(f"https://a.example/?{value}&{pairs}&end=a,b")
        assert short == long
        short, long = verdicts(f"https://a.example/a/{value}/b?q=a,b")
        assert short == long


def test_no_rule_finds_more_in_words_with_accented_letters():
    for letter in map(chr, range(0xC0, 0x100)):
        words = (
            f"{before}{letter}{after}" for before in ("", "caf") for after in ("", " ", "  a", "é")
        )
        short, long = verdicts("/?" + "&".join(f"q={quote(each)}" for each in words))
        assert short == long


plain = st.lists(st.sampled_from(WORDS), max_size=6).map("".join)
values = (plain | st.sampled_from(VALUES)).map(wrapped).flatmap(st.sampled_from)
pieces = st.tuples(st.sampled_from(NAMES), values).map("=".join) | values


@settings(max_examples=300)
@given(st.sampled_from(["https://a.example/?", "mailto:?", "/#", ""]), st.lists(pieces, max_size=5))
def test_the_short_way_and_the_long_agree(start, pieces):
    short, long = verdicts(start + "&".join(pieces))
    assert short == long


def test_a_finding_points_at_the_very_part_that_the_tree_gets_later():
    report = inspect("https://a.example/?a=1&b=undefined&c=2")
    (finding,) = report.findings
    assert finding.hit.part is report.parts[-1].parts[1]

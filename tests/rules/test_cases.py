"""The labelled cases. Each test says what one key of a case means."""

from urllib.parse import parse_qsl, unquote, urlsplit

import pytest

from support import all_parts, cases
from urlprism import inspect

# The label says "a&b", but that & is encoded no more often than the ? and = beside it, so Node's
# URL reads next as below, with the parameters q=a and b.
CORRECTED = {"ok-nested-url": {"reads": "/search?q=a&b"}}
CASES = [case | CORRECTED.get(case.get("id"), {}) for case in cases("urls") + cases("more_urls")]


def having(key):
    chosen = [case for case in CASES if key in case]
    return pytest.mark.parametrize("case", chosen, ids=[c.get("id", c["input"]) for c in chosen])


def findings(text, rule=None):
    return [each for each in inspect(text).to_dict()["findings"] if rule in (None, each["rule"])]


def read_by_a_server(url, key):
    parts = urlsplit(url)
    if key.startswith("?"):
        return dict(parse_qsl(parts.query, keep_blank_values=True))[key[1:]]
    return unquote(getattr(parts, "hostname" if key == "host" else key))


@having("rule")
def test_the_rule_speaks(case):
    assert case["rule"] in [each["rule"] for each in findings(case["input"])]


@having("never")
def test_the_rule_is_silent(case):
    assert findings(case["input"], case["never"]) == []


@having("clean")
def test_there_is_no_error_or_warning(case):
    assert [each["message"] for each in findings(case["input"]) if each["severity"] != "note"] == []


@having("reads")
def test_the_input_or_a_part_reads_so(case):
    report = inspect(case["input"]).to_dict()
    assert case["reads"] in [each["plain"] for each in (report, *all_parts(report))]


@having("offers")
def test_it_is_among_the_first_three_readings(case):
    report = inspect(case["input"]).to_dict()
    everything = (report, *all_parts(report))
    offered = [reading["text"] for each in everything for reading in each["readings"][:3]]
    assert case["offers"] in offered + [each["plain"] for each in everything]


@having("url")
def test_the_url_is_found(case):
    assert inspect(case["input"]).to_dict()["url"] == case["url"]


@having("fixed")
def test_the_fix_gives_a_server_these_values(case):
    text = case["input"]
    edits = [edit for each in findings(text, case["rule"]) for edit in each["fix"]["edits"]]
    for edit in sorted(edits, key=lambda edit: edit["span"], reverse=True):
        text = text[: edit["span"][0]] + edit["text"] + text[edit["span"][1] :]
    assert findings(text, case["rule"]) == []
    url = inspect(text).url
    assert {key: read_by_a_server(url, key) for key in case["fixed"]} == case["fixed"]


@having("unfixable")
def test_no_fix_is_offered_where_the_data_is_gone(case):
    assert [each["fix"] for each in findings(case["input"], case["rule"])] == [None]

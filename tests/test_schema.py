"""A report's dictionary is plain data that its caller may change."""

import sys

from urlprism import inspect

FAULTY = "https://a.example/?" + "q=%2520%E9&" * 50


def everything_in(value):
    yield value
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from everything_in(each)


def test_it_holds_plain_types_and_no_container_twice():
    described = inspect(FAULTY).to_dict()
    assert described.pop("parts") == described["items"][0]["parts"]
    values = list(everything_in(described))
    assert set(map(type, values)) == {dict, list, str, int, bool, type(None)}
    containers = [id(each) for each in values if isinstance(each, dict | list)]
    assert len(containers) == len(set(containers))


def test_changing_it_changes_no_later_one():
    report = inspect(FAULTY)
    expected = repr(report.to_dict())
    for each in list(everything_in(report.to_dict())):
        if isinstance(each, dict):
            each.popitem()
            each["added"] = 1
    assert repr(report.to_dict()) == expected


def test_findings_share_their_keys_and_equal_words():
    *_, other, finding = inspect(FAULTY).to_dict()["findings"]
    assert finding["message"] is other["message"]
    assert sys.getsizeof(finding) < sys.getsizeof(dict(finding.items()))


def test_its_findings_come_in_the_order_of_the_reports_own():
    report = inspect("https://a.example/a%2Fb?q=%E9&r=%2520&s=%E9&t=5%")
    listed = [(each["rule"], tuple(each["span"])) for each in report.to_dict()["findings"]]
    assert listed == [(each.rule.name, each.span) for each in report.findings]

import json
import re
from urllib.parse import quote, urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st

from support import ROOT, broken_escapes, run_cli, url_cases
from urlprism import inspect
from urlprism.base.spans import apply_edits
from urlprism.output.rules_manual import rules_page
from urlprism.rules.catalogue import RULES
from urlprism.rules.runner import findings_in

WORDS = "tea Café 100% 50%off a+b C++ R&D 맛집 東京 привет 😀 #1 a/b x=y it's (2) 3:00 why? é 12 -"
ordinary = st.lists(st.sampled_from(WORDS.split()), min_size=1, max_size=4).map(" ".join)
identifiers = st.one_of(
    st.emails(),
    st.uuids().map(str),
    st.datetimes().map(lambda moment: f"{moment.isoformat()}+05:30"),
    st.text(st.characters(categories=["L", "Nd"], max_codepoint=0xFF), min_size=1).filter(
        lambda text: not re.search("[Â-ô][ªµº]", text)  # That really is mojibake.
    ),
)
FAULTS = (
    "%2520 %E9 %u0041 &amp;b=1 # & + %E2%80%8B %C3%83%C2%A9 e%CC%81 %ED%A0%BD%ED%B8%80 % a ®x1="
)
faulty = st.lists(st.sampled_from([*FAULTS.split(), " "]) | broken_escapes, max_size=4).map("".join)


def faults(url):
    return [each.message for each in inspect(url).findings if each.severity != "note"]


@given(ordinary, st.lists(ordinary | identifiers, max_size=4), st.booleans(), st.integers(0, 2))
def test_a_correctly_built_url_has_no_fault(segment, values, uses_plus, nesting):
    values = [value for value in values if "%" not in value or "@" not in value]
    options = {} if uses_plus else {"quote_via": quote}
    query = urlencode([(f"p{index}", value) for index, value in enumerate(values)], **options)
    url = f"https://shop.example/{quote(segment, safe='')}?{query}"
    for _ in range(nesting):
        url = f"https://id.example/login?{urlencode({'next': url, 'v': 1})}"
    assert faults(url) == []


@given(faulty, faulty)
def test_fixes_settle(segment, value):
    text = f"https://shop.example/{segment}?q={value}"
    for _ in range(40):
        fix = next(filter(None, (finding.fix for finding in inspect(text).findings)), None)
        if fix is None:
            return
        text = apply_edits(text, fix.edits)
    pytest.fail(f"still being fixed: {text}")


@given(faulty)
def test_safe_fixes_settle_and_spans_lie_in_the_input(value):
    report = inspect(f"curl 'https://shop.example/?q={value}'")
    assert all(
        0 <= each.span.start <= each.span.end <= len(report.input) for each in report.findings
    )
    fixed = report.with_safe_fixes()
    assert not any(each.fix and each.fix.safe for each in fixed.findings)


@pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)
def test_each_rule_catches_its_own_example_and_has_cases(rule):
    assert rule in [finding.rule for finding in inspect(rule.example).findings]
    assert any(case.get("rule") == rule.name for case in url_cases())


def test_the_manual_is_made_from_the_rules():
    page = (ROOT / "docs/rules.md").read_text(encoding="utf-8")
    assert page == rules_page(), "run: python -m urlprism.output.rules_manual > docs/rules.md"


def test_repeats_in_one_part_are_one_finding_and_the_fix_touches_only_them():
    (finding,) = inspect("https://a.example/?q=1%+2%+3").findings
    assert [tuple(span) for span, _ in finding.fix.edits] == [(23, 23), (26, 26)]


def test_check_gives_the_place_and_an_exit_status():
    done = run_cli("check", stdin=b"https://a.example/ok\nhttps://a.example/?q=a%2520b\n")
    assert done.returncode == 1
    assert done.stdout.startswith(b"2:22: error: q is encoded twice.")
    assert run_cli("check", "https://a.example/a%2Fb").returncode == 0
    described = json.loads(run_cli("check", "--json", "/?q=a%2520b").stdout)
    assert [each["rule"] for each in described["findings"]] == ["double-encoded"]


def test_check_makes_only_the_safe_fixes():
    done = run_cli("check", "--fix", "https://a.example/a b?x=5%&amp;y=%2520")
    assert done.stdout == b"https://a.example/a%20b?x=5%25&y=%2520\n"
    assert (done.returncode, b"double-encoded" in done.stderr) == (1, True)


@given(st.from_regex(r"(https://(xn--|[a-z0-9.-]){1,6})?[a-zA-Z0-9./?&=_-]{0,12}", fullmatch=True))
def test_the_short_cut_for_plain_urls_skips_no_finding(url):
    assert len(inspect(url).findings) == len(list(findings_in(inspect(url)._subjects)))

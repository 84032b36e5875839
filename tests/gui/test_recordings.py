import json
from itertools import pairwise
from urllib.parse import quote

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from driver import LEFT, NO_KEYS, cells, lit
from hops.har import GATEWAY, LOGIN, SPOILED, START, entry, har
from urlprism.base.limits import MAX_INPUT_BYTES
from urlprism.gui.markdown_preview import MarkdownPreview
from urlprism.gui.platform.exact import copy_text

HEADERS_ONLY = (
    "HTTP/2 302\r\nlocation: https://gw.example/in?q=tea%20%26%20cake\r\n\r\n"
    "HTTP/2 302\r\nlocation: https://id.example/go?q=tea%20&%20cake\r\n\r\n"
    "HTTP/2 200\r\ncontent-length: 0\r\n\r\n"
)


@pytest.fixture
def opened(app, tmp_path):
    def open_text(text, name="login.har", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        app.press("Ctrl+O")
        app.answer_file_dialog(tmp_path / name)
        return app.window.inspector.page.overview

    return open_text


def values(overview):
    return [row.view.text for row in overview.hops.rows]


@pytest.mark.parametrize(("name", "encoding"), [("a.har", "utf-8"), ("a.json", "utf-16")])
def test_a_har_opens_on_the_hop_that_did_it(app, opened, name, encoding, qtmodeltester):
    overview = opened(LOGIN, name, encoding)
    assert [row[0].split(" · ")[0] for row in cells(overview.entries)] == [
        "gw.example added a layer to next",
        "q is encoded twice",
        "The + in email will become a space",
    ]
    once = quote("café au lait")
    assert values(overview) == [once, quote(once), quote(quote(once)), quote(quote(once))]
    words = app.words(overview.hops)
    assert words.count("added a layer") == 1
    assert "One more layer is right for that" in words
    assert "still a layer too many" in words
    for view in (overview.entries, overview.table):
        qtmodeltester.check(view.model())


def test_the_bad_hop_of_a_long_chain_is_scrolled_into_view(app, opened):
    app.window.resize(1024, 640)
    value = quote("東京ラーメン" * 4)
    urls = [f"https://h{n}.example/?q={value if n < 9 else quote(value)}" for n in range(20)]
    row = opened(har(*(entry(url, 302, to) for url, to in pairwise(urls)))).hops.rows[9]
    app.settle()
    assert row.visibleRegion().boundingRect() == row.rect()


def test_a_pasted_har_is_listed_beside_the_input_that_was_there(app):
    app.paste("mine")
    app.paste(LOGIN)
    assert app.inputs == ["mine", "Pasted HAR, with an error"]
    app.click("All requests")
    first = cells(app.window.inspector.page.overview.table)[0]
    assert first == ["1", "GET", "302", START, "✓"]


@pytest.mark.parametrize("is_ours", [False, True], ids=["as plain text", "as urlprism copies"])
def test_a_pasted_har_past_the_size_of_an_input_is_listed_to_its_end(app, is_ours):
    bulky = entry(START) | {"comment": "東" * (MAX_INPUT_BYTES // 2)}
    log = {"entries": [bulky, entry("https://é.example/")]}
    text = json.dumps({"log": log}, ensure_ascii=False)
    (copy_text if is_ours else QApplication.clipboard().setText)(text)
    app.press("Ctrl+V")
    app.press("Ctrl+W", "Ctrl+Shift+T")  # Reads it a second time.
    table = app.window.inspector.page.overview.table
    assert [row[3] for row in cells(table)] == [START, "https://é.example/"]


def test_a_selection_lights_the_same_character_at_every_hop(app, opened):
    rows = opened(LOGIN).hops.rows
    app.click_at(rows[1].view, app.point(rows[1].view, 4))
    assert [lit(row.view) for row in rows] == ["%C3%A9", "%25C3%25A9", *["%2525C3%2525A9"] * 2]


def test_a_hop_opens_in_the_panes_with_its_value_picked_and_the_blame_kept(app, opened):
    overview = opened(LOGIN)
    app.press("Down", "Return", "Return")
    assert app.editor.text.startswith(f"GET https://id.example/login{SPOILED} ")
    analysis = app.tab.session.analysis
    assert analysis.part.name == "q"
    assert {finding.origin.host for finding in analysis.findings} == {"gw.example"}
    app.press("Esc", "Esc")
    assert overview.hops.isVisible()
    QTest.mouseDClick(overview.hops.rows[1].view.viewport(), LEFT, NO_KEYS, QPoint(20, 8))
    assert app.editor.text.startswith(f"GET {GATEWAY} ")


def test_the_damage_can_be_tried_in_pipeline(app, opened):
    opened(LOGIN)
    app.click("Try in Pipeline")
    pipeline = app.window.tabs.current.pipeline
    assert pipeline.isVisible()
    assert pipeline.field.text == "/reports?q=caf%C3%A9%20au%20lait"


@pytest.mark.parametrize("ask", ["button", "key"])
def test_the_explanation_is_copied_as_masked_markdown(app, opened, ask):
    secret = "&access_token=hunter2Zq"
    spoiled = "https://id.example/?q=a%2520b" + secret
    opened(har(entry("https://gw.example/?q=a%20b" + secret, 302, spoiled), entry(spoiled)))
    app.click("Copy as Markdown") if ask == "button" else app.press("Ctrl+Shift+M")
    app.click("Copy", app.window.findChild(MarkdownPreview))
    assert "gw.example added a layer to q" in app.clipboard
    assert "a%2520b" in app.clipboard
    assert "hunter2Zq" not in app.clipboard


def test_another_value_can_be_followed(app, opened):
    overview = opened(LOGIN)
    titles = [action.text() for action in overview.hops.values.menu().actions()]
    app.choose_from(overview.hops.values, next(each for each in titles if "address" in each))
    assert values(overview)[:2] == [START, GATEWAY.partition("=")[2]]


def test_chains_are_listed_with_the_damaged_first_and_can_be_filtered(app, opened):
    fine = [
        entry("http://ok.example/", 301, "https://ok.example/in"),
        entry("https://ok.example/in"),
    ]
    overview = opened(har(*fine, *json.loads(LOGIN)["log"]["entries"]))
    app.click("Redirects")
    assert [row[0].split(" · ")[1:] for row in cells(overview.entries)] == [
        ["3 redirects", "gw.example added a layer to next"],
        ["1 redirect", "no host damaged a value"],
    ]
    app.type("ok.example")
    assert values(overview) == ["http://ok.example/", "https://ok.example/in"]
    app.type("x")
    assert "No chain passes the filter." in app.words()


@pytest.mark.parametrize(
    ("count", "last_status", "said"),
    [
        (6, 302, "a loop of 6 redirects · no host damaged a value"),
        (60, 302, "a loop of 60 redirects · no damage in the first 50"),
        (4, 200, "3 redirects · no host damaged a value"),
    ],
)
def test_a_chain_says_that_it_loops_and_how_far_it_was_followed(
    app, opened, count, last_status, said
):
    urls = [f"https://{'ab'[number % 2]}.example/" for number in range(count + 1)]
    statuses = [*[302] * (count - 1), last_status]
    overview = opened(har(*map(entry, urls, statuses, urls[1:])))
    app.click("Redirects")
    assert cells(overview.entries) == [[f"a.example/ → b.example/ · {said}"]]


def test_a_deep_value_keeps_its_own_name_in_sight(app, opened):
    deep = "https://id.example/?back=" + quote(GATEWAY, safe="")
    overview = opened(har(entry(START, 302, GATEWAY), entry(GATEWAY, 302, deep)))
    app.click("Redirects")
    assert "back › … › q" in app.words(overview.hops)


def test_the_filter_brings_the_list_forward(app, opened):
    overview = opened(LOGIN)
    app.type("password")
    assert overview.table.isVisible()
    assert [row[1] for row in cells(overview.table)] == ["POST"]


def test_curls_output_leads_to_its_hops(app):
    app.paste(HEADERS_ONLY)
    app.click("Follow the redirects")
    overview = app.window.inspector.page.overview
    assert "gw.example cut q at its &" in app.words(overview.hops)
    assert values(overview) == ["tea%20%26%20cake", "tea%20"]
    app.press("Down", "Return", "Return")
    assert "location: https://id.example/go" in app.editor.text
    assert app.tab.session.analysis.part.name == "q"


@pytest.mark.parametrize(
    "start",
    [
        "",
        "pat@desk:~$ curl -sIL https://app.example/\n",
        "  % Total    % Received % Xferd  Average Speed   Time    Time     Time  Current\n",
    ],
    ids=["bare", "prompt", "meter"],
)
def test_curls_output_saved_to_a_file_is_one_input(app, tmp_path, start):
    (tmp_path / "headers.txt").write_bytes((start + HEADERS_ONLY).encode())
    app.press("Ctrl+O")
    app.answer_file_dialog(tmp_path / "headers.txt")
    assert app.editor.text == start + HEADERS_ONLY


def test_a_damaged_har_lists_what_it_has_and_names_the_place(app, opened):
    cut = LOGIN[: LOGIN.index("id.example/session")]
    opened(cut)
    assert "5 requests" in app.words()
    assert f"cut off at line {cut.count(chr(10)) + 1}, column" in app.words()


def test_an_entry_with_no_url_gets_no_tick(app, opened):
    overview = opened(har({"request": {"method": "GET"}}, entry(START)))
    empty, fine = (row[-1] for row in cells(overview.table))
    assert (empty.endswith("the entry has no URL"), fine) == (True, "✓")
    assert "1 place not read" in app.words()


def test_a_recording_that_is_closed_while_it_is_checked_can_be_reopened(app):
    app.put_on_clipboard(har(*[entry(START)] * 1000))
    app.press_without_waiting("Ctrl+V")
    scan = app.window.inspector.page.overview.scan
    app.qtbot.waitUntil(lambda: bool(scan.records), timeout=60_000)
    app.press("Ctrl+W", "Ctrl+Shift+T")
    assert "1,000 requests · 1,000 items checked" in app.words()


def test_checking_can_be_cancelled_and_the_requests_stay_listed(app):
    app.put_on_clipboard(har(*[entry(START)] * 5000))
    app.press_without_waiting("Ctrl+V")
    overview = app.window.inspector.page.overview
    app.qtbot.waitUntil(lambda: bool(overview.scan.records), timeout=60_000)
    app.click("Cancel")
    assert "Not all was checked: you cancelled." in app.words()
    model = overview.table.model()
    assert (model.rowCount(), model.index(4999, 4).data()) == (5000, "not checked")

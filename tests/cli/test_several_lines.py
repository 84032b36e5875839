"""A file is checked line by line, but what runs over several lines is kept together."""

import io
import json

import pytest

from support import run_cli, url_cases
from urlprism.report import Report
from urlprism.sources.file_format import FileFormat
from urlprism.sources.records import read_records

CURL = "curl 'https://a.example/?a=1' \\\n  -b 'n=50%' \\\n  -d 'off=5%&to=x'"
JSON_BODY = 'curl https://a.example/ --json \'{\n\n  "next": "/?q=a%20b"\n}\''
CMD = 'curl ^"https://a.example/^" ^\n  --data-raw ^"a=caf^%^C3^%^A9^&b=1^"'
POWERSHELL = 'Invoke-WebRequest -Uri "https://a.example/" `\n-Headers @{\n"a"="b"\n} `\n-Body "a=1"'
HERE_DOCUMENT = "curl https://a.example/ -d @- <<END\n/?a=5%\nEND"
FETCH = 'fetch("https://a.example/", {\n  "body": "a=1",\n  "method": "POST"\n});'
REQUEST = "POST /a HTTP/1.1\nHost: a.example\nContent-Length: 6\n\noff=5%"
RESPONSE = "HTTP/1.1 200 OK\nServer: x"
ELEMENT = "<loc>\n  https://a.example/?a=1&amp;b=2\n</loc>"
TAG = '<a class="x"\n   href="/?a=1&amp;b=2">x</a>'


def texts(*inputs):
    stream = io.BytesIO("\n".join(inputs).encode())
    return [each.text for each in read_records(stream, FileFormat.LINES) if each.text]


@pytest.mark.parametrize(
    "text", [CURL, JSON_BODY, CMD, POWERSHELL, HERE_DOCUMENT, FETCH, REQUEST, ELEMENT, TAG]
)
def test_what_runs_over_lines_is_one_input(text):
    assert texts("/before", text, text, "/after") == ["/before", text, text, "/after"]


def test_a_request_stays_with_its_response():
    exchange = f"{REQUEST}\n\n{RESPONSE}"
    assert texts(exchange, "", exchange) == [exchange, exchange]


@pytest.mark.parametrize(
    "lines",
    [
        ["GET /a HTTP/1.1", "GET /b HTTP/1.1"],
        ["https://a.example/?q=", "b", "/it's", "/it's"],
        ["curl 'https://a.example/cut", "curl 'https://a.example/b'"],
        ["<urlset>", "<loc>/a</loc>", "<loc>/b</loc>", "</urlset>"],
        ['{"url": "/cut', '{"url": "/b"}'],
    ],
)
def test_other_lines_stay_apart(lines):
    assert texts(*lines) == lines


def test_a_line_of_a_log_is_given_before_the_next_is_waited_for():
    line = b'::1 - - [15/Dec/2026:10:00:01 +0000] "GET /it\'s HTTP/1.1" 200 5 "-" "curl/8.1"\n'
    stream = io.BytesIO(line)

    def before_waiting():
        assert stream.tell() < len(line), "a pipe would block here"

    assert next(read_records(stream, FileFormat.LINES, before_waiting)).number == 1


def test_a_fault_is_placed_by_the_line_of_the_file():
    data = f"/a\n\n{CURL}\n/?q=5%\n".encode()
    printed = run_cli("check", stdin=data).stdout.decode().splitlines()
    assert [line.split(": ")[0] for line in printed if line[0].isdigit()] == ["5:12", "6:6"]
    rows = map(json.loads, run_cli("check", "--json", stdin=data).stdout.splitlines())
    assert [row["line"] for row in rows] == [1, 3, 6]


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_fix_changes_no_other_byte(end):
    data = "\n\n".join(["#", CURL, CMD, HERE_DOCUMENT, ELEMENT, REQUEST, ""]).replace("\n", end)
    fixed = data.replace("off=5%", "off=5%25").replace("Length: 6", "Length: 8")
    assert run_cli("check", "--fix", stdin=data.encode()).stdout.decode() == fixed


def test_no_paste_that_must_be_kept_is_changed_line_by_line():
    def is_changed(text):
        return Report(text).with_safe_fixes().input != text

    kept = [case for case in url_cases() if case.get("kept") and "\n" in case["input"]]
    changed = [case["id"] for case in kept if any(map(is_changed, texts(case["input"])))]
    # In a file, nothing tells the pieces of a wrapped URL from a list of URLs.
    assert [name for name in changed if not name.startswith("wrapped")] == []


def test_markdown_masks_all_lines_together():
    written = run_cli("inspect", "--markdown", stdin=b"password=hunter2\nwhy hunter2?\n").stdout
    assert (written.count(b"**Input**"), b"hunter2" in written) == (1, False)

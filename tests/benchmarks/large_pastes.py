"""For benchmark_window.py: pastes of about 1 MB, each of another shape, and URLs to type in."""

import base64
import json
from collections.abc import Callable

_VALUES = (
    "caf%C3%A9%20au%20lait%20{:013}",
    "https%3A%2F%2Fb.example%2Fp{:08}",
    "plain-words-and-an-id-{:013}",
)
_LOG_LINE = '192.0.2.1 - - [06/May/2024:10:15:32 +0200] "GET /go?to=a%2520b&id={} HTTP/1.1" 200 35'


def url_of(parameters: int) -> str:
    """Make a URL with 40 characters for each parameter."""
    pairs = (f"p{n % 100:02}={_VALUES[n % 3].format(n)}" for n in range(parameters))
    return "https://a.example/s?" + "&".join(pairs)


def log_of(lines: int) -> str:
    return "\n".join(map(_LOG_LINE.format, range(lines)))


def _json() -> str:
    items = [{"id": n, "link": f"https://a.example/?q=a%20{n}"} for n in range(18_000)]
    return json.dumps({"items": items})


def _curl() -> str:
    headers = "".join(f" \\\n  -H 'X-Header-{n}: a%20b'" for n in range(5_000))
    return f"curl 'https://a.example/'{headers} \\\n  --data-raw '{url_of(21_000)[20:]}'"


TYPED_IN = {
    "sound": url_of(50),
    "one fault": url_of(50).replace("p25=https%3A%2F%2F", "p25=https%253A%252F%252F"),
    "all faulty": "https://a.example/s?" + "&".join(f"p{n:02}=a%2520{n:029}" for n in range(50)),
}
PASTES: dict[str, Callable[[], str]] = {
    "parameters": lambda: url_of(25_000),
    "faulty parameters": lambda: "https://a.example/?" + "q=%2520%E9&" * 90_000,
    "URLs, one a line": lambda: "\n".join(f"https://a.example/?q={n}%2520" for n in range(32_000)),
    "log lines": lambda: log_of(11_000),
    "short lines": lambda: "é\n" * 333_000,
    "one value": lambda: "https://a.example/?q=" + "caf%25C3%25A9%2520" * 55_000,
    "one value of base64": lambda: (
        "https://a.example/?q=" + base64.urlsafe_b64encode(_json()[:750_000].encode()).decode()
    ),
    "Hangul and emoji": lambda: "맛집 🇰🇷 " * 62_000,
    "JSON": _json,
    "a curl command": _curl,
}

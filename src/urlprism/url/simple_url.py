"""A short URL with no query, no escape and nothing inside its segments, as most in values are."""

from urlprism.base.messages import msg
from urlprism.base.patterns import lazy_pattern
from urlprism.url.builder import Builder

URL_NOTE = msg("URL")
WEB_SCHEMES = "http://", "https://"
_LONGEST = 500  # Its parts are built by whoever first asks, and that may be the window's thread.
# Two underscores would start a link that Proofpoint has wrapped.
_SIMPLE_URL = lazy_pattern(r"https?://[a-z0-9.-]++(?P<path>(?:/(?!__)[\w.~-]*+)*+)")


def is_simple_url(builder: Builder, text: str) -> bool:
    url = _SIMPLE_URL.fullmatch(text) if len(text) <= _LONGEST else None
    return url is not None and not any(map(builder.may_hold_parts, url["path"].split("/")))

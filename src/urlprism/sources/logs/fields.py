"""The value of a named field, in logfmt or in JSON."""

from collections.abc import Iterator, Sequence

from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText
from urlprism.sources.cutting import SCHEME
from urlprism.sources.errors.quoted import found_in_message
from urlprism.sources.free_text import urls_in_free_text
from urlprism.sources.item import Item, ItemRole, url_item
from urlprism.sources.logs import access, frameworks
from urlprism.sources.source import Ignored, PastedLine, Seen
from urlprism.url.kinds import Kind

_IS_A_URL = lazy_pattern(rf"(?:jdbc:)?{SCHEME}://")
_NAMES_A_TARGET = lazy_pattern(r"(?i)(?:ur[il]|path|target|request|req|endpoint)\Z")
NAMES_A_FILE = lazy_pattern("(?i)file|dir")
_NAMES_A_REFERER = lazy_pattern("(?i)referr?er|location|redirect")
NAMES_A_QUERY = lazy_pattern(r"(?i)(?:query(?:_?string)?|args|qs)\Z")
NAMES_A_USER_AGENT = lazy_pattern(r"(?i)agent\Z|\Aua\Z")
_IS_A_QUERY = lazy_pattern(r"[^\s=]++=\S*+")
_PATH_AND_QUERY = lazy_pattern(r"/[^\s?]*+\?[^\s=]++=")


def in_field(key: str, value: LinkedText, doubt_from: int | None) -> Iterator[Seen]:
    text = value.text
    is_referer = _NAMES_A_REFERER.search(key)
    is_target = _NAMES_A_TARGET.search(key) and not (is_referer or NAMES_A_FILE.search(key))
    is_named = is_target or is_referer
    is_url = _IS_A_URL.match(text) or _PATH_AND_QUERY.match(text)
    if NAMES_A_USER_AGENT.search(key):
        yield Ignored(value.in_input)
    elif (is_url and " " not in text) or (is_named and (is_url or text.startswith("/"))):
        # A bare path may be a file's, or one that the framework has decoded.
        doubt_from = doubt_from if is_url else 0
        yield url_item(value, key, is_request=bool(is_target), doubt_from=doubt_from)
    elif NAMES_A_QUERY.search(key) and _IS_A_QUERY.fullmatch(text):
        yield Item(ItemRole.QUERY, key, value, Kind.QUERY, doubt_from=doubt_from)
    else:
        yield from in_words(value)


def in_words(text: LinkedText) -> Sequence[Seen]:
    """Read a message, which may hold an error, a request or a URL."""
    if found := found_in_message(text):
        return found
    line = PastedLine(text, text.whole, text.text, is_alone=False)
    passage = access.read(line) or frameworks.read(line)
    return passage.seen if passage else urls_in_free_text(text)

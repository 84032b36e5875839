"""A text that is inspected as it stands, with nothing around it to show where it ends."""

import re

from urlprism.base.messages import msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText
from urlprism.sources.item import URL_LABEL, Item, ItemRole
from urlprism.url.kinds import Kind, kind_of

# Any of these ends a URL in a sentence, a command or markup.
_ENDS_A_URL = lazy_pattern(r'[\s"<>`]')
# And these may end it in a row of a table, though they are also at home in a URL.
_ENDS_A_CELL = lazy_pattern(r"[,|;](?<!&amp;)")
_UP_TO_THE_LAST_VALUE = lazy_pattern(r"(?s).*&(?:amp;)?[\w.%\[\]-]++=")
# A path with spaces that still goes on to a query, as in /annual report.pdf?page=2.
_SPACES_THEN_A_QUERY = lazy_pattern(
    r"""
    [^\s"<>`?\#]++ (?: [ ] (?!/) [^\s"<>`?\#:]++ )++
    \? [\w.-]++ = [^\s"<>`]*+
    """,
    re.VERBOSE,
)


def whole_item(text: LinkedText, kind: Kind | None = None) -> Item:
    kind = kind or kind_of(text.text)
    if kind.is_reference:
        role, label = ItemRole.URL, URL_LABEL
    elif kind is Kind.QUERY:
        role, label = ItemRole.QUERY, msg("query")
    else:
        role, label = ItemRole.TEXT, msg("text")
    return Item(role, label, text, kind, doubt_from=_doubt_from(text.text))


def _doubt_from(text: str) -> int | None:
    if _ENDS_A_URL.search(text) and not _SPACES_THEN_A_QUERY.fullmatch(text):
        return 0
    if text.endswith("=") and ("=3D" in text or "%" in text[-len("%2=") :]):
        return 0  # One line of quoted-printable mail, which goes on in the next.
    # In ?ids=1,2&page=3 the last parameter shows that the comma before it ended nothing.
    certain = _UP_TO_THE_LAST_VALUE.match(text)
    cell_end = _ENDS_A_CELL.search(text, certain.end() if certain else 0)
    return cell_end.start() if cell_end else None

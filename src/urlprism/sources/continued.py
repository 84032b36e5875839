r"""Keeps together the lines of a file that one command, message, call or element runs over.

Taken by itself, a line such as `  -d 'a=5%' \` is misread, and its fix could break the whole.
"""

from collections import deque
from collections.abc import Iterator
from itertools import islice

from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText
from urlprism.sources.http.parsing import end_of_exchange
from urlprism.sources.paste import first_passage

# How far ahead the end is sought. What lies past that is taken line by line.
_MOST_LINES, _MOST_CHARACTERS = 1000, 1 << 20
# Looking ahead makes a pipe wait, so these must pass over the lines of a log.
_MAY_START_A_MESSAGE = lazy_pattern(r"[ \t<>]*+(?:HTTP/[0-9]|[A-Z_-]{3,21}+ ++[/*h{]|:[a-z]++:)")
_HEADER = lazy_pattern(r"[ \t<>]*+:?[\w.-]++:(?!//)")
_STARTS_WITH_A_TAG = lazy_pattern(r"\s*+<(?:!|/?[A-Za-z][\w:.-]*+[\s>])")
_NAMES_A_CLIENT = lazy_pattern(
    r"(?i)(?<![\w./=-])(?:(?:/[\w/]*/)?(?:curl|wget)(?:\.exe)?|https?|xh|i[wr][rm]|invoke-\w++)\s"
)
_LEAVES_A_LINE_OPEN = tuple("\\^`{(")


class _Lookahead:
    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._held: deque[str] = deque()
        self._size = 0

    def take(self) -> str:
        """Give the next line, which is empty only at the end."""
        if not self._held:
            return next(self._lines, "")
        self._size -= len(self._held[0])
        return self._held.popleft()

    def peek(self, count: int) -> str:
        while len(self._held) < count and self._size < _MOST_CHARACTERS:
            if not (line := next(self._lines, "")):
                break
            self._held.append(line)
            self._size += len(line)
        return "".join(islice(self._held, count))


def with_continuations(lines: Iterator[str]) -> Iterator[str]:
    """Join each line to those in which it goes on. Every line keeps its end."""
    ahead = _Lookahead(lines)
    while line := ahead.take():
        yield line + "".join(ahead.take() for _ in range(_further_lines(line, ahead)))


def _further_lines(line: str, ahead: _Lookahead) -> int:
    if _MAY_START_A_MESSAGE.match(line) and _HEADER.match(ahead.peek(1)):
        text = line + ahead.peek(_MOST_LINES)
        end = end_of_exchange(text)
    elif _is_open_code(line) or _is_open_markup(line, ahead):
        text = line + ahead.peek(_MOST_LINES)
        passage = first_passage(LinkedText(text))
        end = passage.end if passage else 0
    else:
        return 0
    return text[:end].rstrip().count("\n")


def _is_open_code(line: str) -> bool:
    if "fetch(" in line:
        return line.count("(") > line.count(")")
    is_in_quotes = line.count("'") % 2 or line.count('"') % 2
    is_open = is_in_quotes or "<<" in line or line.rstrip().endswith(_LEAVES_A_LINE_OPEN)
    return bool(is_open and _NAMES_A_CLIENT.search(line, 0, _MOST_CHARACTERS))


def _is_open_markup(line: str, ahead: _Lookahead) -> bool:
    """Between two tags a document can be cut, so that a sitemap is checked entry by entry."""
    return bool(_STARTS_WITH_A_TAG.match(line)) and not _STARTS_WITH_A_TAG.match(ahead.peek(1))

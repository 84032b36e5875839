"""Reads JSON a value at a time, from a text that may come in pieces.

The pieces are never joined, and the decoder sees only a few at once. One call over a whole
recording would hold the interpreter, and so stop the window, for as long as it took.
"""

from collections.abc import Iterable, Iterator
from json import JSONDecodeError, JSONDecoder
from typing import NamedTuple

from urlprism.base.limits import MAX_INPUT_BYTES
from urlprism.base.patterns import lazy_pattern
from urlprism.base.work import checkpoint

_LOOKAHEAD = 1 << 20  # A value of up to this many characters is decoded in one call.
_SPACE = lazy_pattern(r"[ \t\r\n\ufeff]*")
_ESCAPED_PAIR = r"\\u[dD][89abAB][0-9a-fA-F]{2}\\u[dD][c-fC-F][0-9a-fA-F]{2}"
_ESCAPE = rf'\\["\\/bfnrt]|{_ESCAPED_PAIR}|\\u[0-9a-fA-F]{{4}}'
# Is shorter than the lookahead, so it never ends inside an escape or between the halves of a pair.
_STRETCH_OF_A_STRING = lazy_pattern(rf'(?:[^"\\]{{1,1000}}|{_ESCAPE}){{1,1000}}')


class Place(NamedTuple):
    line: int
    column: int


class BadJsonError(Exception):
    def __init__(self, place: Place, *, is_cut_off: bool) -> None:
        super().__init__(place)
        self.place, self.is_cut_off = place, is_cut_off


class JsonReader:
    def __init__(self, text: str | Iterable[str], decoder: JSONDecoder, start: int = 0) -> None:
        self._decoder = decoder
        self._held = text if isinstance(text, str) else ""
        self._pieces = None if isinstance(text, str) else iter(text)  # None once all have come.
        self._at = start  # In what is held.
        self._held_offset, self._held_place = 0, Place(1, 1)  # Where that starts in the whole.

    @property
    def offset(self) -> int:
        return self._held_offset + self._at

    def peek(self) -> str:
        """Pass any space, and give the next character, or nothing at the end."""
        while True:
            self._look_ahead()
            space = _SPACE.match(self._held, self._at)
            if not (space and space[0]):
                return self._held[self._at : self._at + 1]
            self._at = space.end()

    def members(self, *, is_strict: bool = False) -> Iterator[object]:
        """Yield each name of the object that comes next. The caller reads its value."""
        for _ in self._between("{", "}", is_strict):
            if self.peek() != '"':
                raise self._bad_here()
            name = self.value()
            self._pass(":")
            yield name

    def elements(self, *, is_strict: bool = False) -> Iterator[int]:
        """Yield the offset of each element of the array that comes next. The caller reads it."""
        return self._between("[", "]", is_strict)

    def value(self) -> object:
        self.peek()
        try:
            return self._value()
        except RecursionError:
            raise self._bad_here() from None

    def _value(self) -> object:
        try:
            value, self._at = self._decoder.raw_decode(self._held, self._at)
            return value
        except JSONDecodeError as error:
            may_go_on = self._pieces is not None and self._held[self._at] in '{["'
            if not may_go_on:
                self._at = error.pos
                raise self._bad_here(is_open=error.msg.startswith("Unterminated")) from None
        except ValueError:  # A number of thousands of digits.
            raise self._bad_here() from None
        return self._long_value()

    def _long_value(self) -> object:
        """Take apart a value that doesn't end in what is held, or that has a fault in it."""
        match self.peek():
            case "{":
                return {name: self.value() for name in self.members(is_strict=True)}
            case "[":
                return [self.value() for _ in self.elements(is_strict=True)]
        return self._long_string()

    def _long_string(self) -> str:
        """Cut one that is past the size limit just beyond it, where it is still refused."""
        opening = self._place()
        self._at += 1
        kept: list[str] = []
        length = 0
        while stretch := _STRETCH_OF_A_STRING.match(self._held, self._at):
            if length <= MAX_INPUT_BYTES:
                kept.append(self._decoder.decode(f'"{stretch[0]}"'))
                length += len(kept[-1])
            self._at = stretch.end()
            self._look_ahead()
        if self._held[self._at : self._at + 2] in ("", "\\"):
            raise BadJsonError(opening, is_cut_off=True)
        self._pass('"')
        return "".join(kept)

    def _between(self, opener: str, closer: str, is_strict: bool) -> Iterator[int]:
        """If strict, refuse a comma before the closer, as the decoder does."""
        self._pass(opener)
        while self.peek() != closer:
            checkpoint()
            yield self.offset
            if self.peek() != closer:
                self._pass(",")
                if is_strict and self.peek() == closer:
                    raise self._bad_here()
        self._pass(closer)

    def _pass(self, mark: str) -> None:
        if self.peek() != mark:
            raise self._bad_here()
        self._at += 1

    def _look_ahead(self) -> None:
        while self._pieces is not None and len(self._held) - self._at < _LOOKAHEAD:
            checkpoint()
            if (piece := next(self._pieces, None)) is None:
                self._pieces = None
            else:
                self._held_offset, self._held_place = self.offset, self._place()
                self._held, self._at = self._held[self._at :] + piece, 0

    def _place(self) -> Place:
        line, column = self._held_place
        last_end = self._held.rfind("\n", 0, self._at)
        if last_end < 0:
            return Place(line, column + self._at)
        return Place(line + self._held.count("\n", 0, self._at), self._at - last_end)

    def _bad_here(self, *, is_open: bool = False) -> BadJsonError:
        """`is_open` says that a string starts here and never ends."""
        place = self._place()
        return BadJsonError(place, is_cut_off=is_open or not self.peek())

"""Writes results: exactly into a pipe, and made safe on a terminal."""

import json
import os
import sys
from collections.abc import Iterable
from typing import Any, TextIO

from urlprism.codec.surrogates import SURROGATE, exact_bytes
from urlprism.unicode.visible import with_marks

_COLOURS = {"error": 31, "warning": 33, "note": 36}


class Output:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self.is_terminal = stream.isatty()
        is_refused = os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb"
        self._has_colour = self.is_terminal and not is_refused

    def value(self, text: str, end: str = "\n") -> None:
        """Write a result. A terminal would obey its control characters, so there they are shown."""
        if self.is_terminal:
            self.line(text)
        else:
            self._stream.buffer.write(exact_bytes(text + end))

    def line(self, text: str = "", colour: str = "") -> None:
        """Write a line meant for people, in the colour of a severity."""
        text = with_marks(text)
        if colour and self._has_colour:
            text = f"\x1b[{_COLOURS[colour]}m{text}\x1b[0m"
        self._write(text + "\n")

    def lines(self, texts: Iterable[str]) -> None:
        for text in texts:
            self.line(text)

    def json(self, data: dict[str, Any]) -> None:
        text = json.dumps(data, ensure_ascii=self.is_terminal)
        self._write(SURROGATE.sub(lambda half: f"\\u{ord(half[0]):04x}", text) + "\n")

    def _write(self, text: str) -> None:
        encoding = self._stream.encoding if self.is_terminal else "utf-8"
        self._stream.buffer.write(text.encode(encoding, "backslashreplace"))
        if self.is_terminal:
            self.flush()

    def flush(self) -> None:
        self._stream.flush()


def complain(message: str) -> None:
    if sys.stderr is not None:
        lines = map(with_marks, f"urlprism: {message}".split("\n"))
        print(*lines, sep="\n", file=sys.stderr)

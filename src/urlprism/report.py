"""`inspect`: the one immutable result that both front ends draw."""

from dataclasses import dataclass, field
from typing import Any

from urlprism.codec.encoder import encode_with
from urlprism.codec.errors import CodecError
from urlprism.codec.layers import Stack, peel
from urlprism.codec.modes import MAIN_MODES, Mode
from urlprism.limits import check_size
from urlprism.spans import LinkedText

SCHEMA_VERSION = 1


@dataclass(frozen=True)
class Report:
    """All that is known about one input. `to_dict()` is the stable way to read it."""

    input: str
    stack: Stack = field(repr=False, compare=False)

    @property
    def encoded(self) -> dict[str, str | None]:
        return {mode.name: _encoded_or_none(self.input, mode) for mode in MAIN_MODES}

    @property
    def layers(self) -> tuple[LinkedText, ...]:
        return self.stack.layers

    @property
    def plain(self) -> str:
        return self.stack.plain

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA_VERSION,
            "input": self.input,
            "encoded": self.encoded,
            "layers": [{"text": layer.text} for layer in self.layers],
            "plain": self.plain,
        }


def inspect(text: str) -> Report:
    """Take `text` apart. Malformed text is no error; text past the size limit is."""
    check_size(text)
    return Report(text, peel(LinkedText(text)))


def _encoded_or_none(text: str, mode: Mode) -> str | None:
    try:
        return encode_with(text, mode)
    except CodecError:
        return None

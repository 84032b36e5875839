"""`inspect`: the one immutable result that both front ends draw."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from urlprism.codec.encoder import encode_with
from urlprism.codec.errors import CodecError
from urlprism.codec.layers import Stack, peel
from urlprism.codec.modes import MAIN_MODES, Mode
from urlprism.limits import check_size
from urlprism.spans import LinkedText
from urlprism.url.kinds import WHOLE_INPUT, Kind, kind_of
from urlprism.url.part import Part, Role
from urlprism.url.standards import Standards, read_standards
from urlprism.url.tree import build_tree

SCHEMA_VERSION = 1


@dataclass(frozen=True)
class Report:
    """All that is known about one input. `to_dict()` is the stable way to read it.

    Each section is worked out when it is first asked for.
    """

    input: str
    base: str | None = None

    @cached_property
    def source(self) -> LinkedText:
        return LinkedText(self.input)

    @cached_property
    def stack(self) -> Stack:
        return peel(self.source, syntax=WHOLE_INPUT)

    @property
    def encoded(self) -> dict[str, str | None]:
        return {mode.name: _encoded_or_none(self.input, mode) for mode in MAIN_MODES}

    @property
    def layers(self) -> tuple[LinkedText, ...]:
        return self.stack.layers

    @property
    def plain(self) -> str:
        return self.stack.plain

    @cached_property
    def kind(self) -> Kind:
        return kind_of(self.input, has_base=self.base is not None)

    @cached_property
    def root(self) -> Part:
        return build_tree(self.source, self.kind)

    @property
    def parts(self) -> Sequence[Part]:
        return self.root.parts

    @cached_property
    def standards(self) -> Standards:
        return read_standards(self.input, self.base)

    def to_dict(self) -> dict[str, Any]:
        standards = self.standards
        return {
            "schema": SCHEMA_VERSION,
            "input": self.input,
            "encoded": self.encoded,
            **_stack_dict(self.stack),
            "kind": str(self.kind),
            "parts": [_part_dict(part) for part in self.parts],
            "whatwg": standards.browser and standards.browser.to_dict(),
            "whatwg_error": standards.browser_rejection and standards.browser_rejection.to_dict(),
            "rfc3986": standards.rfc.to_dict(),
        }


def inspect(text: str, *, base: str | None = None) -> Report:
    """Take `text` apart. Malformed text is no error; text past the size limit is."""
    check_size(text)
    check_size(base or "")
    return Report(text, base)


def _stack_dict(stack: Stack) -> dict[str, Any]:
    return {
        "layers": [{"text": layer.text} for layer in stack.layers],
        "plain": stack.plain,
        "stopped": stack.stop and stack.stop.reason,
    }


def _part_dict(part: Part) -> dict[str, Any]:
    described = {
        "role": str(part.role),
        "name": part.name,
        "raw": part.raw.text,
        "span": list(part.span),
        **_stack_dict(part.stack),
        "note": part.note or None,
        "parts": [_part_dict(child) for child in part.parts],
    }
    if part.role is Role.PARAM and part.key:
        described |= {"raw_name": part.key.raw.text, "has_value": part.has_value}
    return described


def _encoded_or_none(text: str, mode: Mode) -> str | None:
    try:
        return encode_with(text, mode)
    except CodecError:
        return None

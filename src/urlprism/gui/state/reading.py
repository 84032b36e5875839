"""One value in each of the forms in which it is read, copied or handed on."""

from dataclasses import replace
from typing import NamedTuple

from urlprism.base.spans import LinkedText, apply_edits
from urlprism.codec.layers import Stack
from urlprism.gui.state.focus import PartPath
from urlprism.report import Report
from urlprism.rules.finding import Finding
from urlprism.url.delimiters import with_levels_apart
from urlprism.url.part import Part, Role, Shape


class Reading(NamedTuple):
    path: PartPath
    part: Part
    fault: Finding | None
    packings: tuple[Part, ...]  # Each inside the last, as base64 is inside a parameter.
    decoded: LinkedText
    shown: LinkedText  # Decoded, and indented if it is JSON.

    @property
    def unpacked_path(self) -> PartPath:
        return self.path + (0,) * len(self.packings)


def decoded(stack: Stack) -> LinkedText:
    """Decode as far as two levels can still be told apart."""
    stack = with_levels_apart(stack)
    if stack.kept:
        return stack.innermost
    # In a=1&b=x%26y, one more decode would make the literal & look like the separator.
    mixed = (layer for layer in stack.layers[1:] if "&" in layer.text and "%26" in layer.text)
    return next(mixed, stack.innermost)


def reading_of(path: PartPath, part: Part, stack: Stack, fault: Finding | None) -> Reading:
    from urlprism.url import json_text  # An empty window reads no value.

    inner, packings = part, []
    while len(inner.parts) == 1 and inner.parts[0].role is Role.PAYLOAD:
        packings.append(inner := inner.parts[0])
    text = decoded(inner.stack if packings else stack)
    is_json = inner.shape in (Shape.OBJECT, Shape.ARRAY) and json_text.is_json(text.text)
    shown = json_text.indented(text) if is_json else text
    _ = shown.map  # Built here, so that painting never has to.
    return Reading(path, part, fault, tuple(packings), text, shown)


def meant_and_arrived(reading: Reading, report: Report) -> tuple[str, str]:
    """Give the two ends of a trace. If the value arrives as meant, trace how it was written."""
    part, fix = reading.part, reading.fault and reading.fault.fix
    if fix:
        fixed = replace(report, input=apply_edits(report.input, fix.edits)).outline.at(reading.path)
        if fixed and fixed.handle == part.handle and fixed.received.text != part.received.text:
            return fixed.received.text, part.received.text
    meant = reading.decoded.text
    return meant, part.raw.text if part.received.text == meant else part.received.text

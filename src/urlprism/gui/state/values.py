"""Lists the values that change when they are decoded, each with its layers."""

from collections.abc import Container, Iterator
from typing import NamedTuple

from urlprism.base.lazy import lazy
from urlprism.base.messages import Text, facts, joined, msg, shortened
from urlprism.base.spans import LinkedText
from urlprism.base.work import checkpoint, with_checkpoints
from urlprism.codec.verdicts import Tone, verdict
from urlprism.gui.state.focus import PartPath
from urlprism.rules.finding import Finding
from urlprism.rules.rule import Severity
from urlprism.url.deferred import holds_a_simple_url
from urlprism.url.part import Part, Role

_MOST_LISTED = 200
_LONGEST_NAME = 40
_TONES = {None: Tone.NEUTRAL, Severity.WARNING: Tone.WARNING, Severity.ERROR: Tone.ERROR}


class ValueLayer(NamedTuple):
    text: LinkedText
    path: PartPath  # Of the part whose layer it is, which for base64 lies inside the value.
    layer: int  # In that part's stack.
    remark: Text = ""
    tone: Tone = Tone.NEUTRAL
    is_read: bool = False  # By the receiver.


class _Placed(NamedTuple):
    part: Part
    path: PartPath
    holder: Part | None  # The outermost value around it.


class LayeredValue:
    """Few values are in view at once, so each is put into words only when it is shown."""

    def __init__(self, placed: _Placed, own: Finding | None, within: Finding | None) -> None:
        self.part, self.path, self._holder = placed
        self.severity = own.severity if own else None
        self.fault = own or within  # Its own, or else the gravest of a value inside it.
        # A verdict takes a pass over the value, which painting can't afford.
        is_simple = not (self.fault or _is_packed(self.part))
        self.layer_count = len(self.part.stack.layers if is_simple else self.layers)

    @property
    def title(self) -> Text:
        name = shortened(self.part.title, _LONGEST_NAME)
        if self._holder is None:
            return name
        return joined(" › ", (shortened(self._holder.title, _LONGEST_NAME), name))

    @lazy
    def layers(self) -> list[ValueLayer]:
        checkpoint()
        part, is_faulty = self.part, self.severity is not None
        layers = [
            ValueLayer(text, self.path, index, _remark(part, index, is_faulty=is_faulty))
            for index, text in enumerate(part.stack.layers)
        ]
        is_sent = self._holder is None and not part.is_in_fragment
        mark = msg("the server reads this") if is_sent else msg("the receiver reads this")
        at = min(part.stack.depth, 1) if part.is_escaped else 0
        packing = layers[at].remark if at == part.stack.depth and _is_packed(part) else None
        tone = _TONES[self.severity] if self.fault else Tone.GOOD
        layers[at] = layers[at]._replace(remark=facts(packing, mark), tone=tone, is_read=True)
        return [*layers, *_payloads(part, self.path)]


class ByValue(NamedTuple):
    values: list[LayeredValue]  # The faulty ones first.
    unlisted: int = 0
    unchanged: int = 0

    @property
    def changed(self) -> int:
        return sum(value.layer_count > 1 for value in self.values) + self.unlisted


class _Choice:
    """Gathers the values that change or are faulty, and counts the outermost others."""

    def __init__(self, faults: dict[PartPath, Finding], around: Container[PartPath]) -> None:
        self._faults, self._around = faults, around
        self.chosen: list[_Placed] = []
        self.unchanged = 0

    def look_below(self, parent: Part, above: PartPath, holder: Part | None) -> None:
        checkpoint()
        for index, part in enumerate(with_checkpoints(parent.parts)):
            path, is_value = (*above, index), _is_value(part)
            if path in self._faults or (is_value and _changes(part)):
                self.chosen.append(_Placed(part, path, holder))
            elif is_value and holder is None:
                self.unchanged += 1
            hides_nothing = is_value and holds_a_simple_url(part) and path not in self._around
            if not hides_nothing and part.parts:
                self.look_below(part, path, holder or (part if is_value else None))


def by_value(root: Part, faults: dict[PartPath, Finding]) -> ByValue:
    # Each faulty value, then those around it, whose layers it went through.
    around: dict[PartPath, Finding] = {}
    for path, fault in faults.items():
        for depth in range(len(path), 0, -1):
            around.setdefault(path[:depth], fault)
    choice = _Choice(faults, around)
    choice.look_below(root, (), None)
    ranks = {path: rank for rank, path in enumerate(around)}
    chosen = sorted(choice.chosen, key=lambda placed: ranks.get(placed.path, len(ranks)))
    values = [
        LayeredValue(placed, faults.get(placed.path), around.get(placed.path))
        for placed in chosen[:_MOST_LISTED]
    ]
    return ByValue(values, len(chosen) - len(values), choice.unchanged)


def _is_value(part: Part) -> bool:
    is_named = part.name is not None and part.role is not Role.PAYLOAD
    return part.is_escaped or is_named or (not part.label and _is_packed(part))


def _is_packed(part: Part) -> bool:
    return bool(part.parts) and not holds_a_simple_url(part) and part.parts[0].role is Role.PAYLOAD


def _changes(part: Part) -> bool:
    return part.stack.depth > 0 or _is_packed(part)


def _remark(part: Part, index: int, *, is_faulty: bool) -> Text:
    if index == part.stack.depth and _is_packed(part):
        return part.note or part.parts[0].title
    if index == part.stack.depth and part.note:
        return part.note
    # Several layers are right for some values, so only a faulty one is told what it is.
    return verdict(part.stack, index).summary if is_faulty and part.stack.depth > 1 else ""


def _payloads(part: Part, path: PartPath) -> Iterator[ValueLayer]:
    for index, payload in enumerate(part.parts if _is_packed(part) else ()):
        here = (*path, index)
        if len(part.parts) > 1:
            yield ValueLayer(payload.raw, here, 0, payload.title)
        else:
            yield ValueLayer(payload.raw, here, 0, _remark(payload, 0, is_faulty=False))
            yield from _payloads(payload, here)

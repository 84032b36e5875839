"""Makes the parts of a tree, and opens each value by the first format that takes it."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from urlprism.base.limits import MAX_INFLATED_BYTES, MAX_NESTING
from urlprism.base.messages import Message, Text, msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText
from urlprism.base.work import checkpoint
from urlprism.codec.layers import NO_SYNTAX, Peeling, Stack, Syntax, peel
from urlprism.url.part import Part, Role, Shape

# Most values hold nothing, and these need not be shown to any format.
_SHORTER_THAN_ANY_PAYLOAD = r"[\w .,-]{0,7}+"
_LOWER_CASE_WORDS = r"(?![0-9]{10})[a-z0-9à-ÿ ,_-]*+"  # But ten digits can be a time.
NUMBERS = lazy_pattern("[0-9.,x-]*+")  # A format may give these a note, but no parts.
_PLAIN = lazy_pattern(f"{_SHORTER_THAN_ANY_PAYLOAD}|{_LOWER_CASE_WORDS}")
_WITHOUT_DELIMITERS = lazy_pattern(r"[A-Za-z0-9_ %.-]*+")  # No container is written so.


class Held(NamedTuple):
    """What a format sees of a value."""

    text: LinkedText  # Decoded.
    name: str | None
    builder: Builder  # For the parts inside it.

    @property
    def host(self) -> str:
        """The host of the nearest URL around the value, in lower case, or an empty string."""
        return self.builder.host


class Contents(NamedTuple):
    shape: Shape = Shape.LEAF
    parts: Sequence[Part] = ()
    note: Text = ""


@dataclass(frozen=True)
class Format:
    fits: Callable[[str], object]  # A first look, by the text alone.
    open: Callable[[Held], Contents | None]  # None leaves the value to later formats.
    # Names a format whose parts are each escaped by themselves, so that decoding stops at it. It
    # is shown only the texts that have a delimiter.
    container: Message | None = None
    # For a container that can also be the look of a layer too many. It gets the text, and the
    # value as it was written.
    owns_escapes: Callable[[str, str], bool] = lambda text, written: True


@dataclass
class Allowance:
    """What all the values of one input may still use between them."""

    inflated_bytes: int = MAX_INFLATED_BYTES


def value_syntax(formats: Sequence[Format]) -> Syntax:
    containers = [each for each in formats if each.container]

    def container(text: str, written: str) -> Message | None:
        if _WITHOUT_DELIMITERS.fullmatch(text):
            return None
        for each in containers:
            if each.fits(text) and each.owns_escapes(text, written):
                return each.container
        return None

    return Syntax(container=container)


class Builder(NamedTuple):
    formats: Sequence[Format]
    value_syntax: Syntax
    peeling: Peeling
    allowance: Allowance
    level: int = 0  # How many values lie around the parts that it makes.
    host: str = ""

    def may_hold_parts(self, text: str) -> bool:
        """Take a first look at a decoded value, without building anything."""
        if _PLAIN.fullmatch(text) or NUMBERS.fullmatch(text):
            return False
        return any(self._fitting(text))

    def _fitting(self, text: str) -> Iterator[Format]:
        may_be_a_container = not _WITHOUT_DELIMITERS.fullmatch(text)
        for each in self.formats:
            if (may_be_a_container or not each.container) and each.fits(text):
                yield each

    def as_written(self, text: LinkedText) -> Stack:
        return Stack((text,), None, self.peeling)

    def peel(self, raw: LinkedText, syntax: Syntax = NO_SYNTAX, *, is_form: bool = False) -> Stack:
        return peel(raw, self.peeling.of_a_form if is_form else self.peeling, syntax)

    def unpeeled(self, raw: LinkedText, syntax: Syntax, *, is_form: bool) -> Stack:
        return Stack((raw,), None, self.peeling.of_a_form if is_form else self.peeling, syntax)

    def verbatim(self, role: Role, text: LinkedText, **details: Any) -> Part:
        """Make a part that is neither decoded nor opened, such as a scheme."""
        return Part(role, self.as_written(text), **details)

    def leaf(self, role: Role, raw: LinkedText, *, is_form: bool = False, **details: Any) -> Part:
        """Make a part that is decoded but not opened, such as a password."""
        return Part(role, self.peel(raw, is_form=is_form), is_escaped=True, **details)

    def value(
        self,
        role: Role,
        raw: LinkedText,
        *,
        is_form: bool = False,
        make: type[Part] = Part,
        **details: Any,
    ) -> Part:
        """Make a part that is decoded and may hold anything, such as a parameter."""
        checkpoint()
        stack = self.peel(raw, self.value_syntax, is_form=is_form)
        is_escaped = role is not Role.VALUE or stack.depth > 0
        return self.opened_value(make(role, stack, is_escaped, **details))

    def opened_value(self, part: Part) -> Part:
        return part if _PLAIN.fullmatch(part.plain) else self._opened(part, part.value)

    def unescaped(self, role: Role, text: LinkedText, **details: Any) -> Part:
        """Make a part that is not decoded and may hold anything, such as a member of JSON."""
        checkpoint()
        return self._opened(self.verbatim(role, text, **details), text)

    def payload(self, name: str, text: LinkedText) -> Part:
        return self.unescaped(Role.PAYLOAD, text, name=name)

    def _opened(self, part: Part, text: LinkedText) -> Part:
        part.shape, part.parts, note = self.contents(text, part.name)
        part.note = part.note or note
        return part

    def contents(self, text: LinkedText, name: str | None) -> Contents:
        for each in self._fitting(text.text):
            if self.level >= MAX_NESTING:
                note = msg("not opened: {limit} levels of nesting is the limit", limit=MAX_NESTING)
                return Contents(note=note)
            if contents := each.open(Held(text, name, self._replace(level=self.level + 1))):
                return contents
        return Contents()

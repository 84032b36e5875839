"""The decode stack: peels one layer after another, and knows when to stop."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

from urlprism.base.lazy import lazy
from urlprism.base.limits import MAX_LAYERS
from urlprism.base.messages import (
    Text,
    msg,
)
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import checkpoint
from urlprism.codec.charsets import UTF8, Charset
from urlprism.codec.escapes import ESCAPE, HEX
from urlprism.codec.problems import Problem, ProblemKind, find_problems, first_problem
from urlprism.codec.tolerant import DecodeOptions, decode_linked

_AFTER_A_NUMBER = f"(?<=[0-9])(?<!%{HEX}{{2}})"
# The codes that no encoder has cause to write.
_RARE_CONTROL, _DIGIT, _LETTER = "0[0-8]|1[0-9]", "3[0-9]", "[46][1-9A-F]|[57][0-9A]"
# Catches "20%50", and leaves "20%20off" alone.
_PERCENTAGE = lazy_pattern(
    f"{_AFTER_A_NUMBER}%(?:{_RARE_CONTROL}|{_DIGIT}|{_LETTER})", re.IGNORECASE
)
# So many escapes before a character that is cut off show encoded text that lost its end:
# "%E4%BA%AC%E9%83" is decoded further, and "100%de" is left alone.
_FEWEST_ESCAPES_BEFORE_A_CUT = 2


@dataclass(frozen=True)
class Peeling:
    """The choices that a stack is peeled with."""

    # The layers whose + is read as a space on the way to the next.
    plus_layers: frozenset[int] = frozenset()
    # The layers to decode even though that does damage.
    forced_layers: frozenset[int] = frozenset()
    charset: Charset = UTF8

    @lazy
    def of_a_form(self) -> "Peeling":
        return Peeling(frozenset({0}), self.forced_layers, self.charset)

    def options(self, index: int) -> DecodeOptions:
        return _shared_options(index in self.plus_layers, index in self.forced_layers, self.charset)


_shared_options = cache(DecodeOptions)  # Each layer of each value keeps one.


@cache
def usual_peeling(charset: Charset) -> Peeling:
    """Each line of a log needs one, and its variant for forms."""
    return Peeling(charset=charset)


@dataclass(frozen=True, slots=True)
class Syntax:
    """What a stack must know of the structure of its text. By default there is none."""

    # The escapes that would pass for real delimiters if they were decoded.
    delimiters: Callable[[str], Sequence[Span]] = lambda text: ()
    # Names what a decoded text is, such as "a URL", if its escapes belong to its own parts. It also
    # gets the text as it was written.
    container: Callable[[str, str], Text | None] = lambda text, written: None


NO_SYNTAX = Syntax()


class Stop(NamedTuple):
    """Why a stack ends while its last layer still holds something shaped like an escape."""

    reason: Text
    span: Span | None = None  # In the last layer; None at the limit, which can't be overridden.
    container: Text | None = None


# Never changed, but not frozen: there are two for each parameter, and that would double their cost.
@dataclass(slots=True)
class Stack:
    """A text as it was written, and after each decode."""

    layers: tuple[LinkedText, ...]
    stop: Stop | None
    peeling: Peeling
    syntax: Syntax = NO_SYNTAX
    # The escaped delimiters in the last layer.
    kept: Sequence[Span] = ()
    _as_bytes: LinkedText | None = field(default=None, compare=False, repr=False)

    @property
    def innermost(self) -> LinkedText:
        return self.layers[-1]

    @property
    def plain(self) -> str:
        return self.layers[-1].text

    @property
    def depth(self) -> int:
        return len(self.layers) - 1

    @property
    def as_bytes(self) -> LinkedText:
        """The last layer, with each escape that isn't text as the byte that it stands for."""
        self._as_bytes = self._as_bytes or self._with_raw_bytes()
        return self._as_bytes

    def _with_raw_bytes(self) -> LinkedText:
        if self.stop or not ESCAPE.search(self.plain):
            return self.innermost
        options = DecodeOptions(raw_bytes=True, charset=self.peeling.charset)
        decoded = decode_linked(self.innermost, options, self.kept)
        return self.innermost if decoded.text == self.plain else decoded

    def again(self, peeling: Peeling) -> "Stack":
        return peel(self.layers[0], peeling, self.syntax)

    def problem(self, index: int) -> Problem | None:
        """Find where a strict decoder would throw on a layer."""
        return first_problem(self.layers[index].text, self.peeling.charset)


def peel(source: LinkedText, peeling: Peeling = Peeling(), syntax: Syntax = NO_SYNTAX) -> Stack:
    if "%" not in source.text and not (peeling.plus_layers and "+" in source.text):
        return Stack((source,), None, peeling, syntax)
    layers = [source]
    unread_before = 0
    stop = None
    while True:
        index, layer = len(layers) - 1, layers[-1]
        plus = index in peeling.plus_layers and "+" in layer.text
        forced = index in peeling.forced_layers
        kept: Sequence[Span] = ()
        escape = ESCAPE.search(layer.text)
        if not plus and not escape:
            break
        checkpoint()
        is_in_doubt = index and not (forced or plus)  # Whether it is meant to be decoded.
        if escape and is_in_doubt and (container := syntax.container(layer.text, source.text)):
            reason = msg(
                "this is {container}, and the escapes left belong to its own parts",
                container=container,
            )
            stop = Stop(reason, Span(*escape.span()), container)
            break
        if index == MAX_LAYERS:
            stop = Stop(
                msg("{limit} layers is the limit, and this one is still encoded", limit=MAX_LAYERS)
            )
            break
        kept = () if forced else syntax.delimiters(layer.text)
        decoded = decode_linked(layer, peeling.options(index), kept)
        unread = decoded.text.count("%") - layer.text.count("%25") - len(kept)
        if is_in_doubt:
            stop = _damage(layer, peeling.charset, has_new_problem=unread > unread_before)
        if stop or decoded.text == layer.text:
            break
        layers.append(decoded)
        unread_before = unread
    return Stack(tuple(layers), stop, peeling, syntax, kept)


def _damage(layer: LinkedText, charset: Charset, *, has_new_problem: bool) -> Stop | None:
    """Judge whether the percent signs that the last decode produced are literal ones.

    Had the text been encoded once more, every one of them would start a readable escape.
    """
    text = layer.text
    if has_new_problem:
        problems = find_problems(text, charset=charset)
        problem = next((each for each in problems if _is_new(layer, each)), None)
        if problem and not _is_cut_short(text, problem):
            return Stop(_reason(problem), problem.span)
    first = _PERCENTAGE.search(text)
    if first and len(_PERCENTAGE.findall(text)) == text.count("%"):
        reason = msg("{escape} follows a number, so its % looks like a percentage", escape=first[0])
        return Stop(reason, Span(*first.span()))
    return None


def _is_new(layer: LinkedText, problem: Problem) -> bool:
    """Tell a problem that the last decode made from one that it only passed on."""
    percent = Span(problem.span.start, problem.span.start + 1)
    return layer.map.to_source(percent).length > 1


def _is_cut_short(text: str, problem: Problem) -> bool:
    """Recognise encoded text that lost its end, where the rest is still worth decoding."""
    at_end = problem.kind is ProblemKind.CUT_OFF and problem.span.end == len(text)
    return at_end and text.count("%", 0, problem.span.start) >= _FEWEST_ESCAPES_BEFORE_A_CUT


def _reason(problem: Problem) -> Text:
    if problem.kind in (ProblemKind.STRAY_PERCENT, ProblemKind.PERCENT_U):
        return msg(
            "the literal % at character {place} would not survive another decode",
            place=problem.span.start + 1,
        )
    return msg(
        "another decode would turn {written} into bytes that aren't text", written=problem.written
    )

"""Lists the other ways to read a stack's text, likeliest first."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

from urlprism.base.spans import Edit, apply_edits
from urlprism.base.work import checkpoint
from urlprism.codec.layers import Stack
from urlprism.codec.problems import ProblemKind, find_problems
from urlprism.codec.tolerant import DecodeOptions, decode_in_each, decode_tolerant
from urlprism.recovery import repairs
from urlprism.recovery.guess import Guesser

_MOST_LISTED = 5  # %E9 is text in more charsets than anyone would read through; %u00E9 has one.
# The problems that choose the repair: the %u00E9 of "%FF%u00E9" counts, but not one that comes
# after a thousand others.
_MOST_SAMPLED = 1000


class Alternative(NamedTuple):
    text: str
    how: str  # A charset's name, or unescape, cesu-8, mojibake or form.

    @property
    def is_charset(self) -> bool:
        return self.how not in ("unescape", "cesu-8", "mojibake", "form")


def read_with(escaped: str, edits: list[Edit], options: DecodeOptions) -> str:
    """Decode a layer, with some stretches read another way."""
    shielded = [Edit(span, new.replace("%", "%25").replace("+", "%2B")) for span, new in edits]
    return decode_tolerant(apply_edits(escaped, shielded), options)


def alternatives(stack: Stack, guesser: Guesser) -> list[Alternative]:
    if stack.stop and stack.stop.container:
        return []
    plain = stack.plain
    if plain.isascii() and "%" not in plain and "\x1b" not in plain:
        return list(_as_an_inner_form(stack))
    found: dict[str, Alternative] = {}
    for each in chain(_alternatives(stack, guesser), _as_an_inner_form(stack)):
        if each.text != plain:
            found.setdefault(each.text, each)
        if len(found) == _MOST_LISTED:
            break
    return list(found.values())


def _as_an_inner_form(stack: Stack) -> Iterator[Alternative]:
    """Read the last escapes as a form's, which another encoder then wrapped.

    Offers "fish & chips" for fish%2B%2526%2Bchips. Leaves a%2Bb%2520c alone: no form writes %20.
    """
    index = stack.depth - 1
    if index < 1 or stack.stop or index in stack.peeling.plus_layers:
        return
    text = stack.layers[index].text
    if "+" in text and " " not in text and "%20" not in text:
        options = DecodeOptions(plus_as_space=True, charset=stack.peeling.charset)
        yield Alternative(decode_tolerant(text, options), "form")


def _alternatives(stack: Stack, guesser: Guesser) -> Iterator[Alternative]:
    if mojibake := repairs.undo_mojibake(stack.plain):
        yield Alternative(apply_edits(stack.plain, mojibake.edits), "mojibake")
    if not stack.peeling.charset.is_utf8:
        return
    # Some legacy bytes happen to be UTF-8 too, so start from the layer that has them all.
    for index, layer in enumerate(stack.layers):
        checkpoint()
        text = layer.text
        if not text.isascii():
            text = apply_edits(text, repairs.escaping_raw_bytes(text))
        kinds = {problem.kind for problem in islice(find_problems(text), _MOST_SAMPLED)}
        if kinds <= {ProblemKind.STRAY_PERCENT} and "%1B" not in layer.text.upper():
            continue
        options = stack.peeling.options(index)
        if ProblemKind.PERCENT_U in kinds:
            yield Alternative(read_with(text, repairs.as_unescape_reads(text), options), "unescape")
        elif pairs := repairs.with_pairs_joined(text):
            yield Alternative(read_with(text, pairs, options), "cesu-8")
        else:
            charsets = [charset for charset, _ in guesser.guesses(text)[: _MOST_LISTED + 1]]
            readings = decode_in_each(text, charsets, plus_as_space=options.plus_as_space)
            for charset, reading in zip(charsets, readings, strict=True):
                checkpoint()
                yield Alternative(reading, charset.name)
        return

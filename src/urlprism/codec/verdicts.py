"""Puts each layer of a stack into words."""

from enum import Enum, auto
from functools import partial
from itertools import islice
from typing import NamedTuple

from urlprism.base.messages import (
    Text,
    msg,
    plural,
    sentences,
    shortened,
)
from urlprism.codec.charsets import Charset
from urlprism.codec.layers import Stack
from urlprism.codec.problems import Problem, ProblemKind, find_problems
from urlprism.codec.surrogates import SURROGATE
from urlprism.codec.tolerant import DecodeOptions, decode_tolerant

_FIRST_LABELS = (msg("As given"), msg("Decoded once"), msg("Decoded twice"))
_MOST_COUNTED = 100  # Three problems give "2 more"; a thousand give "99+ more".
# The text that is decoded around a +, which is ample for an excerpt even if it is all escapes.
_DECODED_BEFORE_PLUS, _DECODED_IN_ALL = 200, 600
# An excerpt starts at the start for "a+b". Where the + would be out of sight, it starts near it.
_LONGEST_LEAD, _SHORTENED_LEAD = 24, 16


class Tone(Enum):
    NEUTRAL = auto()
    GOOD = auto()
    WARNING = auto()
    ERROR = auto()


class LayerVerdict(NamedTuple):
    label: Text
    summary: Text
    tone: Tone
    note: Text = ""


def layer_label(index: int) -> Text:
    if index < len(_FIRST_LABELS):
        return _FIRST_LABELS[index]
    return plural("Decoded {count} time", "Decoded {count} times", index)


def verdict(stack: Stack, index: int, *, nests: bool = False) -> LayerVerdict:
    """`nests` says that the layers past the first are those of values inside values."""
    judged, text = partial(LayerVerdict, layer_label(index)), stack.layers[index].text
    is_last = index == stack.depth
    if is_last and stack.stop and stack.stop.container:
        note = msg("The escapes left belong to its own parts.")
        return judged(stack.stop.container, Tone.GOOD, note)
    if is_last and stack.stop:
        note = msg("Stopped: {reason}.", reason=stack.stop.reason)
        return judged(msg("stopped here"), Tone.WARNING, note)
    charset = stack.peeling.charset
    problems = (
        list(islice(find_problems(text, charset=charset), _MOST_COUNTED)) if "%" in text else []
    )
    only_literal = all(problem.kind is ProblemKind.STRAY_PERCENT for problem in problems)
    if is_last and stack.kept and (only_literal if index else not problems):
        escape = stack.kept[0].of(text)
        note = msg(
            "{escape} stays, or it would pass for a real {delimiter}.",
            escape=escape,
            delimiter=decode_tolerant(escape),
        )
        return judged(msg("delimiters kept"), Tone.GOOD, note)
    if is_last and not text.isascii() and SURROGATE.search(text):
        return judged(
            msg("damaged") if stack.peeling.forced_layers else msg("not all text"), Tone.ERROR
        )
    if is_last and (only_literal if index else not problems):
        return judged(msg("plain text"), Tone.GOOD)
    if problems:
        summary = msg("stray %") if only_literal else msg("broken escapes")
        is_news = not index or _adds_problems(stack, index)
        return judged(summary, Tone.ERROR, _note_on(problems, charset) if is_news else "")
    if nests:
        return judged(msg("inner escapes") if index else msg("nested values"), Tone.NEUTRAL)
    if index:
        return judged(msg("still encoded"), Tone.WARNING)
    return judged(_times_encoded(min([stack.depth, *stack.peeling.forced_layers])), Tone.NEUTRAL)


def _times_encoded(count: int) -> Text:
    in_words = {1: msg("encoded once"), 2: msg("encoded twice")}
    return in_words.get(count) or plural("encoded {count} time", "encoded {count} times", count)


def _note_on(problems: list[Problem], charset: Charset) -> Text:
    first = msg("{sentence}.", sentence=where_it_throws(problems[0], charset))
    others = len(problems) - 1
    if not others:
        return first
    if len(problems) == _MOST_COUNTED:
        return sentences(first, msg("{least}+ more underlined.", least=others))
    return sentences(first, plural("{count} more underlined.", "{count} more underlined.", others))


def where_it_throws(problem: Problem, charset: Charset) -> Text:
    place = problem.span.start + 1
    if charset.is_utf8:
        return msg(
            "decodeURIComponent throws at character {place}: {problem}",
            place=place,
            problem=problem.message,
        )
    return msg(
        "A strict {charset} decoder throws at character {place}: {problem}",
        charset=charset.title,
        place=place,
        problem=problem.message,
    )


def _adds_problems(stack: Stack, index: int) -> bool:
    """Keep a problem that is only passed down from being spelled out on every row."""
    return stack.problem(index - 1) is None


def plus_reading(stack: Stack) -> Text | None:
    """Point out what a form decoder would read, while + is taken as a plus."""
    text = stack.layers[0].text
    if "+" not in text or stack.peeling.plus_layers:
        return None
    start = max(0, text.index("+") - _DECODED_BEFORE_PLUS)
    other = decode_tolerant(
        text[start : start + _DECODED_IN_ALL], DecodeOptions(plus_as_space=True)
    )
    lead = len(decode_tolerant(text[start : text.index("+")]))
    excerpt = other if lead <= _LONGEST_LEAD else "…" + other[lead - _SHORTENED_LEAD :]
    return msg("A form reads + as a space: “{excerpt}”.", excerpt=shortened(excerpt))

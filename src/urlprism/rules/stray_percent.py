"""A literal percent sign that was not encoded."""

import re

from urlprism.base.messages import msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, Span
from urlprism.codec.escapes import ESCAPE, HEX
from urlprism.codec.problems import Problem, ProblemKind
from urlprism.rules.rule import Hit, Remedy, Rule, Severity, excerpt, remedy, write
from urlprism.rules.subject import Value

# An SQL pattern such as %cable% or %2024%, but not %20off%, which starts with an escape.
_WILDCARDS = lazy_pattern(r"%(?!2[0-9A-Fa-f](?![0-9]{2}%))[A-Za-z0-9][\w+ .@-]*+%")
_STARTS_A_WORD = lazy_pattern(
    r"""
      (?i: (?<=[0-9]) %[a-f]{2} [a-z] )                          # after a number: 20%cashback
    | (?<![A-Za-z]) % (?:[ab][a-f]|[c-f][ae]|e[df]) [a-z]        # %face, but not %e9t%e9
    """,
    re.VERBOSE,
)
_HALF_AN_ESCAPE = lazy_pattern(r"%[0-9A-F]\Z|(?<=%[89AB][0-9A-F])%\Z")
# What makes text into links takes 2Fshop.example for a host, and puts a scheme before it.
_SPLIT_BY_A_SCHEME = lazy_pattern(rf"%(?:(https?://){HEX}{{2}}|{HEX}(https?://){HEX})")
_ESCAPE_LENGTH = len("%20")


def _stands_alone(escape: Span, text: str) -> bool:
    has_one_before = escape.start >= _ESCAPE_LENGTH and text[escape.start - _ESCAPE_LENGTH] == "%"
    has_one_after = text.startswith("%", escape.end)
    return escape.length == _ESCAPE_LENGTH and not (has_one_before or has_one_after)


def _swallowed_letters(value: Value) -> list[Span]:
    """Find the literal percent signs that pass for escapes."""
    text = value.raw.text
    if _WILDCARDS.fullmatch(text) and ESCAPE.match(text):
        return [Span(0, 1)]
    return [
        Span(problem.span.start, problem.span.start + 1)
        for problem in value.problems
        if _stands_alone(problem.span, text) and _STARTS_A_WORD.match(text, problem.span.start)
    ]


def is_cut_escape(value: Value, problem: Problem) -> bool:
    """Recognise the start of an escape at the end of text that is otherwise well encoded."""
    text = value.raw.text
    is_half = _HALF_AN_ESCAPE.match(text, problem.span.start) is not None
    return is_half and len(value.problems) == 1 and ESCAPE.search(text) is not None


def _split_escape(value: Value) -> Hit | None:
    raw = value.raw
    found = list(_SPLIT_BY_A_SCHEME.finditer(raw.text))
    if not found:
        return None
    edits = [Edit(Span(*each.span(each.lastindex or 0)), "") for each in found]
    scheme = edits[0].span.of(raw.text)
    return Hit(
        msg("{scheme} was inserted into an escape in {value}", scheme=scheme, value=value.name),
        msg("A strict decoder throws on “{text}”.", text=excerpt(raw.text, found[0].start())),
        raw,
        [Span(*each.span()) for each in found],
        remedy(msg("Remove {text}", text=scheme), raw, edits),
        advice=msg("Something that turns text into links has probably been at this URL."),
    )


def _check(value: Value) -> Hit | None:
    if not value.problems:
        return None
    if split := _split_escape(value):
        return split
    raw, swallowed = value.raw, _swallowed_letters(value)
    strays = [
        problem.span
        for problem in value.problems
        if problem.kind is ProblemKind.STRAY_PERCENT and not is_cut_escape(value, problem)
    ]
    if not (strays or swallowed) or not value.part.is_escaped:
        return None
    spans = sorted({*strays, *swallowed})
    others = {problem.span.start for problem in value.problems} - {span.start for span in spans}
    if others and not strays:
        return None
    if swallowed:
        eaten = raw.text[swallowed[0].start :][:_ESCAPE_LENGTH]
        message = value.for_reader(
            server=msg("The server will take {escape} for an escape, and lose {letters}."),
            receiver=msg("The receiver will take {escape} for an escape, and lose {letters}."),
        ).fill(escape=eaten, letters=eaten[1:])
    else:
        message = msg(
            "A strict decoder throws on “{text}”.", text=excerpt(raw.text, spans[0].start)
        )
    return Hit(
        msg("{value} has a literal % that isn't encoded", value=value.name),
        message,
        raw,
        spans,
        Remedy(
            write("%25"),
            raw,
            lambda: (Edit(Span(span.end, span.end), "25") for span in spans),
            safe=not swallowed and not others and not value.is_nested,
        ),
        Severity.WARNING if value.is_nested else None,
    )


STRAY_PERCENT = Rule(
    "stray-percent",
    Severity.ERROR,
    "A literal `%`, also where the letters after it happen to be hex.",
    msg("A percent sign is written %25."),
    "https://shop.example/search?q=100%%20cotton",
    _check,
    family="bytes",
)

"""A value with more layers of escapes than its receiver takes off."""

import re
from collections.abc import Iterator
from functools import partial

from urlprism.base.messages import msg, plural
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, Span
from urlprism.codec.escapes import ESCAPE, HEX
from urlprism.codec.problems import ProblemKind, find_problems
from urlprism.rules.rule import Hit, Remedy, Rule, Severity, excerpt
from urlprism.rules.subject import Value
from urlprism.url.part import Part, Role

# These have a layer of their own.
_ESCAPED_BY_DESIGN = lazy_pattern(
    r"""
      (?<=[\s"'(=>]) https?://[^\s"'<>]++     # a URL in prose
    | \*= [\w-]++ ' [\w-]*+ ' [^\s;]++        # filename*=UTF-8''… (RFC 8187, section 3.2)
    | \b l_text: .*                           # a caption in an image service's URL
    """,
    re.VERBOSE,
)
_ONE_FORM_VALUE = lazy_pattern(r"[\w.*~%-]++(?:\+[\w.*~%-]++)++", re.ASCII)
# No encoder escapes a letter or a digit, and text has few controls: "%41" and "%03d" are literal.
_RARE_CONTROL, _DIGIT, _LETTER = "0[0-8BCEF]|1", "3[0-9]", "[46][1-9A-F]|[57][0-9A]"
_NEEDED_ESCAPE = lazy_pattern(f"%(?!{_RARE_CONTROL}|{_DIGIT}|{_LETTER}){HEX}{{2}}", re.IGNORECASE)
# A digit shows that this is no word: caf%E9 is an escape, and 20%DEAL is not.
_HIGH_BYTE_WITH_A_DIGIT = lazy_pattern("%[C-F][0-9]")


def _depth(value: Value) -> int:
    stack = value.part.stack
    if stack.depth == 1 and stack.stop and not stack.stop.container:
        # The stack stops before bytes that aren't UTF-8, which may yet be a legacy charset's.
        inner = stack.plain
        kinds = {problem.kind for problem in find_problems(inner)}
        if kinds and ProblemKind.STRAY_PERCENT not in kinds:
            is_encoded = len(ESCAPE.findall(inner)) > 1 or _HIGH_BYTE_WITH_A_DIGIT.search(inner)
            guesses = value.subject.guesser.guesses(inner) if is_encoded else ()
            return 2 if ProblemKind.PERCENT_U in kinds or guesses else 1
    return stack.depth


def _surplus_layers(part: Part, raw: str, depth: int) -> Iterator[Edit]:
    surplus = f"(?<=%)(?:25){{1,{depth - 1}}}(?={HEX}{{2}}|u{HEX}{{4}})"
    # If the first encoder was a form's, its + for a space was escaped along with the rest.
    first = part.stack.layers[depth - 1].text
    if part.role is not Role.SEGMENT and _ONE_FORM_VALUE.fullmatch(first) and "%20" not in first:
        surplus = f"(%(?:25){{{depth - 2}}}2[Bb])|{surplus}"
    found = re.finditer(surplus, raw)
    return (Edit(Span(*match.span()), "+" if match.lastindex else "") for match in found)


def _check(value: Value) -> Hit | None:
    raw = value.raw
    if "%" not in raw.text or value.part.role is Role.HOST or (depth := _depth(value)) < 2:
        return None
    received = value.part.stack.layers[1]
    blanked = _ESCAPED_BY_DESIGN.sub(lambda found: " " * len(found[0]), received.text)
    escape = _NEEDED_ESCAPE.search(blanked)
    if escape is None:
        return None

    if depth == 2:
        title, cure = msg("{value} is encoded twice"), msg("Remove one layer")
    else:
        title = plural("{value} is encoded {count} time", "{value} is encoded {count} times", depth)
        cure = plural("Remove {count} layer", "Remove {count} layers", depth - 1)
    outcome = value.for_reader(
        server=msg("The server decodes once, and will read “{text}”."),
        receiver=msg("The receiver decodes once, and will read “{text}”."),
    )
    return Hit(
        title.fill(value=value.name),
        outcome.fill(text=excerpt(received.text, escape.start())),
        raw,
        [raw.whole],
        Remedy(cure, raw, partial(_surplus_layers, value.part, raw.text, depth)),
    )


DOUBLE_ENCODED = Rule(
    "double-encoded",
    Severity.ERROR,
    "Two or more layers of escapes, also in one parameter only, in half of a value, or inside a "
    "nested URL. Correct nesting is fine: in a URL, a list, matrix parameters, JSON or Rison. So "
    "are literal percent signs.",
    msg("Encode once, where the URL is put together."),
    "https://shop.example/search?q=caf%25C3%25A9",
    _check,
)

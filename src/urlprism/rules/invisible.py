"""Characters that can't be seen, and that nothing around them needs."""

from collections.abc import Iterator
from dataclasses import replace

from urlprism.base.messages import Message, msg, plural
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, Span
from urlprism.base.work import with_checkpoints
from urlprism.rules.rule import Hit, Remedy, Rule, Severity, excerpt, spans_of
from urlprism.rules.subject import Value
from urlprism.unicode.names import code_point, full_name
from urlprism.unicode.visible import EMOJI_SEQUENCE, unicode_pattern
from urlprism.url.part import Role

_JOINING_SCRIPTS = r"\p{scx=Arab}\p{scx=Syrc}\p{scx=Mong}\p{scx=Nkoo}"
_INDIC_SCRIPTS = (
    r"\p{Deva}\p{Beng}\p{Guru}\p{Gujr}\p{Orya}\p{Taml}\p{Telu}\p{Knda}\p{Mlym}\p{Sinh}\p{Mymr}"
)
_SHAPED_BY_JOINERS = rf"[{_JOINING_SCRIPTS}{_INDIC_SCRIPTS}\p{{Indic_Syllabic_Category=Virama}}]"
_WRITES_NO_SPACES = r"[\p{Thai}\p{Khmer}\p{Lao}\p{Mymr}]"
_JOINER = rf"(?<={_SHAPED_BY_JOINERS})[\u200c\u200d\u180b-\u180f]"
_WORD_BREAK = rf"(?<={_WRITES_NO_SPACES})\u200b(?={_WRITES_NO_SPACES})"
_FRENCH_SPACE = r"(?<=\w)[\xa0\u202f](?=[!?:;»])|(?<=«)[\xa0\u202f]"
_GLYPH_VARIANT = r"(?<=\p{Han})\p{Variation_Selector}|(?<=[^\0-\x7f])[\ufe0e\ufe0f]"
_NEEDED = "|".join([EMOJI_SEQUENCE, _JOINER, _WORD_BREAK, _FRENCH_SPACE, _GLYPH_VARIANT])
_UNSEEN = (
    r"[[\p{Cc}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}\xa0\u2007\u202f\u200a\u2800]"
    r"--\p{Cn}]"
)
_SCAN = rf"(?:{_NEEDED})(*SKIP)(*FAIL)|{_UNSEEN}"
# Printable Latin without the soft hyphen, which is spared the slow scan.
_ALL_SEEN = lazy_pattern(r"[ -~\xa1-\xac\xae-\u024f]*+")
_LAYOUT = "\t\r\n"
_SPACES = "\xa0\u2007\u202f\u200a"
_MAY_HOLD_LINES = (Role.PARAM, Role.VALUE, Role.MEMBER, Role.FRAGMENT)
# ASCII's own marks between fields. NUL ends a string, and the others drive a terminal.
_SEPARATORS = frozenset("\x01\x02\x03\x04\x1c\x1d\x1e\x1f")
# All that remains of an emoji once a slug maker has dropped its symbols.
_SELECTORS, _EMOJI_JOINER = frozenset("\ufe0e\ufe0f"), "\u200d"
_HYPHENATED = lazy_pattern(r"[^\s-]*+-\S*+")


def _unseen(value: Value) -> Iterator[Edit]:
    text = value.part.plain
    body = text.strip(_LAYOUT)
    start = len(text) - len(text.lstrip(_LAYOUT))
    may_hold_lines = value.part.role in _MAY_HOLD_LINES
    # A break at the end is stuck to a one-line value, and ordinary after several lines.
    is_text = may_hold_lines and ("\n" in body or "\r" in body or not body)
    for match in with_checkpoints(unicode_pattern(_SCAN).finditer(text)):
        char, span = match[0], Span(*match.span())
        is_inside = start < span.start < start + len(body) - 1
        if char not in _LAYOUT or not (is_text or (may_hold_lines and is_inside)):
            yield Edit(span, " " if char in _SPACES and is_inside else "")


def _purpose(value: Value, unseen: set[str]) -> Message | None:
    """Excuse a%01b and we-%EF%B8%8F-tea, but not ab%01 or A1234%EF%B8%8F."""
    text = value.part.plain
    if unseen <= _SEPARATORS and all(char in text[1:-1] for char in unseen):
        return msg("It seems to separate fields, which is fine if the receiver expects it.")
    is_slug = value.part.role in (Role.SEGMENT, Role.FRAGMENT) or _HYPHENATED.fullmatch(text)
    if is_slug and _SELECTORS.intersection(text) and unseen <= {*_SELECTORS, _EMOJI_JOINER}:
        return msg("It is left of an emoji, and the page's address may really have it.")
    return None


def _check(value: Value) -> Hit | None:
    if _ALL_SEEN.fullmatch(value.part.plain):
        return None
    text = value.part.value
    is_read_so = value.is_leaf and not value.problems and value.part.stack.depth < 2
    edits = list(_unseen(value)) if is_read_so else []
    if not edits:
        return None
    char = edits[0].span.of(text.text)
    title = plural(
        "{value} holds an invisible character",
        "{value} holds {count} invisible characters",
        len(edits),
        value=value.name,
    )
    outcome = value.for_reader(
        server=msg("The server will read “{text}”, with {code} {name}."),
        receiver=msg("The receiver will read “{text}”, with {code} {name}."),
    )
    cure = msg("Use plain spaces") if all(new for _, new in edits) else msg("Remove")
    hit = Hit(
        title,
        outcome.fill(
            text=excerpt(text.text, edits[0].span.start),
            code=code_point(char),
            name=full_name(char),
        ),
        text,
        spans_of(edits),
        Remedy(cure, text, lambda: edits),
    )
    if purpose := _purpose(value, {span.of(text.text) for span in hit.spans}):
        return replace(hit, severity=Severity.NOTE, advice=purpose, remedy=None)
    return hit


INVISIBLE_CHARACTER = Rule(
    "invisible-character",
    Severity.WARNING,
    "Zero-width characters, no-break spaces, a byte order mark, bidi and other controls, or a "
    "stuck newline. Joiners that an emoji or a script needs, and line breaks in a form's text, "
    "are fine. Only a note for a control between fields, and for an emoji's variation selector "
    "in a slug.",
    msg("These come along when text is copied. Trim it before encoding."),
    "https://docs.example/%E2%80%8Bguide",
    _check,
    family="text",
)

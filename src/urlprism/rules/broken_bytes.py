"""Escapes that aren't UTF-8, each kind by name. The first of these that fits a value is heard."""

import re
from collections.abc import Sequence

from urlprism.base.messages import Message, msg, one_of, sentences
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, Span
from urlprism.codec.encoder import escaped
from urlprism.codec.escapes import MULTIBYTE_CHARACTER, TAIL, bytes_of_run, unescape
from urlprism.codec.problems import Problem, ProblemKind
from urlprism.codec.surrogates import exact_bytes
from urlprism.codec.tolerant import decode_tolerant
from urlprism.recovery import repairs
from urlprism.recovery.alternatives import read_with
from urlprism.recovery.guess import Guess
from urlprism.rules.rule import Hit, Remedy, Rule, Severity, excerpt, spans_of
from urlprism.rules.stray_percent import is_cut_escape
from urlprism.rules.subject import Value

_CHARACTER = lazy_pattern(MULTIBYTE_CHARACTER)
_LEADING_TAIL = lazy_pattern(f"(?:{TAIL}){{1,3}}(?={MULTIBYTE_CHARACTER})")
_TELLING_START = lazy_pattern(
    r"""
      %C[23] (?:%.?)? \Z    # Starts that hardly occur but in UTF-8: a Latin letter,
    | %E2%8                 # punctuation,
    | %E3%8[0-3]            # kana,
    | %F0%9F                # an emoji;
    | .* %.? \Z             # or any start that ends in half an escape.
    """,
    re.VERBOSE | re.IGNORECASE,
)
_ONE_BYTE, _TWO_BYTES = len("%C3"), len("%C3%A9")
_CONTROL_BYTE = lazy_pattern(rb"[\0-\x08\x0e-\x1a]")
# A 20-byte info_hash is binary data, and the three bytes of a%80%01 are not.
_SHORTEST_BINARY, _FEWEST_FAULTS_IN_BINARY = 16, 4
_SAMPLE, _GUESSES_WEIGHED, _MOST_OTHER_CHARSETS = 2000, 4, 2
_USE_UTF8 = msg("Browsers and most servers expect UTF-8.")
_WRITE_AS_UTF8 = msg("Write as UTF-8")


def _of_kind(value: Value, *kinds: ProblemKind) -> list[Problem]:
    return value.problems and [problem for problem in value.problems if problem.kind in kinds]


def _bad_bytes(value: Value) -> list[Problem]:
    problems = value.problems
    return problems and [each for each in problems if each.kind is not ProblemKind.STRAY_PERCENT]


def _spans(problems: list[Problem]) -> list[Span]:
    return [problem.span for problem in problems]


def _meant(value: Value, edits: list[Edit]) -> str:
    raw, options = value.raw.text, value.part.stack.peeling.options(0)
    before = decode_tolerant(raw[: edits[0].span.start], options) if edits else ""
    return excerpt(read_with(raw, edits, options), len(before))


def _as_utf8(title: Message, value: Value, edits: list[Edit], *, safe: bool = False) -> Remedy:
    return Remedy(title, value.raw, lambda: [Edit(s, escaped(new)) for s, new in edits], safe)


def _check_percent_u(value: Value) -> Hit | None:
    found = _of_kind(value, ProblemKind.PERCENT_U)
    if not found:
        return None
    edits = repairs.as_unescape_reads(value.raw.text)
    return Hit(
        msg("{value} was written by JavaScript's escape()", value=value.name),
        msg(
            "Most decoders throw on {escape} or leave it. It means “{text}”.",
            escape=found[0].written,
            text=_meant(value, edits),
        ),
        value.raw,
        spans_of(edits) or _spans(found),
        _as_utf8(_WRITE_AS_UTF8, value, edits, safe=not value.is_nested),
    )


def _check_surrogates(value: Value) -> Hit | None:
    found = _of_kind(value, ProblemKind.SURROGATE)
    edits = repairs.with_pairs_joined(value.raw.text) if found else []
    if not found or not (edits or found == _bad_bytes(value)):
        return None
    if not edits:
        message = msg(
            "{escape} is half of a UTF-16 pair, and the other half is gone.",
            escape=found[0].written,
        )
        title = msg("{value} holds half a character", value=value.name)
        return Hit(title, message, value.raw, _spans(found))
    return Hit(
        msg("{value} has a character encoded in two halves", value=value.name),
        msg(
            "UTF-8 decoders reject the halves. Joined, it reads “{text}”.",
            text=_meant(value, edits),
        ),
        value.raw,
        _spans(found),
        _as_utf8(msg("Join the halves"), value, edits, safe=True),
    )


def _spelled_by(overlong: Problem) -> str:
    lead, *rest = bytes_of_run(overlong.written)
    number = lead & (0x3F >> len(rest))
    for byte in rest:
        number = number << 6 | byte & 0x3F
    return chr(number)


def _check_overlong(value: Value) -> Hit | None:
    found = _of_kind(value, ProblemKind.OVERLONG)
    if not found or found != _bad_bytes(value):
        return None
    # The same two bytes are everyday characters in Korean and Chinese charsets.
    chars, guesser = [_spelled_by(problem) for problem in found], value.subject.guesser
    is_long = found[0].span.length > _TWO_BYTES
    is_evasive = len(found) == 1 or is_long or not any(map(str.isalnum, chars))
    guesses = guesser.guesses(value.raw.text)
    is_text = guesses and (guesser.hints.favour(guesses[0].charset) or not is_evasive)
    if is_text and chars[0] not in "./\\":
        return None
    edits = [Edit(problem.span, char) for problem, char in zip(found, chars, strict=True)]
    return Hit(
        msg("{value} has a forbidden, overlong spelling", value=value.name),
        msg(
            "Strict decoders reject {escape}; a lax one reads “{char}”, "
            "which a filter before it has not seen.",
            escape=found[0].written,
            char=excerpt(chars[0]),
        ),
        value.raw,
        _spans(found),
        _as_utf8(msg("Write the short form"), value, edits),
    )


def _lost_its_end(problem: Problem, text: str) -> bool:
    """Tell the start of a UTF-8 character, as in caf%C3, from a Latin-1 letter, as in caf%E9."""
    if problem.kind is not ProblemKind.CUT_OFF:
        return False
    # The first hex digit of a character gives its length, and C and D give the same.
    lead, *others = (
        escapes[1].upper().replace("D", "C")
        for escapes in (problem.written, *_CHARACTER.findall(text))
    )
    is_well_begun = others and problem.span.length > _ONE_BYTE
    return bool(lead in others or is_well_begun or _TELLING_START.match(problem.written))


def _check_truncated(value: Value) -> Hit | None:
    if not value.problems or not value.charset.is_utf8:
        return None
    text, found = value.raw.text, _bad_bytes(value)
    spans = _spans(found)
    if is_cut_escape(value, value.problems[0]):
        spans = [Span(value.problems[0].span.start, len(text))]
    elif (head := _LEADING_TAIL.match(text)) and all(span.end <= head.end() for span in spans):
        spans = [Span(*head.span())]
    elif len(found) != 1 or not _lost_its_end(found[0], text):
        return None
    return Hit(
        msg("{value} is cut off inside a character", value=value.name),
        msg(
            "{escape} is only part of a character, so strict decoders throw. The rest is gone.",
            escape=spans[0].of(text),
        ),
        value.raw,
        spans,
    )


def _check_legacy(value: Value) -> Hit | None:
    text, found = value.raw.text, _bad_bytes(value)
    is_shifted = value.part.is_escaped and "\x1b$B" in value.part.plain
    if not (found or is_shifted) or not value.charset.is_utf8:
        return None
    guesser = value.subject.guesser
    guesses = guesser.guesses(text)
    # Legacy bytes form short UTF-8 characters by chance, but hardly more long ones than faults.
    long_characters = sum(len(char) > _TWO_BYTES for char in _CHARACTER.findall(text))
    if not guesses or not guesses[0].is_convincing or long_characters > len(found):
        return None
    charset = guesses[0].charset
    if not charset.is_multibyte and charset.name.endswith("1252") and _CHARACTER.search(text):
        edits = repairs.as_unescape_reads(text)  # Latin-1 beside UTF-8, in one value.
    else:
        edits = repairs.in_charset(text, charset)
    message = msg(
        "A UTF-8 decoder throws or reads �. In {charset} it is “{text}”.",
        charset=charset.title,
        text=_meant(value, edits),
    )
    spans = spans_of(edits) or [value.raw.whole]
    if charset == guesser.hints.declared:
        title = msg("{value} is in {charset}, not UTF-8", value=value.name, charset=charset.title)
        advice = msg("The URL names this charset itself.")
        return Hit(title, message, value.raw, spans, severity=Severity.NOTE, advice=advice)
    return Hit(
        msg("{value} seems to be in {charset}, not UTF-8", value=value.name, charset=charset.title),
        message,
        value.raw,
        spans,
        _as_utf8(_WRITE_AS_UTF8, value, edits),
        advice=sentences(_USE_UTF8, _other_charsets(text, guesses)),
    )


def _other_charsets(text: str, guesses: Sequence[Guess]) -> Message | None:
    """Name the likely charsets that read the text otherwise than the first guess does."""
    likely = [charset for charset, is_convincing in guesses[:_GUESSES_WEIGHED] if is_convincing]
    if len(likely) == 1:
        return None
    data = unescape(exact_bytes(text[:_SAMPLE]))
    by_result: dict[str, str] = {}
    for charset in likely:
        by_result.setdefault(charset.read(data), charset.title)
    others = list(by_result.values())[1 : 1 + _MOST_OTHER_CHARSETS]
    return msg("It could also be {charsets}.", charsets=one_of(others)) if others else None


def _looks_binary(escapes: str) -> bool:
    data = unescape(exact_bytes(escapes))
    return len(data) >= _SHORTEST_BINARY and _CONTROL_BYTE.search(data) is not None


def _check_invalid(value: Value) -> Hit | None:
    found = _bad_bytes(value)
    if not found or (not value.part.is_escaped and not re.search("%[0-9A-F]{2}", value.raw.text)):
        return None
    is_binary = len(found) >= _FEWEST_FAULTS_IN_BINARY and _looks_binary(value.raw.text)
    return Hit(
        msg(
            "{value} holds bytes that aren't {charset}",
            value=value.name,
            charset=value.charset.title,
        ),
        msg("{problem}, so a decoder throws or reads �.", problem=found[0].message),
        value.raw,
        _spans(found),
        severity=Severity.NOTE if is_binary else None,
    )


BROKEN_BYTES = (
    Rule(
        "percent-u",
        Severity.ERROR,
        "The `%uXXXX` that JavaScript's `escape()` writes.",
        msg("Use encodeURIComponent in place of escape."),
        "https://erp.example/find?name=%u041A%u0438%u0457%u0432",
        _check_percent_u,
        family="bytes",
    ),
    Rule(
        "split-surrogates",
        Severity.ERROR,
        "The halves of a UTF-16 pair, each encoded by itself (CESU-8).",
        msg("Encode whole characters, not UTF-16 units."),
        "https://chat.example/send?text=%ED%A0%BD%ED%BA%80",
        _check_surrogates,
        family="bytes",
    ),
    Rule(
        "overlong-utf8",
        Severity.ERROR,
        "A character spelled with more bytes than UTF-8 allows.",
        msg("No encoder writes this; it is a way to slip past filters."),
        "https://files.example/a%C0%AFb",
        _check_overlong,
        family="bytes",
    ),
    Rule(
        "truncated-character",
        Severity.ERROR,
        "A character or an escape that a length limit cut in two. There is no fix.",
        msg("Shorten text before encoding it, and by characters."),
        "https://blog.example/%E4%BA%AC%E9%83",
        _check_truncated,
        family="bytes",
    ),
    Rule(
        "legacy-charset",
        Severity.WARNING,
        "Latin-1, the Windows code pages, Shift_JIS, EUC-JP, EUC-KR, GBK or Big5, judged for each "
        "value. The top-level domain helps to rank the readings. Only a note where a parameter "
        "names the charset.",
        _USE_UTF8,
        "https://shop.example/list?q=%83J%83%81%83%89",
        _check_legacy,
        family="bytes",
    ),
    Rule(
        "invalid-utf8",
        Severity.ERROR,
        "Bytes that are text in no likely charset. Only a note for what looks like binary data.",
        msg("Encode text as UTF-8, and binary data as base64url."),
        "https://api.example/item?id=a%80b",
        _check_invalid,
        family="bytes",
    ),
)

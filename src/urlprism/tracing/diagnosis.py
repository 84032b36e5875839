"""Finds the step of a chain at which the damage is done, and says what to change."""

from collections.abc import Sequence
from typing import NamedTuple

from urlprism.codec.charsets import UTF8
from urlprism.codec.modes import Quirk
from urlprism.tracing.operations import UNDOES, Action, Operation
from urlprism.wording import times


class Diagnosis(NamedTuple):
    step: int | None  # None if the value arrives intact.
    summary: str
    advice: str = ""


_LANGUAGE = {Action.HTML_ESCAPE: "HTML", Action.JSON_ESCAPE: "JSON"}


def diagnose(sent: str, chain: Sequence[tuple[Operation, str | None]]) -> Diagnosis:
    if not chain or chain[-1][1] == sent:
        return Diagnosis(None, "It arrives intact.")
    # The layers put on and not yet taken off, each with the text that it was put on.
    layers: list[tuple[int, Operation, str]] = []
    before = sent
    for index, (operation, after) in enumerate(chain):
        if after is None:
            advice = "Encode the value first, with the encoder that matches this decoder."
            is_decoder = operation.action is Action.DECODE
            return Diagnosis(index, f"{operation.title} throws.", advice * is_decoder)
        undone = UNDOES.get(operation.action)
        matching = next((each for each in reversed(layers) if each[1].action is undone), None)
        if operation.action in UNDOES.values():
            layers.append((index, operation, before))
        elif matching and after == matching[2]:
            layers.remove(matching)
        elif matching and (after != before or "+" in after):
            return Diagnosis(index, *_mismatch(matching[1], operation, matching[2], before, after))
        elif after != before:
            return Diagnosis(index, *_harm(operation, before, is_encoded=bool(layers)))
        before = after
    results = [after for _, after in chain]
    return _left_on([(index, op) for index, op, text in layers if results[index] != text])


def _mismatch(
    encoder: Operation, decoder: Operation, original: str, encoded: str, decoded: str
) -> tuple[str, str]:
    wrote, reads = encoder.mode, decoder.mode
    if wrote is None or reads is None:
        return (
            f"It changed between {encoder.title} and {decoder.title}.",
            "Undo layers in reverse order.",
        )
    if encoder.charset != decoder.charset:
        return (
            f"It was encoded in {encoder.charset.title} and decoded as {decoder.charset.title}.",
            "Set both sides to UTF-8.",
        )
    if (Quirk.UTF16 in wrote.quirks) != (Quirk.UTF16 in reads.quirks) and not original.isascii():
        return (
            "JavaScript's escape and unescape don't use UTF-8, and the other side does.",
            "Use encodeURIComponent and decodeURIComponent in their place.",
        )
    if wrote.space_as_plus and not reads.space_as_plus and " " in original:
        return (
            f"A space was written as +, and {decoder.title} leaves + alone.",
            "Decode it as a form, or have the sender write %20.",
        )
    if reads.space_as_plus and "+" in wrote.keeps and "+" in original and "+" in encoded:
        return (
            f"{encoder.title} leaves + as it is, and the decoder reads it as a space.",
            "Encode with a function that writes %2B, such as encodeURIComponent.",
        )
    if reads.stays_escaped and "%" in decoded:
        return f"{decoder.title} leaves escaped delimiters as they are.", "Use decodeURIComponent."
    if "%" in wrote.keeps and "%" in original:
        return (
            f"{encoder.title} leaves % as it is, so the value's own % was decoded.",
            "Encode the value before it goes into the URL.",
        )
    return (
        f"It changed between {encoder.title} and {decoder.title}.",
        "Undo layers in reverse order.",
    )


def _harm(operation: Operation, before: str, *, is_encoded: bool) -> tuple[str, str]:
    details = operation.details
    if operation.action is Action.DECODE:
        as_form = operation.mode and operation.mode.space_as_plus and "+" in before
        if operation.charset is not UTF8:
            return f"It was decoded as {operation.charset.title}.", "Set both sides to UTF-8."
        if as_form:
            return (
                "It was form-decoded without having been encoded, so + became a space.",
                "Encode the value before sending it, so that + travels as %2B.",
            )
        return (
            "It was decoded once more than it was encoded.",
            "Encode the value before sending it, or drop a decode: most frameworks do one for you.",
        )
    if operation.action is Action.MISREAD:
        if details["read"] == "ascii":
            return (
                "It passed through ASCII, which has no such characters.",
                "Set that hop to UTF-8.",
            )
        return f"{operation.title.replace(' read ', ' were read ')}.", "Set both sides to UTF-8."
    if operation.action is Action.CUT:
        how = "The encoder left it as it is." if is_encoded else "It was not encoded."
        escape = f"%{ord(details['at']):02X}"
        return (
            f"It was cut at its {details['at']}. {how}",
            f"Encode the value by itself, so that {details['at']} travels as {escape}.",
        )
    if operation.action is Action.NORMALIZE:
        return (
            f"It was normalised to {details['form']}: alike to the eye, with other code points.",
            "Normalise both sides to NFC before comparing them.",
        )
    language = _LANGUAGE[UNDOES[operation.action]]
    return (
        f"It was read as {language} without having been escaped for it.",
        f"Escape the value where it is written into {language}.",
    )


def _left_on(layers: list[tuple[int, Operation]]) -> Diagnosis:
    index, last = layers[-1]
    if language := _LANGUAGE.get(last.action):
        return Diagnosis(
            index,
            f"It was escaped for {language} and never unescaped.",
            f"Escape only where {language} is written, and read that with a {language} parser.",
        )
    count = sum(operation.action is Action.ENCODE for _, operation in layers)
    charset = "" if last.charset is UTF8 else f", in {last.charset.title}"
    return Diagnosis(
        index,
        f"It was encoded {times(count)} more than it was decoded{charset}.",
        "Drop the extra encode: a URL builder or HTTP client may do one for you. "
        "Or decode on arrival.",
    )

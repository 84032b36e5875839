"""Decodes one layer exactly as a mode's real function does."""

import re
from functools import lru_cache

from urlprism.codec.errors import CodecError
from urlprism.codec.escapes import unescape
from urlprism.codec.modes import Mode, OnBadInput, mode_named
from urlprism.codec.problems import first_problem
from urlprism.codec.surrogates import well_formed
from urlprism.codec.tolerant import decode_clean, decode_tolerant
from urlprism.limits import MAX_INPUT_BYTES, check_size


def decode(text: str, mode: str = "component") -> str:
    """Remove exactly one layer of percent-encoding, as the function that `mode` names does.

    Raises `CodecError` where that function throws.
    """
    if len(text) * 4 > MAX_INPUT_BYTES:
        # An escape counts as the byte it stands for, so whatever `encode` writes can be read.
        check_size(text, allowance=2 * min(text.count("%"), len(text) // 3))
    return decode_with(text, mode_named(mode))


def decode_with(text: str, mode: Mode) -> str:
    if mode.space_as_plus:
        text = text.replace("+", " ")
    if mode.on_bad_input is OnBadInput.REPLACE:
        return unescape(well_formed(text).encode()).decode("utf-8", "replace")
    shielded = text
    if mode.stays_escaped:
        shielded = _percent_of(mode.stays_escaped).sub("%25", text)
    decoded = decode_clean(shielded)
    if decoded is not None:
        return decoded
    if mode.on_bad_input is OnBadInput.THROW and (problem := first_problem(text)):
        raise CodecError(problem.message, *problem.span)
    return decode_tolerant(shielded)


@lru_cache
def _percent_of(characters: frozenset[str]) -> re.Pattern[str]:
    codes = "|".join(f"{ord(char):02X}" for char in sorted(characters))
    return re.compile(f"%(?={codes})", re.IGNORECASE)

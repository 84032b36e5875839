"""Passes over the URLs and values in which no rule can find anything, as is so of most.

A new rule that finds a fault in such text needs an exception here. tests/rules/test_first_look.py
fails until it has one.
"""

import re

from urlprism.base.patterns import lazy_pattern
from urlprism.rules import words
from urlprism.rules.base64_looks import has_lost_a_plus
from urlprism.sources.item import Item
from urlprism.url.part import Part, Role
from urlprism.url.simple_pair import SIMPLE_PIECE, decode_simple
from urlprism.url.simple_url import WEB_SCHEMES

_UNRESERVED = r"[A-Za-z0-9._~-]"
_ALL_UNRESERVED = lazy_pattern(f"{_UNRESERVED}*+")
_SIMPLE_VALUE = lazy_pattern(f"(?:{SIMPLE_PIECE})*+")
# Nobody decodes a member of JSON, so it may hold any printable ASCII.
_PLAIN_MEMBER = lazy_pattern(r"[^%+\0-\x1f\x7f-\U0010ffff]*+")
# Escaped ASCII punctuation, without % and + and the backslash, which rules look for.
_PUNCTUATION = "%(?:2[02346CF]|3[A-F]|40|5[BDE]|7[BCD])"
_WELL_WRAPPED = lazy_pattern(f"(?:%7B%22|https?%3A%2F%2F)(?:{_UNRESERVED}++|{_PUNCTUATION})*+")
_IN_A_QUERY = (Role.PARAM, Role.NAME)
_PLAIN_HOST = r"(?:(?!xn--)[a-z][a-z0-9-]*+\.?)++"
_PACKED_URL = "https?-3A|aHR0c"  # As Proofpoint and base64 write its start.
_PLAIN_PAIR = f"{_UNRESERVED}++=(?!{_PACKED_URL}){_UNRESERVED}*+"
_PLAIN_URL = lazy_pattern(
    rf"""
    (?: https?://{_PLAIN_HOST} (?=[/?]|\Z) | (?=/[^/]) )
    (?: /{_UNRESERVED}++ )*+ /?
    (?: \?{_PLAIN_PAIR} (?:&{_PLAIN_PAIR})*+ )?
    """,
    re.VERBOSE,
)


def has_nothing_to_check(item: Item) -> bool:
    return not item.clues and is_plain_url(item.text.text)


def is_plain_url(url: str) -> bool:
    return bool(_PLAIN_URL.fullmatch(url)) and not words.LEFTOVER.search(url)


def is_worth_building(role: Role, text: str) -> bool:
    """Judge a deferred part: a member, a segment, or a simple pair after decoding."""
    if role is not Role.PARAM:
        return could_have_a_fault(role, text)
    if words.LEFTOVER.search(text) or ".." in text:
        return True
    value = text.partition("=")[2]
    return not is_plain_url(value) if value.startswith(WEB_SCHEMES) else has_lost_a_plus(value)


def is_well_wrapped(value: Part) -> bool:
    """Recognise JSON or a URL that a strict encoder wrote once. Only its parts can be faulty."""
    holds_parts = value.role is Role.PARAM and value.parts
    return bool(holds_parts and _WELL_WRAPPED.fullmatch(value.raw.text))


def _is_simple(written: str) -> bool:
    return _SIMPLE_VALUE.fullmatch(written) is not None and ".." not in written


def could_have_a_fault(role: Role, written: str) -> bool:
    if role is Role.MEMBER:
        return not _PLAIN_MEMBER.fullmatch(written) or has_lost_a_plus(written)
    if not _ALL_UNRESERVED.fullmatch(written):
        if role not in _IN_A_QUERY or not _is_simple(written):
            return True
        if "%20" in written and has_lost_a_plus(decode_simple(written)):
            return True
    return words.LEFTOVER.search(written) is not None

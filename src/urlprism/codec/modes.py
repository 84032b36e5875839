"""The ways to encode and decode, as data."""

from dataclasses import dataclass
from enum import Enum, auto

from urlprism.codec import sets


class OnBadInput(Enum):
    THROW = auto()
    REPLACE = auto()  # with U+FFFD
    LEAVE = auto()  # as written


@dataclass(frozen=True)
class Mode:
    name: str
    title: str
    keeps: frozenset[str]
    on_bad_input: OnBadInput
    space_as_plus: bool = False
    stays_escaped: frozenset[str] = frozenset()


URI = Mode("uri", "encodeURI", sets.URI, OnBadInput.THROW, stays_escaped=sets.URI_DELIMITERS)
COMPONENT = Mode("component", "encodeURIComponent", sets.COMPONENT, OnBadInput.THROW)
FORM = Mode("form", "URLSearchParams", sets.FORM, OnBadInput.REPLACE, space_as_plus=True)
MAIN_MODES = (URI, COMPONENT, FORM)

RFC3986 = Mode("rfc3986", "strict RFC 3986", sets.UNRESERVED, OnBadInput.THROW)
URL_PARSER_MODES = (
    Mode("fragment", "WHATWG fragment", sets.FRAGMENT, OnBadInput.LEAVE),
    Mode("query", "WHATWG query", sets.QUERY, OnBadInput.LEAVE),
    Mode("special-query", "WHATWG special-query", sets.SPECIAL_QUERY, OnBadInput.LEAVE),
    Mode("path", "WHATWG path", sets.PATH, OnBadInput.LEAVE),
    Mode("userinfo", "WHATWG userinfo", sets.USERINFO, OnBadInput.LEAVE),
)
MODES = {mode.name: mode for mode in (*MAIN_MODES, RFC3986, *URL_PARSER_MODES)}


def mode_named(name: str) -> Mode:
    try:
        return MODES[name]
    except KeyError:
        raise ValueError(f"unknown mode {name!r}; choose from {', '.join(MODES)}") from None

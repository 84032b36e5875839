"""A character's class and role in the syntax of RFC 3986."""

from enum import Enum

from urlprism.codec import sets
from urlprism.codec.surrogates import SURROGATE, raw_byte


class CharacterClass(Enum):
    UNRESERVED = "unreserved"
    GENERAL_DELIMITER = "reserved, general delimiter"
    SUB_DELIMITER = "reserved, sub-delimiter"
    OTHER = "other"


_ROLES = {
    ":": "ends the scheme, and starts a port or password",
    "/": "separates path segments",
    "?": "starts the query",
    "#": "starts the fragment",
    "[": "opens an IPv6 address",
    "]": "closes an IPv6 address",
    "@": "ends the user name and password",
    "&": "separates query parameters",
    "=": "separates a name from its value",
    "+": "a space in a query, a plus in a path",
    ";": "starts a parameter in a path segment",
    ",": "often separates items of a list",
    "%": "starts an escape",
    " ": "never allowed in a URL",
}


def character_class(char: str) -> CharacterClass:
    if char in sets.UNRESERVED:
        return CharacterClass.UNRESERVED
    if char in sets.GENERAL_DELIMITERS:
        return CharacterClass.GENERAL_DELIMITER
    return CharacterClass.SUB_DELIMITER if char in sets.SUB_DELIMITERS else CharacterClass.OTHER


def role(char: str) -> str:
    if char in _ROLES:
        return _ROLES[char]
    if char in sets.UNRESERVED:
        return "means the same escaped or not"
    if char in sets.SUB_DELIMITERS:
        return "an application may give it a meaning"
    if raw_byte(char) is not None:
        return "a byte that isn't part of any UTF-8 character"
    if SURROGATE.match(char):
        return "half of a UTF-16 pair, with no UTF-8 form"
    return "not allowed in a URL" if char.isascii() else "not ASCII, so every mode encodes it"


_ENDS = {
    "scheme": {":": "ends it"},
    "user": {
        ":": "starts the password",
        "@": "ends the login",
        **dict.fromkeys("/?#", "cuts the URL short"),
    },
    "host": {
        ".": "separates labels",
        ":": "starts the port",
        "@": "makes what precedes it a login",
        **{char: _ROLES[char] for char in "[]?#"},
        "/": "starts the path",
    },
    "path": {
        "/": "separates segments",
        ".": "is data, but . and .. alone move the path",
        **{char: _ROLES[char] for char in "?#"},
    },
    "query": {"+": "is read as a space", **{char: _ROLES[char] for char in "&=#"}},
    "fragment": {},
}
_DATA = sets.UNRESERVED | sets.SUB_DELIMITERS
_ALLOWED = {
    "scheme": sets.ALPHANUMERIC | set("+-."),
    "user": _DATA,
    "host": _DATA,
    "path": _DATA | set(":@"),
    "query": _DATA | set(":@/?"),
    "fragment": _DATA | set(":@/?"),
}


def roles_by_part(char: str) -> dict[str, str]:
    """Say what a raw ASCII character does in each part of a URL, after RFC 3986 section 3."""

    def role_in(part: str) -> str:
        if char in _ENDS[part]:
            return _ENDS[part][char]
        if char in _ALLOWED[part]:
            return "is allowed as it is"
        if char == "%" and part != "scheme":
            return _ROLES[char]
        return (
            "is not allowed" if part in ("scheme", "host") else f"must be written %{ord(char):02X}"
        )

    return {part: role_in(part) for part in _ALLOWED}

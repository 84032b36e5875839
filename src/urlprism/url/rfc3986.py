"""What RFC 3986 reads: its grammar (section 3) and reference resolution (section 5.2)."""

import re
from dataclasses import dataclass
from ipaddress import IPv6Address
from typing import Any, NamedTuple

from urlprism.base.messages import Text, msg, render
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Span
from urlprism.codec.escapes import HEX
from urlprism.unicode.names import code_point
from urlprism.url.split import Components, split

# The grammar's sets of characters, each as the inside of a regular expression's brackets.
_UNRESERVED = r"A-Za-z0-9\-._~"  # 2.3
_SUB_DELIMS = "!$&'()*+,;="  # 2.2
_PCHAR = f"{_UNRESERVED}{_SUB_DELIMS}:@"  # 3.3


def _all_but(allowed: str) -> re.Pattern[str]:
    """Match what is neither one of these characters nor an escape (2.1)."""
    return lazy_pattern(f"[^{allowed}%]|%(?!{HEX}{{2}})")


_FORBIDDEN = {
    "userinfo": _all_but(f"{_UNRESERVED}{_SUB_DELIMS}:"),  # 3.2.1
    "host": _all_but(f"{_UNRESERVED}{_SUB_DELIMS}"),  # 3.2.2
    "port": lazy_pattern("[^0-9]"),  # 3.2.3
    "path": _all_but(f"{_PCHAR}/"),  # 3.3
    "query": _all_but(f"{_PCHAR}/?"),  # 3.4
    "fragment": _all_but(f"{_PCHAR}/?"),  # 3.5
}
_FUTURE_ADDRESS = lazy_pattern(rf"\[[vV]{HEX}+\.[{_UNRESERVED}{_SUB_DELIMS}:]+\]")  # 3.2.2
_COLON_IN_FIRST_SEGMENT = lazy_pattern("[^/:]*+:")  # 4.2

COMPONENT_TITLES = {
    "scheme": msg("scheme"),
    "userinfo": msg("userinfo"),
    "host": msg("host"),
    "port": msg("port"),
    "path": msg("path"),
    "query": msg("query"),
    "fragment": msg("fragment"),
}


class Rejection(NamedTuple):
    """Why a standard refuses an input, and where."""

    name: str  # The standard's own: a rule of the RFC's grammar, or a browser's `Violation`.
    span: Span
    reason: Text

    @property
    def message(self) -> Text:
        return msg(
            "{name} at character {place}: {reason}",
            name=self.name,
            place=self.span.start + 1,
            reason=self.reason,
        )

    def __str__(self) -> str:
        return str(self.message)

    def to_dict(self) -> dict[str, Any]:
        return {"name": str(self.name), "span": list(self.span), "message": render(self.reason)}


class Reference(NamedTuple):
    scheme: str | None
    userinfo: str | None
    host: str | None
    port: str | None
    path: str
    query: str | None
    fragment: str | None

    def __str__(self) -> str:
        """Recompose, as section 5.3 does."""

        def marked(before: str, text: str | None, after: str = "") -> str:
            return "" if text is None else before + text + after

        authority = ""
        if self.host is not None:
            authority = f"//{marked('', self.userinfo, '@')}{self.host}{marked(':', self.port)}"
        tail = marked("?", self.query) + marked("#", self.fragment)
        return marked("", self.scheme, ":") + authority + self.path + tail


def parse(text: str) -> Reference:
    return _reference(text, split(text))


def _reference(text: str, found: Components) -> Reference:
    scheme, userinfo, host, port, path, query, fragment = (
        None if span is None else span.of(text) for span in found
    )
    return Reference(scheme, userinfo, host, port, path or "", query, fragment)


@dataclass(frozen=True)
class RfcReading:
    reference: Reference
    rejection: Rejection | None
    resolved: Reference | None

    def to_dict(self) -> dict[str, Any]:
        return {
            "valid": self.rejection is None,
            **self.reference._asdict(),
            "resolved": None if self.resolved is None else str(self.resolved),
            "error": self.rejection and self.rejection.to_dict(),
        }


def read_rfc3986(text: str, base: str | None = None) -> RfcReading:
    found = split(text)
    reference, resolved = _reference(text, found), None
    if base is not None and ((parent := parse(base)).scheme or reference.scheme):
        resolved = resolve(reference, parent)
    return RfcReading(reference, _rejection(text, found), resolved)


def _rejection(text: str, found: Components) -> Rejection | None:
    if found.scheme is None and (colon := _COLON_IN_FIRST_SEGMENT.match(text, *found.path)):
        reason = msg("what stands before the first : is not a scheme")
        return Rejection("scheme", Span(*colon.span()), reason)
    for name, forbidden in _FORBIDDEN.items():
        span = getattr(found, name)
        if span and name == "host" and text.startswith("[", span.start):
            if not _is_ip_literal(span.of(text)):
                return Rejection(name, span, msg("brackets must hold an IPv6 address"))
        elif span and (match := forbidden.search(text, *span)):
            return Rejection(name, Span(*match.span()), _explain(match[0], name))
    return None


def _explain(char: str, component: str) -> Text:
    if component == "port":
        return msg("a port is digits only")
    if char == "%":
        return msg("two hex digits must follow %")
    if not char.isascii():
        return msg(
            "{character} is not ASCII; only an IRI may hold it unescaped",
            character=code_point(char),
        )
    title = COMPONENT_TITLES[component]
    if char == " ":
        return msg("a space is not allowed in the {component}", component=title)
    shown = char if char.isprintable() else code_point(char)
    return msg("{character} is not allowed in the {component}", character=shown, component=title)


def _is_ip_literal(host: str) -> bool:
    if _FUTURE_ADDRESS.fullmatch(host):
        return True
    try:
        IPv6Address(host[1:-1])
    except ValueError:
        return False
    return host.endswith("]") and "%" not in host


def resolve(reference: Reference, base: Reference) -> Reference:
    if reference.scheme is not None or reference.host is not None:
        scheme = reference.scheme or base.scheme
        return reference._replace(scheme=scheme, path=remove_dot_segments(reference.path))
    target = base._replace(fragment=reference.fragment)
    if not reference.path:
        return target if reference.query is None else target._replace(query=reference.query)
    path = reference.path
    if not path.startswith("/"):
        has_only_host = base.host is not None and not base.path
        path = ("/" if has_only_host else base.path[: base.path.rfind("/") + 1]) + path
    return target._replace(path=remove_dot_segments(path), query=reference.query)


def remove_dot_segments(path: str) -> str:
    """Give the result of section 5.2.4, in linear time."""
    segments = path.split("/")
    first = next((at for at, name in enumerate(segments) if name not in (".", "..")), None)
    if first is None:
        return ""
    kept = [segments[first]]
    for name in segments[first + 1 :]:
        if name == ".." and kept:
            kept.pop()
        elif name not in (".", ".."):
            kept.append("/" + name)
    return "".join(kept) + ("/" if segments[-1] in (".", "..") else "")

"""Finds where a wrapped link leads, from its text alone."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from urlprism.base.patterns import lazy_pattern
from urlprism.url.formats import proofpoint_v2, proofpoint_v3
from urlprism.url.part import Part, Role
from urlprism.url.whatwg import read_whatwg

_COUNTRY = r"(?:com|[a-z]{2}|com?\.[a-z]{2})"
# A host and a path, a space, and the name of the part that holds the link.
_KNOWN = lazy_pattern(
    rf"""
      [\w.-]+ \.safelinks\.protection\.(?:outlook\.com|office365\.us) /\S*  \ url
    | statics\.teams\.cdn\.office\.net /\S*safelinks\S*                     \ url
    | urldefense(?:\.proofpoint)?\.(?:com|us) /v[123]\S*  \ (?:u|{re.escape(proofpoint_v3.NAME)})
    | linkprotect\.cudasvc\.com /url                                        \ a
    | secure-web\.cisco\.com /\S*                                           \ segment
    | [\w.-]+ \.awstrack\.me /L0/\S*                                        \ segment
    | (?:www\.)?google\.{_COUNTRY} /url                                     \ (?:q|url)
    | (?:www\.|m\.)?youtube\.com /redirect                                  \ q
    | lm?\.(?:facebook|instagram|messenger)\.com /(?:l\.php)?               \ u
    | (?:www\.)?linkedin\.com /(?:redir/redirect|safety/go)/?               \ url
    | duckduckgo\.com /l/                                                   \ uddg
    | slack-redir\.net /link                                                \ url
    | out\.reddit\.com /\S*                                                 \ url
    | steamcommunity\.com /linkfilter/?                                     \ (?:u|url)
    """,
    re.VERBOSE,
)
# Any other host is judged by a word in its name or its path, and by the parameter's name.
# Takes /out?to=https://…, and leaves /login?next=https://… and /share?url=https://… alone.
_REDIRECTS = lazy_pattern(
    r"""
    (?<![a-z])
    (?: redir(?:ect)? | (?:safe|out)?links? | urldefense | click | out | away | exit | leave
      | go(?:to)? | jump | url )
    (?![a-z])
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NAMES_A_LINK = lazy_pattern(
    rf"""
      (?: (?:redirect|target|dest(?:ination)?) _? )? url | u | q | to | link | href | goto
    | redirect | target | dest(?:ination)? | {re.escape(proofpoint_v3.NAME)}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_WEB_ADDRESS = lazy_pattern("https?://", re.IGNORECASE)
_LONGEST_PLACE = 2048  # Of a host and a path together.


class Destination(NamedTuple):
    url: str  # As the last wrapper reads it.
    host: str  # As a browser asks for it, so that no look-alike or login can pass for another.
    path: tuple[int, ...]  # To its part.
    wrappers: tuple[str, ...]  # Their hosts, outermost first.
    is_certain: bool  # Whether each is known to redirect.


def destination_of(root: Part) -> Destination | None:
    found, url, text = None, root, root.raw.text
    while step := _unwrapped(url, text):
        found = step if found is None else _continued(found, step)
        url, text = root.at(found.path) or root, found.url
    return found


def _continued(outer: Destination, inner: Destination) -> Destination:
    return inner._replace(
        path=outer.path + inner.path,
        wrappers=outer.wrappers + inner.wrappers,
        is_certain=outer.is_certain and inner.is_certain,
    )


def _unwrapped(url: Part, text: str) -> Destination | None:
    values = list(_values_in(url))
    wrapper = read_whatwg(text) if values else None
    if wrapper is None:
        return None
    place = (wrapper.hostname + wrapper.pathname)[:_LONGEST_PLACE]
    may_redirect = _REDIRECTS.search(place)
    known: list[_Link] = []
    likely: list[_Link] = []
    for name, path, part in values:
        if _KNOWN.fullmatch(f"{place} {name}"):
            known += _link(path, part)
        elif may_redirect and _NAMES_A_LINK.fullmatch(name):
            likely += _link(path, part)
    chosen = known or likely
    # Of two, servers differ on which they take.
    target = read_whatwg(chosen[0].text) if len(chosen) == 1 else None
    if target is None:
        return None
    path, written = chosen[0]
    return Destination(written, target.hostname, path, (wrapper.hostname,), bool(known))


class _Link(NamedTuple):
    path: tuple[int, ...]
    text: str


def _values_in(url: Part) -> Iterator[tuple[str, tuple[int, ...], Part]]:
    """Yield the parameters and segments that hold something, each with its name and its path."""
    for index, part in enumerate(url.parts):
        if part.role is Role.PAYLOAD:
            yield part.handle, (index,), part
        elif part.role in (Role.PATH, Role.QUERY):
            values = enumerate(part.parts)
            yield from ((each.handle, (index, at), each) for at, each in values if each.parts)


def _link(path: tuple[int, ...], part: Part) -> Iterator[_Link]:
    if part.parts and part.parts[0].name == proofpoint_v2.NAME:
        path, part = (*path, 0), part.parts[0]
    if _WEB_ADDRESS.match(part.received.text):
        yield _Link(path, part.received.text)

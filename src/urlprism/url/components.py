"""The parts that URLs of most schemes have (RFC 3986, section 3). Split first, decoded after."""

from collections.abc import Iterator, Sequence
from typing import Any

from urlprism.base.messages import Text, msg
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import with_checkpoints
from urlprism.url import delimiters, hosts
from urlprism.url.builder import Builder
from urlprism.url.deferred import AllAtOnce, Compound
from urlprism.url.formats.matrix import has_matrix, matrix_segment
from urlprism.url.kinds import KEEPS_A_PLUS, Kind, kind_of
from urlprism.url.lists import piece_extent
from urlprism.url.part import Part, Place, Role, Shape
from urlprism.url.query import parameters
from urlprism.url.split import SPECIAL_SCHEMES, Components, pieces, split

NEVER_SENT = msg("never sent to the server")
_HIGHEST_PORT = 65535
_SIMPLE_PATH = lazy_pattern("[A-Za-z0-9._~/-]++")


def url_parts(builder: Builder, text: LinkedText) -> list[Part]:
    found = split(text.text)
    scheme = found.scheme.of(text.text).lower() if found.scheme else ""
    if found.host:
        builder = builder._replace(host=found.host.of(text.text).lower())
    return [
        *scheme_part(builder, text, found),
        *_authority(builder, text, found, scheme),
        *_path_and_query(
            builder, text, found.path, found.query, is_form=scheme not in KEEPS_A_PLUS
        ),
        *fragment_part(builder, text, found),
    ]


def scheme_part(builder: Builder, text: LinkedText, found: Components) -> Iterator[Part]:
    if found.scheme:
        yield builder.verbatim(Role.SCHEME, text.slice(found.scheme))


def fragment_part(
    builder: Builder, text: LinkedText, found: Components, note: Text = NEVER_SENT
) -> Iterator[Part]:
    if found.fragment:
        extent = _with_delimiter(text, found.fragment)
        fragment = _fragment(builder, text.slice(found.fragment), note=note, extent=extent)
        for part in fragment.walk():
            part.is_in_fragment = (part.key or part).is_in_fragment = True
        yield fragment


def query_part(
    builder: Builder, role: Role, raw: LinkedText, *, is_form: bool = True, **details: Any
) -> Part:
    stack = builder.unpeeled(raw, delimiters.QUERY, is_form=is_form)
    params = parameters(builder, raw, is_form=is_form)
    return Compound(role, stack, shape=Shape.QUERY, parts=params, **details)


def _with_delimiter(text: LinkedText, span: Span) -> Place:
    return Place(text, Span(span.start - 1, span.end))


def _authority(
    builder: Builder, text: LinkedText, found: Components, scheme: str
) -> Iterator[Part]:
    if userinfo := found.userinfo:
        colon = text.text.find(":", *userinfo)
        user = userinfo if colon < 0 else Span(userinfo.start, colon)
        everything = Place(text, Span(userinfo.start, userinfo.end + 1))
        yield builder.leaf(Role.USER, text.slice(user), extent=everything)
        if colon >= 0:
            secret = Span(colon + 1, userinfo.end)
            extent = _with_delimiter(text, secret)
            yield builder.leaf(Role.PASSWORD, text.slice(secret), extent=extent)
    if found.host:
        yield _host(builder, text.slice(found.host))
    if found.port:
        port = text.slice(found.port)
        note = _describe_port(port.text, scheme)
        yield builder.verbatim(Role.PORT, port, note=note, extent=_with_delimiter(text, found.port))


def _host(builder: Builder, raw: LinkedText) -> Part:
    stack = builder.peel(raw)
    name = stack.innermost
    found = hosts.LABEL.finditer(name.text) if hosts.is_international(name.text) else ()
    labels = [
        builder.verbatim(
            Role.LABEL, name.slice(Span(*label.span())), note=hosts.label_note(label[0])
        )
        for label in found
    ]
    return Part(Role.HOST, stack, note=hosts.describe_host(name.text), parts=labels)


def _describe_port(port: str, scheme: str) -> Text:
    if port and not (port.isascii() and port.isdigit()):
        return msg("not a number")
    digits = port.lstrip("0")
    if len(digits) > len(str(_HIGHEST_PORT)) or int(digits or 0) > _HIGHEST_PORT:
        return msg("above 65535")
    return msg("the default") if not port or digits == SPECIAL_SCHEMES.get(scheme) else ""


def _path_and_query(
    builder: Builder, text: LinkedText, path: Span, query: Span | None, *, is_form: bool = True
) -> Iterator[Part]:
    if path.length:
        yield _path(builder, text.slice(path))
    if query:
        extent = _with_delimiter(text, query)
        yield query_part(builder, Role.QUERY, text.slice(query), is_form=is_form, extent=extent)


def _path(builder: Builder, raw: LinkedText) -> Part:
    segments, stack = _segments(builder, raw), builder.peel(raw, delimiters.PATH)
    return Part(Role.PATH, stack, shape=Shape.PATH, parts=segments, extent=Place(raw, raw.whole))


def _segments(builder: Builder, path: LinkedText) -> Sequence[Part]:
    if path.text == "/":
        return []

    def build() -> list[Part]:
        spans = pieces(path.text, "/", int(path.text.startswith("/")))
        return [_segment(builder, path.slice(span), piece_extent(path, span)) for span in spans]

    if _SIMPLE_PATH.fullmatch(path.text):
        written = path.text.removeprefix("/").split("/")
        if not any(map(builder.may_hold_parts, with_checkpoints(written))):
            return AllAtOnce(Role.SEGMENT, written, build)
    return build()


def _segment(builder: Builder, raw: LinkedText, extent: Place) -> Part:
    if has_matrix(raw.text):
        return matrix_segment(builder, raw, extent)
    return builder.value(Role.SEGMENT, raw, extent=extent)


def _fragment(builder: Builder, raw: LinkedText, **details: Any) -> Part:
    if not delimiters.has_route(raw.text):
        return builder.value(Role.FRAGMENT, raw, **details)
    stack = builder.peel(raw, delimiters.ROUTE)
    if kind_of(raw.text) is Kind.QUERY and not raw.text.startswith("?"):
        params = parameters(builder, raw)
        return Part(Role.FRAGMENT, stack, shape=Shape.QUERY, parts=params, **details)
    route, mark, _ = raw.text.partition("?")
    path = Span(int(route.startswith("!")), len(route))
    query = Span(len(route) + 1, len(raw.text)) if mark else None
    parts = list(_path_and_query(builder, raw, path, query))
    return Part(Role.FRAGMENT, stack, shape=Shape.URL, parts=parts, **details)

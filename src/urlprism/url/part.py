"""One node in the tree of a URL's parts."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum, StrEnum, auto
from typing import NamedTuple

from urlprism.base.messages import Text, msg
from urlprism.base.spans import LinkedText, Span
from urlprism.codec.layers import Stack
from urlprism.codec.tolerant import decode_linked


class Role(StrEnum):
    ROOT = "root"
    VALUE = "value"  # Bare text.
    SCHEME = "scheme"
    USER = "user"
    PASSWORD = "password"
    HOST = "host"
    LABEL = "label"
    PORT = "port"
    PATH = "path"
    SEGMENT = "segment"
    QUERY = "query"
    PARAM = "param"
    FRAGMENT = "fragment"
    COOKIE = "cookie"
    FILE_NAME = "file-name"
    PAYLOAD = "payload"
    MEMBER = "member"  # Of an object or array, in JSON or Rison.
    ITEM = "item"  # Of a list without names.
    NAMESPACE = "namespace"
    NAME = "name"
    R_COMPONENT = "r-component"
    Q_COMPONENT = "q-component"
    MEDIA_TYPE = "media-type"
    DATA = "data"


_TITLES = {
    Role.ROOT: msg("root"),
    Role.VALUE: msg("value"),
    Role.SCHEME: msg("scheme"),
    Role.USER: msg("user"),
    Role.PASSWORD: msg("password"),
    Role.HOST: msg("host"),
    Role.LABEL: msg("label"),
    Role.PORT: msg("port"),
    Role.PATH: msg("path"),
    Role.SEGMENT: msg("segment"),
    Role.QUERY: msg("query"),
    Role.PARAM: msg("param"),
    Role.COOKIE: msg("cookie"),
    Role.FILE_NAME: msg("file name"),
    Role.FRAGMENT: msg("fragment"),
    Role.PAYLOAD: msg("payload"),
    Role.MEMBER: msg("member"),
    Role.ITEM: msg("item"),
    Role.NAMESPACE: msg("namespace"),
    Role.NAME: msg("name"),
    Role.R_COMPONENT: msg("r-component"),
    Role.Q_COMPONENT: msg("q-component"),
    Role.MEDIA_TYPE: msg("media-type"),
    Role.DATA: msg("data"),
}


class Shape(Enum):
    """How a part's children are laid out, which says how to add one."""

    LEAF = auto()
    URL = auto()
    PATH = auto()
    QUERY = auto()
    OBJECT = auto()
    ARRAY = auto()
    LIST = auto()  # Split by a separator other than &.
    OTHER = auto()


class Place(NamedTuple):
    text: LinkedText
    span: Span


# Never changed once it is built, but not frozen: that would make each keystroke slower.
@dataclass(eq=False, slots=True)
class Part:
    """A stretch of the input that has a role, and the parts inside it."""

    role: Role
    stack: Stack
    # Whether whoever receives it percent-decodes it, as opposed to a scheme or a JSON string.
    is_escaped: bool = False
    name: str | None = None
    key: Part | None = None  # The name, as a part of its own.
    has_value: bool = True  # False for `a`, as opposed to `a=`.
    note: Text = ""
    shape: Shape = Shape.LEAF
    parts: Sequence[Part] = ()
    # What goes when the part is removed, with its delimiter; None if it must stay.
    extent: Place | None = None
    owes_escapes: bool = True  # False where they are only a custom, as in a cookie.
    is_in_fragment: bool = False  # Or is one. Then no server gets it.
    label: Text = ""  # For the root of an item that is listed beside others.
    # Copies from the stack, since every rule asks for them.
    raw: LinkedText = field(init=False, repr=False)  # The part as its container holds it.
    plain: str = field(init=False, repr=False)

    def __post_init__(self) -> None:
        layers = self.stack.layers
        self.raw, self.plain = layers[0], layers[-1].text

    @property
    def span(self) -> Span:
        return self.raw.in_input

    @property
    def name_span(self) -> Span | None:
        """Where the key lies in the input."""
        return self.key.span if self.key else None

    @property
    def raw_name(self) -> str | None:
        """The key as it is written."""
        return self.key.raw.text if self.key else None

    @property
    def received(self) -> LinkedText:
        """What a receiver reads. It decodes once, even where that changes nothing."""
        if not self.is_escaped:
            return self.raw
        if self.stack.depth:
            return self.stack.layers[1]
        return decode_linked(self.raw, self.stack.peeling.options(0), self.stack.kept)

    @property
    def value(self) -> LinkedText:
        """The innermost layer. An edit of it is encoded at least as often as it is decoded."""
        return self.stack.innermost if self.stack.depth else self.received

    @property
    def title(self) -> Text:
        if self.name is None:
            return self.label or _TITLES[self.role]
        return self.name or msg("(no name)")

    @property
    def handle(self) -> str:
        """What stored files and logic call the part: its name, or else its role."""
        return self.role.value if self.name is None else self.name

    def child(self, role: Role) -> Part | None:
        for part in self.parts:
            if part.role is role:
                return part
        return None

    def at(self, path: Sequence[int]) -> Part | None:
        part = self
        for index in path:
            if index >= len(part.parts):
                return None
            part = part.parts[index]
        return part

    def path_to(self, handle: str) -> tuple[int, ...] | None:
        """Locate the first part with a handle."""
        for index, part in enumerate(self.parts):
            if (rest := () if part.handle == handle else part.path_to(handle)) is not None:
                return (index, *rest)
        return None

    def walk(self) -> Iterator[Part]:
        pending = [self]
        while pending:
            part = pending.pop()
            yield part
            pending += part.parts[::-1]

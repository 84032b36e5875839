"""What a source yields: items to inspect, and stretches that it could not read."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any, NamedTuple

from urlprism.base.messages import Text, msg, render
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.url.kinds import Kind, kind_of
from urlprism.url.part import Part

if TYPE_CHECKING:  # An empty window builds no parts.
    from urlprism.url.builder import Builder

URL_LABEL = msg("URL")
_FORMAT_SPECIFIER = lazy_pattern(r"%(?:\(\w++\)|[0-9]\$)?[sdv](?![A-Za-z0-9])")


class ItemRole(StrEnum):
    URL = "url"
    QUERY = "query"  # Parameters that are given apart from their URL.
    BODY = "body"
    COOKIE = "cookie"  # All those of one header.
    HEADER = "header"
    FILE_PATH = "file-path"
    TEXT = "text"


@dataclass(frozen=True, eq=False)
class Item:
    """One thing worth inspecting in the input."""

    role: ItemRole
    label: Text
    # As its receiver gets it. An edit of it is written back in the source's own syntax.
    text: LinkedText
    kind: Kind
    # Builds the root of its tree, for an item that its kind doesn't describe, such as cookies.
    take_apart: "Callable[[Builder, LinkedText], Part] | None" = None
    is_request: bool = False  # The URL that a request asks for, as opposed to one it mentions.
    # The offset from which the text may really be its surroundings. No fix is safe past it.
    doubt_from: int | None = None
    # Evidence from around the item, for a rule to pick by type. Its spans are in the input.
    clues: tuple[object, ...] = ()

    @property
    def span(self) -> Span:
        return self.text.in_input


class Unread(NamedTuple):
    """A stretch of the input that could hold a fault and was not checked.

    It may lie inside an item, as a shell variable does. No finding points there, and no fix
    touches it.
    """

    span: Span
    why: Text  # A clause, such as "the body is in a file".

    def to_dict(self) -> dict[str, Any]:
        return {"span": list(self.span), "why": render(self.why)}


Found = Item | Unread


def url_item(text: LinkedText, label: Text = URL_LABEL, **details: Any) -> Item:
    """Make the item of a text that stands where a URL is due, however little it looks like one."""
    if _FORMAT_SPECIFIER.search(text.text):
        details["doubt_from"] = 0  # printf would take a new %20b for another specifier.
    return Item(ItemRole.URL, label, text, kind_of(text.text, has_base=True), **details)


def unread(text: LinkedText, why: Text, span: Span | None = None) -> Unread:
    """Name a text, or a stretch of it, as not checked."""
    return Unread(text.to_input(text.whole if span is None else span), why)

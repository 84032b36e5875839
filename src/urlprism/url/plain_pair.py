"""A parameter with a value, and with a name that needs no decoding, as is so of most."""

from urlprism.base.spans import LinkedText, Span
from urlprism.codec.layers import Stack
from urlprism.url.lists import piece_extent
from urlprism.url.part import Part, Place, Role

PLAIN_NAME = "[A-Za-z0-9._~/-]*+"


class PlainPair(Part):
    """Its key and its extent would be a third of it, so each is built on first use."""

    __slots__ = ("_extent", "_key")
    name: str
    _key: Part | None

    @property
    def raw_name(self) -> str:
        return self.name

    @property
    def name_span(self) -> Span:
        assert self.raw.source is not None
        end = self.raw.in_source.start - len("=")
        return self.raw.source.to_input(Span(end - len(self.name), end))

    @property
    def key(self) -> Part | None:
        if self._key is None:
            query, (start, _) = self._place()
            name = query.slice(Span(start, start + len(self.name)))
            self._key = Part(Role.NAME, Stack((name,), None, self.stack.peeling), is_escaped=True)
        return self._key

    @key.setter
    def key(self, key: Part | None) -> None:
        self._key = key

    @property
    def extent(self) -> Place | None:
        return self._extent or piece_extent(*self._place())

    @extent.setter
    def extent(self, extent: Place | None) -> None:
        self._extent = extent

    def _place(self) -> tuple[LinkedText, Span]:
        """Locate the whole pair in its query."""
        assert self.raw.source is not None
        start, end = self.raw.in_source
        return self.raw.source, Span(start - len(self.name) - len("="), end)

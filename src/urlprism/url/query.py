"""The parameters of a query, split as application/x-www-form-urlencoded is."""

import re
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import Any

from urlprism.base.lazy import lazy
from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import LinkedText, Span
from urlprism.base.work import with_checkpoints
from urlprism.url.builder import Builder
from urlprism.url.dates import note_expiry
from urlprism.url.deferred import Deferred, Suspicion
from urlprism.url.formats.url_as_query import is_one_url, may_be_a_url, url_part
from urlprism.url.lists import piece_extent
from urlprism.url.part import Part, Role
from urlprism.url.plain_pair import PLAIN_NAME, PlainPair
from urlprism.url.simple_pair import decoded_if_simple, simple_pair

_PLAIN_NAME = lazy_pattern(f"({PLAIN_NAME})=")


def parameters(builder: Builder, query: LinkedText, *, is_form: bool = True) -> Sequence[Part]:
    return Parameters(builder, query, is_form=is_form) if query.text else []


class Parameters(Deferred):
    def __init__(self, builder: Builder, query: LinkedText, *, is_form: bool) -> None:
        self._builder, self._query, self._is_form = builder, query, is_form
        self.written = [query.text] if is_one_url(query.text) else query.text.split("&")
        self._starts = [0, *accumulate(len(piece) + 1 for piece in self.written)]
        self._built: dict[int, Part] = {}
        # Each pair that may wait, decoded. The others are built now, in order.
        self._simple = [decoded_if_simple(builder, each) for each in with_checkpoints(self.written)]
        for index, simple in enumerate(self._simple):
            if simple is None:
                self._part(index)

    def __len__(self) -> int:
        return len(self.written)

    def __iter__(self) -> Iterator[Part]:
        return iter(self._all)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return self._all[index]
        return self._built.get(index) or self._part(range(len(self))[index])

    def suspects(self, is_suspect: Suspicion) -> Iterator[Part]:
        for index, simple in enumerate(with_checkpoints(self._simple)):
            if simple is None or is_suspect(Role.PARAM, simple):
                yield self._part(index)

    def named(self, pattern: re.Pattern[str]) -> Iterator[Part]:
        for index, piece in enumerate(with_checkpoints(self.written)):
            built = self._built.get(index)
            if pattern.search(built.handle if built else piece.partition("=")[0]):
                yield self._part(index)

    @lazy
    def _all(self) -> list[Part]:
        params = list(map(self._part, with_checkpoints(range(len(self)))))
        note_expiry(params)
        return params

    def _part(self, index: int) -> Part:
        # Another thread may be quicker.
        return self._built.get(index) or self._built.setdefault(index, self._build(index))

    def _build(self, index: int) -> Part:
        start, end = self._starts[index], self._starts[index + 1] - 1
        simple = self._simple[index]
        if simple is None or "=" not in simple:
            return _parameter(self._builder, self._query, Span(start, end), is_form=self._is_form)
        name, _, plain = simple.partition("=")
        raw = self._query.slice(Span(start + len(name) + len("="), end))
        return simple_pair(self._builder, name, raw, plain, is_form=self._is_form)


def named(params: Sequence[Part], pattern: re.Pattern[str]) -> Iterator[Part]:
    """Yield the parameters in whose handle a pattern is found, and build no others."""
    if isinstance(params, Parameters):
        return params.named(pattern)
    return (param for param in params if pattern.search(param.handle))


def _parameter(builder: Builder, query: LinkedText, span: Span, *, is_form: bool) -> Part:
    if plain := _PLAIN_NAME.match(query.text, span.start, span.end):
        raw = query.slice(Span(plain.end(), span.end))
        return builder.value(Role.PARAM, raw, is_form=is_form, make=PlainPair, name=plain[1])
    extent = piece_extent(query, span)
    if may_be_a_url(span.of(query.text)) and (
        url := url_part(builder, query.slice(span), extent, is_form=is_form)
    ):
        return url
    equals = query.text.find("=", *span)
    name = span if equals < 0 else Span(span.start, equals)
    key = builder.leaf(Role.NAME, query.slice(name), is_form=is_form)
    return builder.value(
        Role.PARAM,
        query.slice(Span(min(name.end + 1, span.end), span.end)),
        is_form=is_form,
        name=key.plain,
        key=key,
        has_value=equals >= 0,
        extent=extent,
    )

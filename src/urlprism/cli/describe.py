"""Lays a report out for people."""

from collections.abc import Iterable, Iterator

from urlprism.codec.encoder import encode_with
from urlprism.codec.errors import CodecError
from urlprism.codec.modes import MAIN_MODES
from urlprism.codec.verdicts import plus_reading, verdict
from urlprism.report import Report

Row = tuple[str, str]


def section(title: str, rows: Iterable[Row]) -> Iterator[str]:
    table = list(rows)
    if table:
        yield title
        width = max(len(name) for name, _ in table)
        yield from (f"  {name:{width}}  {value}" for name, value in table)


def describe_report(report: Report) -> Iterator[str]:
    yield from section("Encoded", _encodings(report))
    yield from section("Decode stack", _layers(report))


def _encodings(report: Report) -> Iterator[Row]:
    for mode in MAIN_MODES:
        try:
            yield mode.title, encode_with(report.input, mode)
        except CodecError as error:
            yield mode.title, f"(throws URIError: {error})"


def _layers(report: Report) -> Iterator[Row]:
    for index, layer in enumerate(report.layers):
        words = verdict(report.stack, index)
        yield f"{index} {words.label}", f"{layer.text}  ({words.summary})"
        if words.note:
            yield "", words.note
    if other := plus_reading(report.stack):
        yield "", other

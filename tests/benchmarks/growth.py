"""Times each awkward shape at one size and at ten times that, and marks what outgrows its input.

python tests/benchmarks/growth.py [SIZE [WORD…]] takes only the shapes with a WORD in their names.
"""

import gc
import io
import sys
import time
from collections.abc import Callable, Iterator
from functools import partial

import awkward_shapes as shapes

import urlprism
from urlprism.hops.alignment import telling_spots
from urlprism.hops.follow import follow
from urlprism.hops.journeys import journeys
from urlprism.output.journey import journey_as_markdown
from urlprism.output.masking.mask import masked_input
from urlprism.report import Report
from urlprism.sources.chains import MOST_HOPS
from urlprism.sources.file_format import FileFormat
from urlprism.sources.recording import read_har, recording_in
from urlprism.sources.records import read_records
from urlprism.unicode.visible import in_stored_order

Work = Callable[[str], object]
# Linear work takes 10 times as long, and quadratic work 100 times. Caches and noise lie between.
_MOST_GROWTH = 25
_TOO_SHORT_TO_JUDGE = 0.05  # Seconds.


def check_and_mask(text: str) -> None:
    report = Report(text)
    report.verdict_dict()
    masked_input(report)


def convert(text: str) -> None:
    check_and_mask(text)
    urlprism.normalize(text), urlprism.slugify(text), in_stored_order(text)
    urlprism.compare(text, text + "a").to_dict()


def follow_chains(text: str) -> None:
    report = Report(text)
    report.verdict_dict()
    is_har = text.startswith("{")
    recording = read_har(text) if is_har else recording_in(text, report.extract.exchanges)
    for chain in recording.chains:
        stops = follow([recording.exchanges[index] for index in chain[:MOST_HOPS]])
        first = journeys(stops)[0]
        list(telling_spots(first))
        journey_as_markdown(stops, first)


def check_file(file_format: FileFormat, text: str) -> None:
    for record in read_records(io.BytesIO(text.encode()), file_format):
        Report.of_record(record).verdict_dict()


def all_shapes() -> Iterator[tuple[str, shapes.Shape, Work]]:
    for group, listed, work in (
        ("source", shapes.SOURCES, check_and_mask),
        ("format", shapes.FORMATS, check_and_mask),
        ("rule", shapes.RULES, convert),
        ("masking", shapes.MASKING, check_and_mask),
        ("hops", shapes.HOPS, follow_chains),
        ("table", shapes.TABLES, partial(check_file, FileFormat.CSV)),
        ("file", shapes.FILES, partial(check_file, FileFormat.LINES)),
    ):
        for name, shape in listed.items():
            yield f"{group}: {name}", shape, work


def _seconds(work: Work, text: str) -> float:
    gc.collect()
    start = time.process_time()
    work(text)
    return time.process_time() - start


def growth(size: int = 10_000, *words: str) -> None:
    for name, shape, work in all_shapes():
        if words and not any(word in name for word in words):
            continue
        work(shape(500))  # Imports and patterns load on first use.
        small, large = (_seconds(work, shape(each)) for each in (size, 10 * size))
        is_steep = large > max(_TOO_SHORT_TO_JUDGE, _MOST_GROWTH * small)
        verdict = "  more than linear" if is_steep else ""
        print(f"{name:45}{small:7.3f} s{large:7.2f} s{large / small:5.0f} ×{verdict}", flush=True)


if __name__ == "__main__":
    growth(*map(int, sys.argv[1:2]), *sys.argv[2:])

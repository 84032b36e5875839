"""What must hold for any input at all. The property tests and the fuzzer share these."""

import gzip
import io
import json
import re
import zlib
from base64 import b64encode, urlsafe_b64encode
from contextlib import suppress
from itertools import islice
from urllib.parse import quote

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po

from hops.har import entry, har
from urlprism import CodecError, compare, decode, encode, normalize, slugify
from urlprism.base.catalogue import parse_catalogue
from urlprism.base.messages import MessageError, render
from urlprism.base.spans import apply_edits
from urlprism.codec.charsets import charset_named
from urlprism.codec.modes import FORM, MAIN_MODES
from urlprism.codec.platforms import DECODERS, ENCODERS
from urlprism.codec.surrogates import exact_bytes, exact_text
from urlprism.hops.alignment import telling_spots
from urlprism.hops.follow import follow
from urlprism.hops.journeys import journeys
from urlprism.lessons.lesson import LessonError, parse_lesson
from urlprism.lessons.slides import hint_for, slides_of
from urlprism.lessons.walkthrough import decoding_frames, encoding_frames
from urlprism.output.journey import journey_as_markdown
from urlprism.output.markdown import as_markdown
from urlprism.output.masking.mask import masked_text
from urlprism.output.masking.secret import MASK
from urlprism.report import Report
from urlprism.sources.file_format import FileFormat
from urlprism.sources.files import DamagedFileError
from urlprism.sources.recording import read_har, recording_in
from urlprism.sources.records import read_records
from urlprism.tracing.languages import who_wrote
from urlprism.url import edit, lz_codec

CHARSETS = ("utf-8", "shift_jis", "windows-1252", "gb18030", "iso-2022-jp")
_SECRET = "Zq7hunter2x"
_MOST_PARTS_EDITED = 8
_LZ_DIGITS = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+-"
# Chance would never get past a checksum, so each of these packs any bytes into a query.
PACKERS = (
    lambda data: "q=" + quote(data),
    lambda data: "q=" + quote(b64encode(data)),
    lambda data: "q=" + quote(b64encode(gzip.compress(data, mtime=0))),
    lambda data: "SAMLRequest=" + quote(b64encode(zlib.compress(data, wbits=-15))),
    lambda data: f"q=eyJhbGciOiJub25lIn0.{urlsafe_b64encode(data).decode().rstrip('=')}.c2ln",
    lambda data: "q=" + "".join(_LZ_DIGITS[each] for each in lz_codec.compress(exact_text(data))),
    lambda data: "u=https-3A__" + quote(data).replace("%", "-").replace("/", "_"),
    lambda data: "q=" + quote(b"data:;base64," + b64encode(data)),
)


def _check_places(report):
    text = report.input
    starts = [item.span.start for item in report.items]
    assert starts == sorted(starts)
    for each in (*report.items, *report.unread, *report.outline.walk()):
        assert 0 <= each.span.start <= each.span.end <= len(text)
    for finding in report.findings:
        assert 0 <= finding.span.start <= finding.span.end <= len(text)
        if finding.fix:
            edges = [edge for edit in finding.fix.edits for edge in edit.span]
            assert edges == sorted(edges)
            assert edges[-1] <= len(text)
            assert apply_edits(text, finding.fix.edits) != text
            assert finding.fix.preview(text) is not None


def check_report(text, charset="utf-8"):
    report = Report(text, charset=charset_named(charset))
    json.dumps(report.to_dict())
    _check_places(report)
    assert not any(f.fix and f.fix.safe for f in report.with_safe_fixes().findings)
    assert as_markdown(report).startswith("**Input**")
    assert compare(text, text).to_dict()["verdict"] == "identical"
    normalize(text), slugify(text)


def check_codec(text, charset="utf-8"):
    for run, modes in ((encode, ENCODERS), (decode, DECODERS)):
        for mode in modes:
            with suppress(CodecError):
                assert isinstance(run(text, mode.name, charset=charset), str)
    who_wrote(text)
    for frames in (encoding_frames, decoding_frames):
        for frame in (*frames(text, MAIN_MODES[0]), *frames(text, FORM)):
            assert frame.span.end <= len(text)


def check_paste(text):
    """Read it as any source, and write edits back through that source."""
    report = Report(text)
    json.dumps(report.verdict_dict())
    _check_places(report)
    for part in islice(reversed(list(report.outline.walk())), _MOST_PARTS_EDITED):
        with suppress(MessageError):
            _check_edits(text, edit.change_value(part, "é'\" &"))
        with suppress(MessageError):
            _check_edits(text, edit.remove(part))
        with suppress(MessageError):
            _check_edits(text, edit.add(part, "a b", "$") if edit.can_add_to(part) else [])


def _check_edits(text, edits):
    edges = [0, *(edge for each in edits for edge in each.span), len(text)]
    assert edges == sorted(edges)


def check_packed(data):
    """The first byte chooses a format to pack the others in."""
    if data:
        check_paste("https://a.example/?" + PACKERS[data[0] % len(PACKERS)](data[1:]))


def check_masking(text):
    """Nothing before a secret saves it from its mask, and all but the masks is the input's."""
    text += f"\nhttps://a.example/?password={_SECRET}"
    masked, position = masked_text(text), 0
    assert _SECRET not in masked
    for kept in re.split(f"[\"']?{MASK}[\"']?", masked):
        position = text.index(kept, position) + len(kept)


def check_recording(text):
    """Take the text as a HAR, or else as a transcript."""
    if text.startswith("{"):
        recording = read_har(text)
        render(recording.failure)
    else:
        recording = recording_in(text, Report(text).extract.exchanges)
    for index, record in enumerate(recording.records):
        _check_places(Report.of_record(record))
        recording.address(index)
    for chain in recording.chains:
        stops = follow([recording.exchanges[index] for index in chain])
        for journey in journeys(stops)[:3]:
            assert journey.sightings
            for spot, each in zip(telling_spots(journey), journey.sightings, strict=True):
                assert spot is None or 0 <= spot.start <= spot.end <= len(each.written.text)
            assert journey_as_markdown(stops, journey, masks=False)


def check_chain(text):
    """Each line is an address that redirects to the next."""
    urls = text.split("\n")[:5]
    check_recording(har(*map(entry, urls, [302] * len(urls), [*urls[1:], ""])))


def check_file(data):
    """Records put together give the file back, which is what `check --fix` relies on."""
    for file_format in (FileFormat.LINES, FileFormat.CSV):
        with suppress(DamagedFileError):
            records = list(read_records(io.BytesIO(data), file_format))
            for record in records:
                _check_places(Report.of_record(record))
            if not data.startswith((b"\xef\xbb\xbf", b"\xff\xfe", b"\xfe\xff")):
                written = exact_bytes("".join(each.text + each.end for each in records))
                assert written in (data, data + b"\n")


def check_catalogue(text):
    """Whatever Babel writes is read back."""
    words = exact_bytes(text).decode(errors="replace")
    english, context, translation = (f"a{each}" for each in words.partition("|"))
    catalog, written = Catalog("de"), io.BytesIO()
    catalog.add(english, translation, context=context)
    write_po(written, catalog, width=len(text) % 2 * 20)
    forms = parse_catalogue(written.getvalue().decode()).forms
    assert forms == {(context, english): (translation,)}


def check_lesson(data):
    with suppress(LessonError):
        lesson = parse_lesson(data)
        assert lesson.pages
        if exercise := lesson.exercise:
            assert exercise.judge(exercise.question.answer)[0]
            for wrong in ("a wrong answer", exercise.question.text, lesson.title):
                assert all(each.lines() for each in hint_for(exercise, wrong))
        for slide in slides_of(lesson):
            assert all(each.lines() for each in slide.paragraphs(lesson.title))

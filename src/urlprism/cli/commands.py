"""What each command does. Each takes the parsed options and gives an exit status."""

from argparse import Namespace
from collections.abc import Callable

from urlprism.base.messages import msg
from urlprism.cli.check import run_check
from urlprism.cli.describe import (
    describe_comparison,
    describe_report,
    describe_trace,
)
from urlprism.cli.inputs import for_each_input, for_each_record
from urlprism.cli.qt import importing_qt
from urlprism.cli.slides import run_slides
from urlprism.cli.status import BAD_INPUT, DONE, UsageError
from urlprism.cli.terminal import Output
from urlprism.cli.worksheet import run_worksheet
from urlprism.codec.charsets import charset_named
from urlprism.codec.decoder import decode
from urlprism.codec.encoder import encode
from urlprism.output.markdown import as_markdown
from urlprism.report import Report, inspect
from urlprism.sources.file_format import FileFormat
from urlprism.sources.records import Record
from urlprism.tracing.search import trace
from urlprism.url.comparison import Verdict, compare
from urlprism.url.normal import normalize
from urlprism.url.slug import slugify


def _convert(options: Namespace, output: Output, convert: Callable[[str], str]) -> int:
    def handle(text: str, number: int) -> int:
        output.value(convert(text))
        return DONE

    return for_each_input(options, output, handle)


def run_encode(options: Namespace, output: Output) -> int:
    return _convert(
        options, output, lambda text: encode(text, options.mode, charset=options.charset)
    )


def run_decode(options: Namespace, output: Output) -> int:
    if options.all:
        if options.mode != "component":
            raise UsageError(
                msg("--all has its own rules for + and delimiters, and takes no --mode")
            )
        charset = charset_named(options.charset)
        return _convert(options, output, lambda text: Report(text, charset=charset).plain)
    return _convert(
        options, output, lambda text: decode(text, options.mode, charset=options.charset)
    )


def run_normalize(options: Namespace, output: Output) -> int:
    return _convert(options, output, normalize)


def run_slug(options: Namespace, output: Output) -> int:
    return _convert(options, output, slugify)


def run_compare(options: Namespace, output: Output) -> int:
    comparison = compare(options.a, options.b)
    if options.json:
        output.json(comparison.to_dict())
    else:
        output.lines(describe_comparison(comparison, wholes=options.no_parameter))
    return BAD_INPUT if comparison.verdict is Verdict.DIFFERENT else DONE


def run_trace(options: Namespace, output: Output) -> int:
    result = trace(options.sent, options.received)
    if options.json:
        output.json(result.to_dict())
    else:
        output.lines(describe_trace(result))
    return DONE if result.is_explained else BAD_INPUT


def run_inspect(options: Namespace, output: Output) -> int:
    # One line may name the secret that another holds, so all are masked together.
    options.whole = options.whole or options.markdown

    def handle(record: Record) -> int:
        if record.number and not record.text:
            return DONE
        report = inspect(record.text, base=options.base)
        if options.json:
            output.json(report.to_dict())
        elif options.markdown:
            output.lines(as_markdown(report).rstrip("\n").split("\n"))
        else:
            output.lines(describe_report(report))
        if record.number and not options.json:
            output.line()
        return DONE

    return for_each_record(options, output, handle, FileFormat.LINES)


def run_explain(options: Namespace, output: Output) -> int:

    with importing_qt():
        from urlprism.gui.drawing.figure import Figure, pictures_about
        from urlprism.gui.drawing.figure_files import save_figure, start_without_a_display
        from urlprism.gui.drawing.pictures.example import Example
        from urlprism.lessons.lesson import Page
    texts: list[str] = []

    def collect(text: str, number: int) -> int:
        if texts:
            raise UsageError(msg("a figure shows one input; give one line, or use --whole"))
        texts.append(text)
        return DONE

    if status := for_each_input(options, output, collect):
        return status
    if not any(texts):
        raise UsageError(msg("there is no text to explain"))
    start_without_a_display()
    example = Example.on(Page(input=texts[0]))
    pictures = pictures_about(example, ("findings", "stack", "bytes", "encoders"))
    save_figure(Figure(pictures), options.output)
    return DONE


COMMANDS: dict[str, Callable[[Namespace, Output], int]] = {
    "encode": run_encode,
    "decode": run_decode,
    "inspect": run_inspect,
    "check": run_check,
    "normalize": run_normalize,
    "slug": run_slug,
    "compare": run_compare,
    "trace": run_trace,
    "explain": run_explain,
    "slides": run_slides,
    "worksheet": run_worksheet,
}

"""What each command does. Each takes the parsed options and gives an exit status."""

from argparse import Namespace
from collections.abc import Callable

from urlprism.cli.describe import describe_comparison, describe_report
from urlprism.cli.inputs import BAD_INPUT, DONE, UsageError, for_each_input
from urlprism.cli.terminal import Output, complain
from urlprism.codec.decoder import decode
from urlprism.codec.encoder import encode
from urlprism.limits import check_size
from urlprism.report import inspect
from urlprism.url.comparison import Verdict, compare
from urlprism.url.normal import normalize
from urlprism.url.slug import slugify


def open_window(text: str) -> int:
    from urlprism.gui import startup_help

    check_size(text)
    if advice := startup_help.missing_display():
        complain(advice)
        return BAD_INPUT
    try:
        from urlprism.gui.app import run
    except ImportError as error:
        complain(startup_help.failed_import(error))
        return BAD_INPUT
    return run(text)


def _convert(options: Namespace, output: Output, convert: Callable[[str], str]) -> int:
    def handle(text: str, number: int | None) -> int:
        output.value(convert(text))
        return DONE

    return for_each_input(options, output, handle)


def run_encode(options: Namespace, output: Output) -> int:
    return _convert(options, output, lambda text: encode(text, options.mode))


def run_decode(options: Namespace, output: Output) -> int:
    if options.all:
        if options.mode != "component":
            raise UsageError("--all has its own rules for + and delimiters, and takes no --mode")
        return _convert(options, output, lambda text: inspect(text).plain)
    return _convert(options, output, lambda text: decode(text, options.mode))


def run_normalize(options: Namespace, output: Output) -> int:
    return _convert(options, output, normalize)


def run_slug(options: Namespace, output: Output) -> int:
    return _convert(options, output, slugify)


def run_compare(options: Namespace, output: Output) -> int:
    comparison = compare(options.a, options.b)
    if options.json:
        output.json(comparison.to_dict())
    else:
        output.lines(describe_comparison(comparison))
    return BAD_INPUT if comparison.verdict is Verdict.DIFFERENT else DONE


def run_inspect(options: Namespace, output: Output) -> int:
    def handle(text: str, number: int | None) -> int:
        report = inspect(text, base=options.base)
        if options.json:
            output.json(report.to_dict())
        else:
            output.lines([*describe_report(report), *([""] if number else [])])
        return DONE

    return for_each_input(options, output, handle)

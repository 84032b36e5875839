"""The commands and their flags. argparse prints for itself, so it is given rendered words."""

from argparse import ArgumentParser, ArgumentTypeError, _ActionsContainer
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from urlprism.base.messages import Text, cause_of, msg, render
from urlprism.base.version import __version__
from urlprism.cli.language import add_language
from urlprism.codec.charsets import charset_named
from urlprism.codec.modes import MODES, Mode
from urlprism.codec.platforms import decoder_named, encoder_named
from urlprism.sources.file_format import FileFormat
from urlprism.unicode.visible import with_marks


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        """argparse repeats what was typed, and a terminal would obey its control characters."""
        super().error(with_marks(message))


def _known(look_up: Callable[[str], object]) -> Callable[[str], str]:
    def check(name: str) -> str:
        try:
            look_up(name)
        except ValueError as error:
            raise ArgumentTypeError(render(cause_of(error))) from None
        return name

    return check


def _figure_path(name: str) -> Path:
    if Path(name).suffix.lower() not in (".svg", ".png", ".pdf"):
        raise ArgumentTypeError(render(msg("the name must end in .svg, .png or .pdf")))
    return Path(name)


def _add_input(parser: ArgumentParser) -> None:
    source = parser.add_mutually_exclusive_group()
    source.add_argument(
        "text",
        nargs="?",
        metavar="TEXT",
        help=render(msg("without it, each line of standard input")),
    )
    source.add_argument(
        "--file", metavar="F", help=render(msg("read this file instead of standard input"))
    )
    parser.add_argument(
        "--whole", action="store_true", help=render(msg("take it all as one exact input"))
    )


def _add_codec_options(parser: ArgumentParser, named: Callable[[str], Mode], example: str) -> None:
    parser.add_argument(
        "--mode",
        default="component",
        type=_known(named),
        metavar="M",
        help=render(
            msg(
                "{modes}, or a function such as {example} (default: component)",
                modes=", ".join(MODES),
                example=example,
            )
        ),
    )
    parser.add_argument(
        "--charset",
        default="utf-8",
        type=_known(charset_named),
        metavar="C",
        help=render(msg("a WHATWG label such as windows-1252 or shift_jis (default: utf-8)")),
    )


def _add_json(parser: _ActionsContainer) -> None:
    parser.add_argument(
        "--json", action="store_true", help=render(msg("print JSON, one line a result"))
    )


def _add_worksheet_options(parser: ArgumentParser) -> None:
    for flag, default, purpose in (
        ("--seed", 1, msg("the same seed gives the same sheets (default: 1)")),
        ("--count", None, msg("the questions on each sheet (default: 14)")),
        ("--versions", 1, msg("the number of different sheets (default: 1)")),
    ):
        parser.add_argument(flag, type=int, default=default, metavar="N", help=render(purpose))
    topics = msg(
        "{topics}; may be repeated (default: all)",
        topics="encode, decode, bytes, bits, encoder, server, fault",
    )
    parser.add_argument("--topic", action="append", default=[], metavar="T", help=render(topics))
    form = parser.add_mutually_exclusive_group(required=True)
    form.add_argument(
        "--output", type=Path, metavar="F.pdf", help=render(msg("write the sheets and their keys"))
    )
    _add_json(form)


def build_parser() -> ArgumentParser:
    parser = _Parser(
        prog="urlprism",
        description=render(msg("See inside a URL. With no command, opens the window.")),
        epilog=render(
            msg("Exit status: 0 done, 1 bad input or a finding, 2 wrong usage or past a limit.")
        ),
    )
    parser.add_argument(
        "--version",
        action="version",
        version=f"urlprism {__version__}",
        help=render(msg("print the version and exit")),
    )
    add_language(parser)
    parser.set_defaults(text=None, clipboard=False, language=None)
    subparsers = parser.add_subparsers(
        title=render(msg("commands")), metavar="COMMAND", dest="command"
    )

    def add(name: str, summary: Text, *extras: Callable[[ArgumentParser], None]) -> ArgumentParser:
        command = subparsers.add_parser(name, help=render(summary), description=render(summary))
        add_language(command)
        for extra in extras:
            extra(command)
        return command

    start = add("gui", msg("open the window")).add_mutually_exclusive_group()
    start.add_argument(
        "text", nargs="?", metavar="TEXT", help=render(msg("the text to open it on"))
    )
    start.add_argument(
        "--clipboard", action="store_true", help=render(msg("open it on the clipboard's text"))
    )
    encode = add("encode", msg("percent-encode text"), _add_input)
    _add_codec_options(encode, encoder_named, "java.URLEncoder")
    decode = add("decode", msg("remove one layer of escapes"), _add_input)
    _add_codec_options(decode, decoder_named, "php.rawurldecode")
    decode.add_argument(
        "--all", action="store_true", help=render(msg("remove every layer that comes off cleanly"))
    )
    inspect = add("inspect", msg("show all that is known of a text"), _add_input)
    inspect.add_argument(
        "--base", metavar="URL", help=render(msg("resolve a relative reference against this"))
    )
    form = inspect.add_mutually_exclusive_group()
    _add_json(form)
    form.add_argument(
        "--markdown",
        action="store_true",
        help=render(msg("print a bug report, with secrets masked")),
    )
    check = add("check", msg("say what is wrong with a URL or a request"), _add_json, _add_input)
    check.add_argument(
        "--fix", action="store_true", help=render(msg("print the input with the safe fixes made"))
    )
    check.add_argument(
        "--format",
        choices=[each.value for each in FileFormat],
        help=render(msg("how to read the file (default: by its ending, or else lines)")),
    )
    check.add_argument(
        "--summary", action="store_true", help=render(msg("print each problem once, with a count"))
    )
    add("normalize", msg("print a URL's normal form"), _add_input)
    add("slug", msg("make an escape-free segment from a title"), _add_input)
    compare = add("compare", msg("compare two URLs, part by part"), _add_json)
    compare.add_argument(
        "--no-parameter",
        action="store_true",
        help=render(msg("compare the wholes, even if one is like a parameter of the other")),
    )
    compare.add_argument("a", metavar="A")
    compare.add_argument("b", metavar="B")
    trace = add("trace", msg("explain how a value changed on its way"), _add_json)
    trace.add_argument("sent", metavar="SENT")
    trace.add_argument("received", metavar="RECEIVED")
    add("worksheet", msg("make printable questions, with answer keys"), _add_worksheet_options)
    slides = add("slides", msg("write a lesson as a PDF"))
    slides.add_argument(
        "lesson", metavar="LESSON", help=render(msg("a built-in lesson's number, or a lesson file"))
    )
    slides.add_argument(
        "--output", required=True, type=Path, metavar="F.pdf", help=render(msg("the file to write"))
    )
    explain = add("explain", msg("draw a worked example for a slide"), _add_input)
    explain.add_argument(
        "--output",
        required=True,
        type=_figure_path,
        metavar="FILE",
        help=render(msg("a .svg, .png or .pdf")),
    )
    return parser

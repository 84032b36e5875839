"""The entry points."""

import gc
import os
import re
import sys
from collections.abc import Sequence

from urlprism.base.languages import LANGUAGES, Language
from urlprism.base.limits import LimitError, check_size
from urlprism.base.messages import cause_of, joined, msg
from urlprism.cli.arguments import build_parser
from urlprism.cli.language import in_language_asked_for
from urlprism.cli.qt import QtMissingError, importing_qt
from urlprism.cli.status import BAD_INPUT, DONE, WRONG_USAGE, UsageError
from urlprism.cli.terminal import Output, complain

_INTERRUPTED = 130


def _open_window(text: str, *, reads_clipboard: bool, language: Language | None) -> int:
    from urlprism.gui.platform import startup_help

    check_size(text)
    if advice := startup_help.missing_display():
        complain(advice)
        return BAD_INPUT
    gc.disable()  # Until the window runs. Loading Qt would set off hundreds of sweeps.
    with importing_qt():
        from urlprism.gui.app import run
    return run(text, reads_clipboard=reads_clipboard, language=language)


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    with in_language_asked_for(arguments):
        return _run(arguments)


def _run(arguments: Sequence[str]) -> int:
    if arguments and re.search("[/:%?]", arguments[0]) and not arguments[0].startswith("-"):
        complain(msg("put a command before the text: gui TEXT opens it, inspect TEXT explains it"))
        return WRONG_USAGE
    options = build_parser().parse_args(arguments)
    try:
        if options.command in (None, "gui"):
            language = LANGUAGES.get(options.language)
            return _open_window(
                options.text or "", reads_clipboard=options.clipboard, language=language
            )
        from urlprism.cli.commands import COMMANDS  # The window starts without their imports.

        output = Output(sys.stdout)
        status = COMMANDS[options.command](options, output)
        output.flush()
    except BrokenPipeError:
        # Python flushes standard output once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except QtMissingError as error:
        complain(error.message)
        return BAD_INPUT
    except (LimitError, UsageError) as error:
        complain(error.message)
        return WRONG_USAGE
    except OSError as error:
        complain(joined(": ", [error.filename and str(error.filename), cause_of(error)]))
        return WRONG_USAGE
    return status


def main_gui() -> int:
    return main(["gui", *sys.argv[1:]])

"""The entry points."""

import os
import re
import sys
from collections.abc import Sequence

from urlprism.cli.arguments import build_parser
from urlprism.cli.commands import open_window
from urlprism.cli.inputs import DONE, WRONG_USAGE, UsageError
from urlprism.cli.terminal import Output, complain
from urlprism.limits import LimitError

_INTERRUPTED = 130


def main(arguments: Sequence[str] | None = None) -> int:
    arguments = sys.argv[1:] if arguments is None else arguments
    if arguments and re.search("[/:%?]", arguments[0]) and not arguments[0].startswith("-"):
        complain("put a command before the text: gui TEXT opens it, inspect TEXT explains it")
        return WRONG_USAGE
    options = build_parser().parse_args(arguments)
    try:
        if options.run is None:
            return open_window(options.text or "")
        output = Output(sys.stdout)
        status: int = options.run(options, output)
        output.flush()
    except BrokenPipeError:
        # Python flushes standard output once more at exit, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return DONE
    except KeyboardInterrupt:
        return _INTERRUPTED
    except (LimitError, UsageError) as error:
        complain(str(error))
        return WRONG_USAGE
    except OSError as error:
        complain(f"{error.filename}: {error.strerror}" if error.filename else str(error))
        return WRONG_USAGE
    return status


def main_gui() -> int:
    return main(["gui", *sys.argv[1:]])

"""The bounds within which time and memory grow linearly."""

from urlprism.base.messages import MessageError, msg

MAX_INPUT_BYTES = 8 * 1024 * 1024
MAX_LAYERS = 32
MAX_NESTING = 16
# How much of a file the window lists. The command line streams, and has no such limit.
MAX_LISTED_LINES = 200_000
MAX_LISTED_BYTES = 64 * 1024 * 1024
MAX_RECORDING_BYTES = 512 * 1024 * 1024  # A HAR, whose requests are all held.
MAX_INFLATED_BYTES = 1024 * 1024  # For all the compressed values of one input together.


class LimitError(MessageError):
    """The input is past a stated limit."""


def utf8_size(text: str) -> int:
    """Count bytes; a raw byte or a lone surrogate counts as one."""
    return len(text) if text.isascii() else len(text.encode("utf-8", "replace"))


def check_size(text: str, *, allowance: int = 0) -> None:
    limit = MAX_INPUT_BYTES + allowance
    if len(text) * 4 > limit and (len(text) > limit or utf8_size(text) > limit):
        raise too_large()


def too_large() -> LimitError:
    return LimitError(
        msg("the input is larger than the limit of {size} MiB", size=MAX_INPUT_BYTES >> 20)
    )

"""How a command ends."""

from urlprism.base.messages import MessageError

DONE, BAD_INPUT, WRONG_USAGE = 0, 1, 2


class UsageError(MessageError):
    """The command can't run as it was given."""

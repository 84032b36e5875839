"""Opens a file: of URLs, of log lines, a table or a recording."""

from functools import partial
from itertools import islice
from pathlib import Path

from urlprism.base.limits import MAX_INPUT_BYTES, check_size
from urlprism.base.messages import MessageError, cause_of, msg
from urlprism.base.work import checkpoint
from urlprism.gui.controls.dialogs import ask_to_open, complain
from urlprism.gui.state.background import Background
from urlprism.gui.tabs.records.listed import ListedFile
from urlprism.gui.tabs.tabs import Tabs
from urlprism.sources.file_format import FileFormat
from urlprism.sources.files import read_start
from urlprism.sources.har.entries import STARTS_AS_HAR
from urlprism.sources.recording import STARTS_AS_TRANSCRIPT
from urlprism.sources.records import Record, read_records

_Content = ListedFile | Record | Exception  # A list, one input, or why there is neither.


def ask_for_file(tabs: Tabs) -> None:
    ask_to_open(tabs.window(), msg("Open URLs, a log or a HAR"), partial(open_file, tabs))


def open_file(tabs: Tabs, path: Path) -> None:
    def show(content: _Content) -> None:
        background.deleteLater()
        if isinstance(content, ListedFile):
            tabs.list_records(content)
        elif isinstance(content, Record):
            tabs.inspect_beside(content.text, content.read, path.name)
        else:
            words = msg("{file} was not opened: {cause}.", file=path.name, cause=cause_of(content))
            complain(tabs.window(), words)

    # The first look is short in a file of any size, unless its first line is long.
    background = Background(tabs)
    background.run(partial(_first_look, path), show, size=0)


def _first_look(path: Path) -> _Content:
    try:
        if path.exists() and not path.is_file():
            raise MessageError(msg("it is not an ordinary file"))
        with path.open("rb") as file:
            start = read_start(file)
        if STARTS_AS_HAR.match(start) or (start and FileFormat.of(path) is FileFormat.HAR):
            return ListedFile(path, is_recording=True)
        if STARTS_AS_TRANSCRIPT.match(start) and path.stat().st_size <= MAX_INPUT_BYTES:
            return Record(0, ListedFile(path).whole())
        return _only_line_or_list(path)
    except (OSError, MessageError) as error:
        return error


def _only_line_or_list(path: Path) -> Record | ListedFile:
    with path.open("rb") as file:
        filled = (each for each in read_records(file, FileFormat.of(path), checkpoint) if each.text)
        records = list(islice(filled, 2))
    if not records:
        raise MessageError(msg("it holds no text"))
    if len(records) > 1:
        return ListedFile(path)
    check_size(records[0].text)
    return records[0]

"""Takes what the window shows elsewhere: as a figure, or as Markdown."""

from functools import partial
from pathlib import Path

from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from urlprism.base.messages import MessageError, Text, cause_of, msg
from urlprism.gui.controls.copying import copy_when_written
from urlprism.gui.controls.dialogs import ask_to_save, complain
from urlprism.gui.drawing.figure import Figure, pictures_about
from urlprism.gui.drawing.figure_files import WRITERS, figure_image, save_figure
from urlprism.gui.drawing.pictures.example import Example
from urlprism.gui.markdown_preview import MarkdownPreview, Writer
from urlprism.gui.tabs.tabs import Tabs
from urlprism.output.long_markdown import markdown_of

_KINDS: dict[str, Text] = {"svg": msg("SVG with real text"), "png": msg("PNG image"), "pdf": "PDF"}


def _figure(tabs: Tabs) -> Figure:
    """Take what the open tab draws, or else a picture for each of its panes or Inspect's."""
    session, page = tabs.session, tabs.current.as_page() or tabs.inspector.as_page()
    example, panes = Example(session.settled(), session.selection), page.show if page else ()
    return Figure(tabs.current.pictures() or pictures_about(example, panes))


def _refuses(tabs: Tabs) -> bool:
    if not tabs.current.has_an_example:
        complain(tabs.window(), msg("This page has no picture to export."))
    return not tabs.current.has_an_example


def export_figure(tabs: Tabs) -> None:
    if _refuses(tabs):
        return
    parent = tabs.window()
    ask_to_save(parent, msg("Export the figure"), _KINDS, partial(_save, parent, _figure(tabs)))


def _save(parent: QWidget, figure: Figure, path: Path) -> None:
    try:
        if path.suffix.lower() not in WRITERS:
            raise MessageError(msg("the name must end in .svg, .png or .pdf"))
        save_figure(figure, path)
    except (OSError, MessageError) as error:
        complain(
            parent, msg("{file} was not written: {cause}.", file=path.name, cause=cause_of(error))
        )


def copy_figure(tabs: Tabs) -> None:
    if not _refuses(tabs):
        QGuiApplication.clipboard().setImage(figure_image(_figure(tabs)))


def _markdown_writer(tabs: Tabs) -> Writer:
    in_front = tabs.inspector.page.markdown_writer if tabs.current is tabs.inspector else None
    return in_front or partial(markdown_of, tabs.session.current_report())


def preview_markdown(tabs: Tabs) -> None:
    MarkdownPreview(tabs.window(), _markdown_writer(tabs)).open()


def copy_markdown_with_secrets(tabs: Tabs) -> None:
    copy_when_written(tabs, partial(_markdown_writer(tabs), masks=False))

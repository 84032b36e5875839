"""The slides command."""

from argparse import Namespace
from pathlib import Path

from urlprism.base.messages import msg
from urlprism.cli.qt import importing_qt
from urlprism.cli.status import BAD_INPUT, DONE, UsageError
from urlprism.cli.terminal import Output, complain


def run_slides(options: Namespace, output: Output) -> int:
    # No other command needs these.
    from urlprism.lessons.course import bundled_lessons
    from urlprism.lessons.lesson import LessonError, load_lesson

    if options.output.suffix.lower() != ".pdf":
        raise UsageError(msg("the name after --output must end in .pdf"))
    if options.lesson.isascii() and options.lesson.isdigit():
        numbered = {str(number): each for number, each in enumerate(bundled_lessons(), 1)}
        if (lesson := numbered.get(options.lesson.lstrip("0"))) is None:
            raise UsageError(msg("the lessons are numbered from 1 to {last}", last=len(numbered)))
    else:
        Path(options.lesson).stat()  # A file that isn't there is wrong usage, as elsewhere.
        try:
            lesson = load_lesson(Path(options.lesson))
        except LessonError as error:
            complain(error.message)
            return BAD_INPUT
    with importing_qt():
        from urlprism.gui.drawing.figure_files import start_without_a_display
        from urlprism.gui.drawing.slides import save_slides
    start_without_a_display()
    save_slides(lesson, options.output)
    return DONE

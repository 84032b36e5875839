"""The worksheet command."""

from argparse import Namespace

from urlprism.base.messages import msg, one_of, shortened
from urlprism.cli.qt import importing_qt
from urlprism.cli.status import DONE, UsageError
from urlprism.cli.terminal import Output


def run_worksheet(options: Namespace, output: Output) -> int:
    # No other command needs these.
    from urlprism.lessons.practice import worksheet
    from urlprism.lessons.practice.topics import TOPICS

    count = worksheet.USUAL_COUNT if options.count is None else options.count
    _check_range("--count", count, worksheet.MOST_QUESTIONS)
    _check_range("--versions", options.versions, worksheet.MOST_VERSIONS)
    for topic in options.topic:
        if topic not in TOPICS:
            unknown = msg("there is no topic named '{name}'; use {topics}")
            raise UsageError(unknown.fill(name=shortened(topic), topics=one_of(TOPICS)))
    if options.output and options.output.suffix.lower() != ".pdf":
        raise UsageError(msg("the name after --output must end in .pdf"))
    dealt = worksheet.deal_worksheet(options.seed, count, options.versions, options.topic)
    if options.json:
        output.json(dealt.to_dict())
        return DONE

    with importing_qt():
        from urlprism.gui.drawing.figure_files import start_without_a_display
        from urlprism.gui.drawing.worksheet import save_worksheet
    start_without_a_display()
    save_worksheet(dealt, options.output)
    return DONE


def _check_range(flag: str, number: int, most: int) -> None:
    if not 1 <= number <= most:
        raise UsageError(msg("{flag} must be from 1 to {most}", flag=flag, most=most))

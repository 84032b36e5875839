"""Writes the Markdown of a long input in a worker process, for a caller that must stay responsive.

Masking makes dozens of passes over the whole text, and each would hold the interpreter to its end.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from urlprism.base.languages import LANGUAGES, language, speaking
from urlprism.base.work import without_collecting
from urlprism.base.workers import Workers
from urlprism.output.markdown import as_markdown
from urlprism.report import Report

_LONGEST_WRITTEN_HERE = 200_000  # In characters. A pass over this many takes about two frames.


def markdown_of(report: Report, *, masks: bool = True, also: Sequence[str] = ()) -> str:
    """Give what `as_markdown` gives."""
    if len(report.input) <= _LONGEST_WRITTEN_HERE:
        return as_markdown(report, masks=masks, also=also)
    write = partial(_written, language().code, masks, also)
    with Workers(write, lambda each: len(each.input), count=1, own_share=0) as workers:
        [(_, markdown)] = workers.map([replace(report)])  # A copy has no sections to pickle.
    return markdown


@without_collecting()
def _written(language_code: str, masks: bool, also: Sequence[str], report: Report) -> str:
    with speaking(LANGUAGES[language_code]):
        return as_markdown(report, masks=masks, also=also)

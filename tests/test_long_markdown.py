from urlprism.base.languages import LANGUAGES, speaking
from urlprism.codec.charsets import Charset
from urlprism.output import long_markdown
from urlprism.output.markdown import as_markdown
from urlprism.report import Report


def test_another_process_writes_the_same_in_the_same_language(monkeypatch):
    text = "../Zoe?token=hunter2&q=caf%E9%2520\udcff"
    report = Report(text, base="https://a.example/b/", charset=Charset("windows-1252"))
    monkeypatch.setattr(long_markdown, "_LONGEST_WRITTEN_HERE", 10)
    monkeypatch.setattr(long_markdown, "as_markdown", None)  # So this process can't write it.
    with speaking(LANGUAGES["de"]):
        for options in ({"also": ["Zoe"]}, {"masks": False}):
            assert as_markdown(report, **options) == long_markdown.markdown_of(report, **options)

"""The choice of charset, led by the readings that fit the text at hand."""

from functools import partial

from PySide6.QtWidgets import QMenu

from urlprism.base.messages import Text, msg, sentences, shortened
from urlprism.codec.charsets import UTF8, Charset
from urlprism.gui.controls.widgets import Button, menu_text, restyle
from urlprism.gui.state.session import Session

_OFFERED = {
    "windows-1252": msg("Western, Latin-1"),
    "windows-1250": msg("Central European"),
    "iso-8859-2": msg("Central European"),
    "windows-1251": msg("Cyrillic"),
    "koi8-r": msg("Cyrillic"),
    "windows-1253": msg("Greek"),
    "windows-1254": msg("Turkish"),
    "windows-1255": msg("Hebrew"),
    "windows-1256": msg("Arabic"),
    "windows-1257": msg("Baltic"),
    "windows-1258": msg("Vietnamese"),
    "windows-874": msg("Thai"),
    "shift_jis": msg("Japanese"),
    "euc-jp": msg("Japanese"),
    "euc-kr": msg("Korean"),
    "gbk": msg("Simplified Chinese"),
    "gb18030": msg("Simplified Chinese"),
    "big5": msg("Traditional Chinese"),
}


class CharsetButton(Button):
    def __init__(self, session: Session) -> None:
        super().__init__("", name=msg("Choose the charset that escapes are read in"))
        self._session = session
        self._charset: Charset | None = None
        self.setProperty("unusual", False)  # Or the first refresh would restyle it.
        self.choices = QMenu(self)
        self.choices.aboutToShow.connect(self._fill)
        self.setMenu(self.choices)
        session.analysed.connect(self._refresh)

    def _refresh(self) -> None:
        charset = self._session.request.charset
        if charset != self._charset:
            self._charset = charset
            self.say(sentences(charset.title, "▾"))
            restyle(self, "unusual", not charset.is_utf8)

    def _fill(self) -> None:
        self.choices.clear()
        self._offer(UTF8, "")
        self.choices.addSeparator()
        for text, how in self._session.analysis.readings:
            if how in _OFFERED:
                self._offer(Charset(how), msg("“{text}”", text=shortened(text, 24)))
        self.choices.addSeparator()
        for name, region in _OFFERED.items():
            self._offer(Charset(name), region)

    def _offer(self, charset: Charset, detail: Text) -> None:
        title = menu_text(charset.title) + "\t" + menu_text(detail)
        action = self.choices.addAction(title, partial(self._session.set_charset, charset))
        action.setCheckable(True)
        action.setChecked(charset == self._session.request.charset)

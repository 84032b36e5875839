"""The system's language, and Qt's own words, such as those of its dialogs."""

from functools import cache

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator
from PySide6.QtGui import QFont

from urlprism.base.languages import ENGLISH, Language, first_spoken, language, set_language


def system_language() -> Language:
    return first_spoken(QLocale.system().uiLanguages())


def speak(chosen: Language) -> None:
    """Choose the language of all widgets that are made from now on."""
    if chosen.han_fonts != language().han_fonts:
        QFont.cleanup()  # Qt's cache would keep each font's first list of fallbacks.
    set_language(chosen)
    translator = _translator()
    QCoreApplication.removeTranslator(translator)
    folder = QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    if chosen is not ENGLISH and translator.load(f"qtbase_{chosen.code}", folder):
        QCoreApplication.installTranslator(translator)


@cache
def _translator() -> QTranslator:
    return QTranslator(QCoreApplication.instance())

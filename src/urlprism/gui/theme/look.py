"""Colours, fonts and zoom: the one source of how everything looks."""

from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import NamedTuple

from PySide6.QtGui import QFont, QFontDatabase, QGuiApplication

from urlprism.base.languages import Language, language


@dataclass(frozen=True, eq=False)
class Colours:
    """One palette, as #rrggbb."""

    window: str
    card: str
    cell: str
    border: str
    outline: str  # Of a field or a scroll bar's handle, which must be seen to be used.
    text: str
    muted: str
    accent: str
    accent_soft: str
    escape: str
    selected: str
    hovered: str
    different: str
    different_soft: str
    changed: str
    changed_soft: str
    mark: str
    good: str
    warning: str
    error: str
    error_soft: str
    marker_bits: str
    payload_bits: tuple[str, str, str, str]


LIGHT = Colours(
    window="#f2f3f5",
    card="#ffffff",
    cell="#f8f9fb",
    border="#d7dbe2",
    outline="#838b99",
    text="#1b1f27",
    muted="#5a6372",
    accent="#3558d6",
    accent_soft="#edf1fe",
    escape="#076b79",
    selected="#ffdf87",
    hovered="#fff1c6",
    different="#7a3fd1",
    different_soft="#f0e8fd",
    changed="#4a9763",
    changed_soft="#dff4e7",
    mark="#a04a00",
    good="#1a7032",
    warning="#935100",
    error="#bb214f",
    error_soft="#fef1f5",
    marker_bits="#e3e6eb",
    payload_bits=("#c5d3ff", "#c0f0d8", "#ffd9c0", "#ead2ff"),
)
DARK = Colours(
    window="#16181d",
    card="#20232a",
    cell="#272b33",
    border="#3a404c",
    outline="#6d7585",
    text="#e8eaee",
    muted="#aeb6c4",
    accent="#9ab4ff",
    accent_soft="#29314a",
    escape="#67d7e4",
    selected="#554000",
    hovered="#3a331d",
    different="#c9abff",
    different_soft="#382d52",
    changed="#529668",
    changed_soft="#223d30",
    mark="#ffb46b",
    good="#6fd48c",
    warning="#f2b04e",
    error="#ff97b3",
    error_soft="#38242d",
    marker_bits="#3a404c",
    payload_bits=("#34478a", "#1f5c42", "#74421f", "#58377f"),
)

# For a projector, which washes out pale tints and greys.
STRONG = {
    LIGHT: replace(
        LIGHT,
        window="#ffffff",
        border="#555b66",
        outline="#555b66",
        text="#000000",
        muted="#2b303a",
        accent="#1534a8",
        accent_soft="#dde5ff",
        escape="#004a85",
        selected="#ffd640",
        mark="#853d00",
        different="#5a17b8",
        good="#0b5c22",
        warning="#7d4200",
        error="#a80036",
    ),
    DARK: replace(
        DARK,
        window="#000000",
        card="#000000",
        cell="#111318",
        border="#9aa3b3",
        outline="#9aa3b3",
        text="#ffffff",
        muted="#dfe3ea",
        accent="#b5c8ff",
        escape="#8cf0fb",
    ),
}

_MONO_FAMILIES = ("Menlo", "Consolas", "DejaVu Sans Mono", "Liberation Mono", "Noto Sans Mono")


@cache
def _mono_family() -> str:
    system = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()
    return next(filter(QFontDatabase.hasFamily, _MONO_FAMILIES), system)


@lru_cache(maxsize=128)
def _font(pixels: int, spoken: Language, *, mono: bool, bold: bool) -> QFont:
    font = QFont(_mono_family()) if mono else QFont(QGuiApplication.font())
    # The same character has other shapes in Chinese, which the system may fall back on first.
    if han_fonts := list(filter(QFontDatabase.hasFamily, spoken.han_fonts)):
        font.setFamilies([font.family(), *han_fonts])
    font.setPixelSize(pixels)
    font.setBold(bold)
    if mono:
        font.setStyleHint(QFont.StyleHint.Monospace)
        font.setKerning(False)
    return font


class Look(NamedTuple):
    colours: Colours = LIGHT
    zoom: float = 1.0

    def px(self, size: float) -> int:
        return max(1, round(size * self.zoom))

    def mono(self, size: float, *, bold: bool = False) -> QFont:
        return _font(self.px(size), language(), mono=True, bold=bold)

    def sans(self, size: float, *, bold: bool = False) -> QFont:
        return _font(self.px(size), language(), mono=False, bold=bold)


_current = Look()


def look() -> Look:
    return _current


def set_look(new: Look) -> None:
    global _current
    _current = new

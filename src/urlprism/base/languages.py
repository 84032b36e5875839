"""The languages that the program speaks, and the one that it speaks now.

Only the window and the command line choose one, and only `render` asks, so no result depends on it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from urlprism.base.bundled import resource_path
from urlprism.base.lazy import lazy

if TYPE_CHECKING:
    from urlprism.base.catalogue import Catalogue


@dataclass(frozen=True, eq=False)
class Language:
    """How one language writes numbers and lists, and where its words are kept."""

    code: str
    name: str  # In the language itself.
    thousands: str = ","
    separators: Mapping[str, str] = field(default_factory=dict)  # In place of the English ones.
    # Fonts that draw Han characters in this language's way, on Linux, macOS and Windows.
    han_fonts: tuple[str, ...] = ()

    @property
    def path(self) -> Path:
        return resource_path(f"languages/{self.code}.po")

    @lazy
    def catalogue(self) -> Catalogue:
        from urlprism.base.catalogue import parse_catalogue  # English starts without it.

        return parse_catalogue(self.path.read_text(encoding="utf-8"))

    def number(self, value: int) -> str:
        return f"{value:,}".replace(",", self.thousands)


ENGLISH = Language("en", "English")
LANGUAGES = {
    each.code: each
    for each in (
        ENGLISH,
        Language("de", "Deutsch", thousands="."),
        Language(
            "ja",
            "日本語",
            separators={", ": "、", "; ": "；"},
            han_fonts=("Noto Sans CJK JP", "Noto Sans JP", "Hiragino Sans", "Yu Gothic UI"),
        ),
        Language(
            "ko",
            "한국어",
            han_fonts=("Noto Sans CJK KR", "Noto Sans KR", "Apple SD Gothic Neo", "Malgun Gothic"),
        ),
    )
}
_current = ENGLISH


def language() -> Language:
    return _current


def set_language(new: Language) -> None:
    global _current
    _current = new


@contextmanager
def speaking(chosen: Language) -> Iterator[None]:
    previous = language()
    set_language(chosen)
    try:
        yield
    finally:
        set_language(previous)


def first_spoken(tags: Iterable[str]) -> Language:
    """Choose from a user's preferences, which are tags such as de-AT."""
    codes = (tag.partition("-")[0] for tag in tags)
    return next((LANGUAGES[code] for code in codes if code in LANGUAGES), ENGLISH)

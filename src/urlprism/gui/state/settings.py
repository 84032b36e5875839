"""What the window remembers between runs. Never any input."""

from dataclasses import asdict, dataclass, field
from enum import StrEnum
from pathlib import Path

from PySide6.QtCore import QStandardPaths

from urlprism.base.languages import LANGUAGES
from urlprism.gui.state.storage import read_object, write_object

VERSION = 1
PANES = ("encoders", "stack", "bytes", "findings", "parts")
ZOOMS = (0.8, 0.9, 1.0, 1.1, 1.25, 1.5, 1.75, 2.0)


class Theme(StrEnum):
    SYSTEM = "system"
    LIGHT = "light"
    DARK = "dark"


@dataclass
class Settings:
    """What settings.json holds."""

    theme: Theme = Theme.SYSTEM
    language: str = ""  # A code, or nothing for the system's.
    zoom: float = 1.0
    presented: list[str] = field(default_factory=lambda: ["encoders", "bytes"])
    folded: list[str] = field(default_factory=list)
    geometry: str = ""  # QWidget.saveGeometry, in base64.
    splitters: dict[str, list[int]] = field(default_factory=dict)


def settings_path() -> Path:
    folder = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.GenericConfigLocation)
    return Path(folder, "urlprism", "settings.json")


def load_settings(path: Path) -> Settings:
    """Read what is sound; anything missing or damaged falls back to its default."""
    settings, stored = Settings(), read_object(path)
    if stored.get("theme") in list(Theme):
        settings.theme = Theme(stored["theme"])
    if stored.get("language") in list(LANGUAGES):
        settings.language = stored["language"]
    if stored.get("zoom") in ZOOMS:
        settings.zoom = float(stored["zoom"])
    if isinstance(presented := stored.get("presented"), list):
        settings.presented = [name for name in PANES if name in presented] or settings.presented
    if isinstance(folded := stored.get("folded"), list):
        settings.folded = [name for name in PANES if name in folded]
    if isinstance(geometry := stored.get("geometry"), str) and geometry.isascii():
        settings.geometry = geometry
    if isinstance(splitters := stored.get("splitters"), dict):
        settings.splitters = {name: sizes for name, sizes in splitters.items() if _are_sizes(sizes)}
    return settings


def _are_sizes(value: object) -> bool:
    return isinstance(value, list) and all(type(n) is int and 0 <= n < 100_000 for n in value)


def save_settings(path: Path, settings: Settings) -> None:
    write_object(path, {"version": VERSION, **asdict(settings)})

"""The small JSON files that the window keeps. Trouble with one never stops the window."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any


def read_object(path: Path) -> dict[str, Any]:
    """A file that is missing or damaged reads as empty."""
    try:
        stored = json.loads(path.read_bytes())
    except (OSError, ValueError, RecursionError):
        return {}
    return stored if isinstance(stored, dict) else {}


def write_object(path: Path, stored: dict[str, Any]) -> bool:
    """Say whether it was written; the home may be read-only."""
    from PySide6.QtCore import QSaveFile  # Slow to load, and the window starts without it.

    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
    # Each writer has a draft of its own, which takes the file's place only when it is whole.
    draft = QSaveFile(str(path))
    if not draft.open(QSaveFile.OpenModeFlag.WriteOnly):
        return False
    draft.write(json.dumps(stored).encode())
    return draft.commit()

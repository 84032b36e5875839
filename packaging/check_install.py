"""Installs urlprism outside the checkout, from a wheel and from git, and opens its window."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PROBE = """
import pathlib, sys, urlprism
from urlprism.gui.app import start_application
from urlprism.gui.window import MainWindow
assert pathlib.Path(urlprism.__file__).is_relative_to(sys.argv[1]), urlprism.__file__
application = start_application()
window = MainWindow(pathlib.Path("settings.json"))
window.inspect_text("caf%C3%A9")
assert window.inspector.session.settled().stack.plain == "caf\\xe9"
from PySide6.QtCore import QTimer
QTimer.singleShot(1000, application.exit)  # The icon comes after the first paint.
application.exec()
assert not window.windowIcon().pixmap(32).isNull()
from urlprism.gui.help.manual import Manual
assert Manual(window).page.toPlainText().startswith("The window")
from urlprism.base.languages import LANGUAGES
assert LANGUAGES["de"].catalogue.forms["", "Input"] == ("Eingabe",)
"""


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "-q", *arguments], check=True)


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        pip("wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        sources = {"wheel": str(*Path(scratch).glob("*.whl")), "git": f"git+{ROOT.as_uri()}"}
        for name, source in sources.items():
            target = Path(scratch, name)
            pip("install", "--no-deps", "--target", target, source)
            env = os.environ | {"PYTHONPATH": str(target), "QT_QPA_PLATFORM": "offscreen"}
            subprocess.run([sys.executable, "-c", PROBE, target], cwd=scratch, env=env, check=True)
            subprocess.run([target / "bin/urlprism", "--version"], cwd=scratch, env=env, check=True)
            print(f"installed from {name}: the window opens")


if __name__ == "__main__":
    main()

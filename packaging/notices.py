"""Writes the bundle's third-party notices, and stops the build if a licence text is missing."""

import platform
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from contents import QT_DISTRIBUTIONS, canonical, dependencies

# Qt's wheels carry no licence texts.
KEPT_TEXTS = Path(__file__).resolve().parent / "licenses"
_LICENCE_NAME = re.compile(r"licen[cs]e|copying|notice|authors", re.IGNORECASE)
_QT_NOTE = """\
This program uses Qt and Qt for Python (PySide6 and Shiboken6), copyright The Qt Company Ltd.
and other contributors, under the GNU Lesser General Public License, version 3. That licence
and the GNU General Public License, which it supplements, follow.

The libraries are the published ones, with no change to their code, and are loaded at run time
from the PySide6 and shiboken6 folders of this bundle. You may replace them with compatible
versions of your own, and reverse engineer this program to debug such changes.

Their source code, for the version above, is at
  https://download.qt.io/official_releases/qt/
  https://download.qt.io/official_releases/QtForPython/"""


@dataclass
class Component:
    title: str
    texts: list[Path]
    note: str = ""


def notices(bundled_files: Iterable[str]) -> str:
    """Cover urlprism's requirements, and whatever else the bundled files come from."""
    components = list(_components({Path(file).resolve() for file in bundled_files}))
    if missing := [each.title for each in components if not _are_texts(each.texts)]:
        sys.exit(f"No licence text was found for: {', '.join(missing)}")
    parts = ["urlprism's own licence is in LICENSE. This bundle also holds:"]
    parts.append("\n".join(f"  {component.title}" for component in components))
    first_use: dict[str, str] = {}
    for component in components:
        parts += [f"{'=' * 79}\n{component.title}\n{'=' * 79}", component.note]
        for path in component.texts:
            text = path.read_text("utf-8", "replace").strip("\n")
            first = first_use.setdefault(text, component.title)
            repeat = f"The same text as for {first}, above."
            parts += [f"--- {path.name} ---", text if first == component.title else repeat]
    return "\n\n".join(filter(None, parts)) + "\n"


def _are_texts(paths: list[Path]) -> bool:
    return bool(paths) and all(path.is_file() and path.stat().st_size for path in paths)


def _components(files: set[Path]) -> Iterator[Component]:
    names, owned = dependencies(), set()
    for distribution in metadata.distributions():
        own = {Path(file.locate()).resolve() for file in distribution.files or ()}
        if own & files:
            names.add(canonical(distribution.name))
            owned |= own
    names.add("pyinstaller")  # Its bootloader is in both programs.

    yield _python()
    yield Component(
        f"Qt and Qt for Python {metadata.version('PySide6-Essentials')}",
        [KEPT_TEXTS / name for name in ("LGPL-3.0.txt", "GPL-3.0.txt", "Qt-third-party.txt")],
        _QT_NOTE,
    )
    if any(file.name.startswith("libicu") for file in files & owned):
        yield Component("ICU, as shipped with Qt", [KEPT_TEXTS / "ICU.txt"])
    yield from map(_distribution, sorted(names - {"urlprism", *QT_DISTRIBUTIONS}))
    for file in sorted(files - owned):
        if _is_system_library(file):
            yield Component(file.name, _system_texts(file))


def _python() -> Component:
    folders = (sysconfig.get_path("stdlib"), sys.base_prefix)
    texts = [path for folder in folders if (path := Path(folder, "LICENSE.txt")).is_file()]
    note = "The software that Python incorporates: https://docs.python.org/3/license.html"
    return Component(f"Python {platform.python_version()}", texts[:1], note)


def _distribution(name: str) -> Component:
    distribution = metadata.distribution(name)
    texts = [
        Path(file.locate())
        for file in distribution.files or ()
        if file.parts[0].endswith(".dist-info") and _LICENCE_NAME.search("/".join(file.parts[1:]))
    ]
    if all(path.name.upper().startswith("AUTHORS") for path in texts):
        texts = []
    return Component(f"{distribution.name} {distribution.version}", texts)


def _is_system_library(file: Path) -> bool:
    if sys.platform == "linux":
        return bool(re.match(r"lib(?!python).*\.so", file.name))
    # Python's installers for Windows and macOS keep their libraries beside Python, and
    # Microsoft's runtime may be passed on without a notice.
    return (
        file.suffix.lower() in (".dll", ".dylib")
        and not file.is_relative_to(Path(sys.base_prefix).resolve())
        and not file.name.lower().startswith(("api-ms-", "ucrtbase", "vcruntime", "msvcp"))
    )


def _system_texts(library: Path) -> list[Path]:
    if shutil.which("dpkg-query"):
        # dpkg may know the file under /lib or under /usr/lib.
        owner = _ask("dpkg-query", "--search", f"*/{library.parent.name}/{library.name}")
        text = Path("/usr/share/doc", owner.partition(":")[0], "copyright")
        if not text.is_file():
            return []
        cited = re.findall(r"/usr/share/common-licenses/[\w.-]*\w", text.read_text("utf-8"))
        return [text, *filter(Path.is_file, map(Path, sorted(set(cited))))]
    if shutil.which("rpm"):
        listed = _ask("rpm", "--query", "--licensefiles", "--file", str(library))
        return list(filter(Path.is_file, map(Path, listed.splitlines())))
    return []


def _ask(*command: str) -> str:
    return subprocess.run(command, capture_output=True, text=True).stdout

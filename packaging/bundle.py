"""Builds the stand-alone program in dist/, then tries a copy of it as a user would.

The Windows and macOS branches are untested: they have never been run.
"""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from contents import LANGUAGE_CODES

ROOT = Path(__file__).resolve().parents[1]
BUILT = ROOT / "dist" / ("urlprism.app" if sys.platform == "darwin" else "urlprism")
URL = "https://b%C3%BCcher.example/caf%C3%A9?q=%F0%9F%98%80"
PATIENCE = 60  # Seconds.

# Arguments, exit status, and a text that the output must hold. Each library with data files or
# compiled code deserves a row, as a bundle that lacks them still starts.
COMMANDS: list[tuple[list[str], int, str]] = [
    (["--version"], 0, "urlprism "),
    (["encode", "café"], 0, "caf%C3%A9"),
    (["decode", "--all", "caf%25C3%25A9"], 0, "café"),
    (["inspect", URL], 0, "xn--bcher-kva.example"),
    (["inspect", "--json", "%F0%9F%98%80"], 0, "😀"),
    (["normalize", "HTTP://Example.com:80/a/../%7e"], 0, "http://example.com/~"),
    (["slug", "Привет, мир"], 0, "privet-mir"),
    (["check", "/?a=%BF%A9%B8%A7&b=M%C3%83%C2%BC"], 1, "EUC-KR"),
    (["check", "https://xn--80ak6aa92e.com/caf%C3%83%C2%A9"], 1, "imitates “apple”"),
    (["trace", "é", "Ã©"], 0, "Latin-1"),
    (["explain", "--output", "figure.svg", "é"], 0, ""),
    (["explain", "--output", "figure.pdf", "é"], 0, ""),
    (["inspect", "--language", "ja", "%2520"], 0, "検出結果"),
    (["decode", "%zz"], 1, "stray percent sign"),
]


class SmokeError(Exception):
    pass


def build() -> None:
    options = ["--noconfirm", "--clean", "--log-level=WARN"]
    command = [sys.executable, "-m", "PyInstaller", *options, "packaging/urlprism.spec"]
    started = time.monotonic()
    if subprocess.call(command, cwd=ROOT):
        sys.exit("Could not build the bundle; PyInstaller's message is above.")
    size = sum(path.lstat().st_size for path in BUILT.rglob("*") if not path.is_dir())
    print(f"built {BUILT}: {size / 1e6:.0f} MB in {time.monotonic() - started:.0f} s")


def bare_environment(home: Path) -> dict[str, str]:
    """Leave out all that could lead to the builder's Python, Qt or settings."""
    env = {name: os.environ[name] for name in ("SYSTEMROOT", "TEMP") if name in os.environ}
    return env | {"HOME": str(home), "XDG_RUNTIME_DIR": str(home), "PATH": "", "LANG": "C.UTF-8"}


@contextmanager
def running(command: list[str | Path], env: dict[str, str]) -> Iterator[subprocess.Popen[str]]:
    with subprocess.Popen(
        command,
        env=env,
        cwd=env["HOME"],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def try_commands(program: Path, env: dict[str, str]) -> None:
    for arguments, status, expected in COMMANDS:
        with running([program, *arguments], env) as process:
            output, _ = process.communicate(timeout=PATIENCE)
        if process.returncode != status or expected not in output or "Traceback" in output:
            raise SmokeError(
                f"{arguments} should give status {status} and {expected!r}, "
                f"but gave {process.returncode}:\n{output}"
            )
    print(f"{len(COMMANDS)} commands give the right output")


def try_large_file(program: Path, env: dict[str, str]) -> None:
    """A worker that can't start as one takes its arguments for a command, and complains."""
    count, path = 20_000, Path(env["HOME"], "large.log")
    path.write_text("/?q=%2520\n" * count, encoding="utf-8")
    with running([program, "check", "--json", "--file", path], env) as process:
        lines = process.communicate(timeout=PATIENCE)[0].splitlines()
    others = [line for line in lines if "double-encoded" not in line]
    if others or len(lines) != count:
        raise SmokeError(f"a large file gave {len(lines)} lines, among them {others[:20]}")
    print("a large file is checked in worker processes")


def try_offscreen(program: Path, env: dict[str, str]) -> None:
    with running([program, URL], env | {"QT_QPA_PLATFORM": "offscreen"}) as process:
        time.sleep(4)
        alive = process.poll() is None
        process.kill()
        output, _ = process.communicate()
    if not alive or "Traceback" in output:
        raise SmokeError(f"the window did not run offscreen:\n{output}")
    print("the window runs offscreen")


@contextmanager
def virtual_screen(display: str | None) -> Iterator[str]:
    # With -displayfd, Xvfb finds a free display and prints its number once it is ready.
    command = ["Xvfb", *([display] if display else []), "-displayfd", "1", "-noreset"]
    command += ["-nolisten", "tcp", "-screen", "0", "1600x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            if not (server.stdout and (number := server.stdout.readline().strip())):
                raise SmokeError("Xvfb did not start")
            yield f":{number}"
        finally:
            server.terminate()


def try_window(program: Path, env: dict[str, str], display: str) -> None:
    def ask(*command: str) -> str:
        on_screen = os.environ | {"DISPLAY": display}
        return subprocess.run(
            command, env=on_screen, stdout=subprocess.PIPE, text=True, timeout=PATIENCE
        ).stdout.strip()

    with running([program, URL], env | {"DISPLAY": display}) as process:
        deadline = time.monotonic() + PATIENCE
        while not (window := ask("xdotool", "search", "--onlyvisible", "--name", "^urlprism$")):
            if process.poll() is not None or time.monotonic() > deadline:
                process.kill()
                raise SmokeError(f"no window appeared:\n{process.communicate()[0]}")
            time.sleep(0.1)
        # The icon shows that both the resources and Qt's SVG plugin were found.
        while "=" not in ask("xprop", "-id", window, "-len", "8", "32c", "_NET_WM_ICON"):
            if time.monotonic() > deadline:
                raise SmokeError("the window has no icon")
            time.sleep(0.1)
        if '"urlprism"' not in (found := ask("xprop", "-id", window, "WM_CLASS")):
            raise SmokeError(f"the desktop entry's StartupWMClass does not match {found}")
        # Xvfb has no window manager to give the focus, and keys are lost until Qt sees it.
        while process.poll() is None and time.monotonic() < deadline:
            ask("xdotool", "windowfocus", window, "sleep", "1", "key", "ctrl+q", "sleep", "1")
        output, _ = process.communicate(timeout=1)
    if process.returncode or output:
        raise SmokeError(f"the window closed with status {process.returncode}:\n{output}")
    if not Path(env["HOME"], ".config/urlprism/settings.json").is_file():
        raise SmokeError("the window closed without saving its settings")
    print("the window opens under Xvfb with its icon, and closes cleanly")


def smoke_test(display: str | None) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        # A copy, so that any reliance on the place of the build shows.
        folder = Path(shutil.copytree(BUILT, Path(scratch, "moved é", BUILT.name), symlinks=True))
        if sys.platform == "darwin":
            folder /= "Contents/MacOS"
        suffix = ".exe" if sys.platform == "win32" else ""
        console, windowed = folder / f"urlprism{suffix}", folder / f"urlprism-gui{suffix}"
        env = bare_environment(Path(scratch))
        try_commands(console, env)
        try_large_file(console, env)
        for code in LANGUAGE_CODES:
            if not any(folder.parent.rglob(f"qtbase_{code}.qm")):
                raise SmokeError(f"Qt's own translation into {code} is missing")
        try_offscreen(windowed, env)
        if sys.platform == "linux":
            with virtual_screen(display) as screen:
                try_window(windowed, env, screen)


def main() -> None:
    parser = ArgumentParser(description="Build the stand-alone program and smoke-test it.")
    parser.add_argument("--only", choices=("build", "test"), help="do just this step")
    parser.add_argument("--display", metavar=":N", help="for Xvfb (default: the first free one)")
    options = parser.parse_args()
    if options.only != "test":
        build()
    if options.only != "build":
        if not BUILT.is_dir():
            sys.exit(f"There is no bundle to test in {BUILT}.")
        try:
            smoke_test(options.display)
        except (SmokeError, subprocess.TimeoutExpired) as error:
            sys.exit(f"The smoke test failed: {error}")


if __name__ == "__main__":
    main()

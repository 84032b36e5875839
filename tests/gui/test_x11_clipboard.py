import os
import shutil
import subprocess
import sys
from configparser import ConfigParser

import pytest

from support import ROOT

pytestmark = pytest.mark.skipif(
    not (shutil.which("Xvfb") and shutil.which("xclip")), reason="needs Xvfb and xclip"
)
PASTE = """
import sys
from urlprism.gui.app import start_application
from urlprism.gui.platform.exact import clipboard_text
from urlprism.gui.platform.long_paste import LongPaste
application = start_application()
text = clipboard_text()
whole = "".join(text.pieces()) if isinstance(text, LongPaste) else text
sys.stdout.buffer.write(whole.encode("utf-8", "surrogateescape"))
"""
# Reads only the start of a long paste, and then lets xclip ask its owner for the same.
ABANDON = """
import subprocess, threading
from urlprism.gui.app import start_application
from urlprism.gui.platform.exact import clipboard_text
application = start_application()
clipboard_text()
application.processEvents()
for thread in set(threading.enumerate()) - {threading.main_thread()}:
    thread.join()  # xclip drops a request that comes during another.
subprocess.run(["xclip", "-selection", "clipboard", "-out"], timeout=30)
"""
# Runs the program, and prints its input in place of waiting for the user.
START = """
import sys
from PySide6.QtWidgets import QApplication
from urlprism.cli.main import main_gui
def print_input(application):
    [window] = (each for each in application.topLevelWidgets() if each.isVisible())
    print(window.inspector.page.text, end="")
    return 0
QApplication.exec = print_input
sys.exit(main_gui())
"""


@pytest.fixture(scope="module")
def x11_environment():
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        display = f":{int(server.stdout.readline())}"
        yield os.environ | {
            "DISPLAY": display,
            "QT_QPA_PLATFORM": "xcb",
            "PYTHONPATH": str(ROOT / "src"),
        }
        server.terminate()


def run_after_copying(data, environment, script, *arguments):
    """Have xclip own the clipboard, and run a script beside it."""
    subprocess.run(["xclip", "-selection", "clipboard"], input=data, env=environment, check=True)
    command = [sys.executable, "-c", script, *arguments]
    done = subprocess.run(command, env=environment, capture_output=True, timeout=60)
    if b"needs the system library" in done.stderr:
        pytest.skip("Qt's X11 libraries are not installed")
    return done


@pytest.mark.parametrize(
    "repeats", [1, 400_000, 1_500_000], ids=["at once", "in instalments", "as large as a HAR"]
)
def test_a_paste_from_another_program_is_exact(x11_environment, repeats):
    data = b"\xef\xbb\xbfa\r\n\xe9\0" * repeats
    done = run_after_copying(data, x11_environment, PASTE)
    assert (done.returncode, done.stdout == data) == (0, True), done.stderr


def test_the_owner_of_a_long_paste_that_is_refused_goes_on_serving_others(x11_environment):
    data = b"a" * 12_000_000
    done = run_after_copying(data, x11_environment, ABANDON)
    assert (done.returncode, done.stdout == data) == (0, True), done.stderr


def test_the_desktop_action_opens_the_window_on_the_clipboard(x11_environment, tmp_path):
    entry = ConfigParser()
    entry.read(ROOT / "packaging/urlprism.desktop")
    _, *arguments = entry["Desktop Action clipboard"]["Exec"].split()
    environment = x11_environment | {"XDG_CONFIG_HOME": str(tmp_path)}
    done = run_after_copying(b"a%20b", environment, START, *arguments)
    assert (done.returncode, done.stdout) == (0, b"a%20b"), done.stderr

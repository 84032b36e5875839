import os
import signal
import subprocess
import sys

import pytest

from support import ROOT

pty = pytest.importorskip("pty")


def on_a_terminal(*arguments, program=("-m", "urlprism"), **environment):
    ours, theirs = pty.openpty()
    base = {name: value for name, value in os.environ.items() if name != "NO_COLOR"}
    process = subprocess.Popen(
        [sys.executable, *program, *arguments],
        stdout=theirs,
        stderr=theirs,
        env=base
        | {"PYTHONPATH": str(ROOT / "src"), "TERM": "xterm", "PYTHONUTF8": "1"}
        | environment,
    )
    os.close(theirs)
    shown = b""
    with process, os.fdopen(ours, "rb", buffering=0) as terminal:
        try:
            while chunk := terminal.read(65536):
                shown += chunk
        except OSError:
            pass  # Linux reports the end so.
    return shown.decode()


def test_colour_honours_no_color():
    assert "\x1b[31m" in on_a_terminal("check", "/?q=%2520")
    assert "\x1b" not in on_a_terminal("check", "/?q=%2520", NO_COLOR="1")


def test_a_decoded_control_character_is_shown_and_not_obeyed():
    assert on_a_terminal("decode", "%1B%5B2J") == "⟨ESC⟩[2J\r\n"


def test_a_long_file_shows_progress_and_wipes_it(tmp_path):
    path = tmp_path / "urls.txt"
    path.write_text("/a/fine/path\n" * 12_000)
    at_once = "from urlprism.cli import inputs, main; inputs._QUIET_SECONDS = 0; main.main()"
    shown = on_a_terminal("check", "--file", str(path), program=("-c", at_once))
    assert "12,000 lines, 100%" in shown
    assert shown.endswith(" " * len("12,000 lines, 100%") + "\r")


@pytest.mark.parametrize(("how", "status"), [("closed pipe", 0), ("interrupt", 130)])
def test_a_closed_pipe_and_ctrl_c_end_quietly(how, status):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    environment = os.environ | {"PYTHONPATH": str(ROOT / "src")}
    # A shell starts background jobs with SIGINT ignored, which children would inherit.
    program = (
        "import signal, sys; from urlprism.cli.main import main; "
        "signal.signal(signal.SIGINT, signal.default_int_handler); sys.exit(main(['decode']))"
    )
    with subprocess.Popen(
        [sys.executable, "-c", program], env=environment, bufsize=0, **pipes
    ) as run:
        run.stdin.write(b"a%20b\n")
        assert run.stdout.readline() == b"a b\n"
        if how == "interrupt":
            run.send_signal(signal.SIGINT)
        else:
            run.stdout.close()
            run.stdin.write(b"c\n")
        assert (run.wait(60), run.stderr.read()) == (status, b"")

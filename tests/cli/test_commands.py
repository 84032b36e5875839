import io
import json
import sys

import pytest

from support import ROOT, run_cli
from urlprism import __version__
from urlprism.cli.terminal import Output

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="X11 and its libraries")


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        (["encode", "é &"], "%C3%A9%20%26"),
        (["encode", "--mode", "form", "a b"], "a+b"),
        (["encode", ""], ""),
        (["decode", "%2520"], "%20"),
        (["decode", "--mode", "uri", "%2F%C3%A9"], "%2Fé"),
        (["decode", "--all", "%2525C3%2525A9"], "é"),
        (["normalize", "HTTP://A:80/%7e"], "http://a/~"),
        (["slug", "Crème brûlée"], "creme-brulee"),
        (["--version"], f"urlprism {__version__}"),
    ],
)
def test_one_argument_gives_one_line(arguments, expected):
    done = run_cli(*arguments)
    assert (done.returncode, done.stdout.decode(), done.stderr) == (0, expected + "\n", b"")


def test_a_bad_line_is_numbered_and_the_rest_go_on():
    done = run_cli("decode", stdin=b"a%20b\n100%\nc%21")
    assert (done.returncode, done.stdout) == (1, b"a b\nc!\n")
    assert b"line 2: % is a stray percent sign" in done.stderr
    assert b"character 4" in done.stderr


def test_whole_is_exact():
    done = run_cli("encode", "--whole", stdin=b"\xef\xbb\xbfa\r\n\n")
    assert done.stdout == b"%EF%BB%BFa%0D%0A%0A\n"


def test_inspect_prints_json_lines():
    done = run_cli("inspect", "--json", stdin=b"a%2520b\n\xe9\n")
    first, second = map(json.loads, done.stdout.decode().splitlines())
    assert first["layers"] == [{"text": "a%2520b"}, {"text": "a%20b"}, {"text": "a b"}]
    assert second["encoded"] == {"uri": None, "component": None, "form": "%EF%BF%BD"}


def test_inspect_explains_for_people():
    assert "would turn %ba" in run_cli("inspect", "%25bacon%25").stdout.decode()


@pytest.mark.parametrize(
    ("arguments", "stdin", "message"),
    [
        (["encode", "--mode", "url", "a"], b"", b"unknown mode 'url'"),
        (["encode", "--file", "no such file"], b"", b"no such file: No such file"),
        (["encode"], b"a" * (9 << 20), b"line 1: the input is larger than the limit"),
    ],
    ids=["mode", "file", "limit"],
)
def test_wrong_usage_and_limits_exit_with_2(arguments, stdin, message):
    done = run_cli(*arguments, stdin=stdin)
    assert done.returncode == 2
    assert message in done.stderr


def test_control_characters_are_shown_on_a_terminal_and_exact_in_a_pipe():
    class Terminal(io.TextIOWrapper):
        def isatty(self):
            return True

    terminal = Terminal(io.BytesIO(), encoding="utf-8")
    Output(terminal).value("\x1b[2J")
    assert terminal.buffer.getvalue().decode() == "⟨ESC⟩[2J\n"
    assert run_cli("decode", "%1B[2J").stdout == b"\x1b[2J\n"


def test_only_the_window_loads_qt():
    done = run_cli("inspect", "é", PYTHONPROFILEIMPORTTIME="1")
    assert b"urlprism.report" in done.stderr
    assert b"PySide6" not in done.stderr


@linux_only
@pytest.mark.parametrize("display", ["", "unix:9999"])
def test_without_a_display_it_says_what_to_do(display):
    done = run_cli(DISPLAY=display, WAYLAND_DISPLAY="", QT_QPA_PLATFORM="")
    assert done.returncode == 1
    assert b"urlprism --help" in done.stderr


@linux_only
def test_a_missing_system_library_is_named(tmp_path):
    failure = "libEGL.so.1: cannot open shared object file: No such file or directory"
    (tmp_path / "PySide6.py").write_text(f"raise ImportError({failure!r})")
    done = run_cli("gui", PYTHONPATH=f"{tmp_path}:{ROOT / 'src'}")
    assert done.returncode == 1
    assert b"libEGL.so.1" in done.stderr
    assert b"sudo apt install" in done.stderr


def test_compare_exits_with_1_only_for_a_difference():
    assert run_cli("compare", "HTTP://a", "http://a/").returncode == 0
    done = run_cli("compare", "--json", "/blog", "/blog/")
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (1, "different")


def test_inspect_resolves_against_a_base():
    done = run_cli("inspect", "--base", "http://a/b/c", "../g?x=%26")
    assert "http://a/g?x=%26" in done.stdout.decode()

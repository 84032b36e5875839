"""Other languages' functions, against recorded answers and against the runtimes themselves."""

import random
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from support import cases
from urlprism import CodecError, decode, encode
from urlprism.codec.platforms import DECODERS, ENCODERS

RECORDED = cases("platforms")
RUNTIMES = Path(__file__).with_name("runtimes")
COMMANDS = {
    "js": ["node", "probe.js"],
    "python": [sys.executable, "probe.py"],
    "java": ["java", "Probe.java"],
    "go": ["go", "run", "probe.go"],
    "php": ["php", "probe.php"],
    "ruby": ["ruby", "probe.rb"],
    "dotnet": ["dotnet", "run", "probe.cs"],
}
ESCAPES = """%20 %2B %25 %2f %C3 %A9 %c3%a9 %E3%81 %ED%A0 %BD %F0%9F%98 %80 %FF %C0%AF %F4%90
    %u00E9 %uD83D %uDE00 %u12 %+1 %-0 %EF%BB%BF %E0%80"""
PIECES = [*"%%%+ aF0u-~*é검😀\n\\'&=٣Ａ", *ESCAPES.split()]


def as_bytes(run, text, mode):
    try:
        result = run(text, mode)
    except CodecError:
        return None
    if mode == "js.unescape":
        return result.encode("utf-16", "surrogatepass").decode("utf-16", "replace").encode()
    return result.encode("utf-8", "surrogateescape")


@pytest.mark.parametrize(("run", "modes"), [(encode, ENCODERS), (decode, DECODERS)])
def test_the_recorded_answers(run, modes):
    recorded = RECORDED[run.__name__]
    assert set(recorded["outputs"]) == {mode.name for mode in modes}
    for mode, outputs in recorded["outputs"].items():
        for text, output in zip(recorded["inputs"], outputs, strict=True):
            expected = (
                bytes.fromhex(output["hex"])
                if isinstance(output, dict)
                else output and output.encode()
            )
            assert as_bytes(run, text, mode) == expected, (mode, text)


@pytest.mark.parametrize("language", COMMANDS)
def test_random_input_against_the_runtime(language, tmp_path):
    command = COMMANDS[language]
    if shutil.which(command[0]) is None:
        pytest.skip(f"{command[0]} is not installed")
    chance = random.Random(language)
    texts = ["".join(chance.choices(PIECES, k=chance.randint(1, 7))) for _ in range(1500)]
    calls = [
        (run, mode.name, text)
        for run, modes in ((encode, ENCODERS), (decode, DECODERS))
        for mode in modes
        if mode.name.startswith(f"{language}.")
        for text in texts
    ]
    # Each probe reads "function hex" lines, and answers in hex, or with ! where it throws.
    asked = "".join(f"{run.__name__}:{mode} {text.encode().hex()}\n" for run, mode, text in calls)
    shutil.copy(RUNTIMES / command[-1], tmp_path)
    done = subprocess.run(command, cwd=tmp_path, input=asked, capture_output=True, text=True)
    if done.returncode and language in ("java", "dotnet") and not done.stdout:
        pytest.skip(f"this {command[0]} can't run a source file")
    for (run, mode, text), answer in zip(calls, done.stdout.splitlines(), strict=True):
        expected = None if answer == "!" else bytes.fromhex(answer)
        assert as_bytes(run, text, mode) == expected, (mode, text)


def test_a_decoder_is_not_taken_for_an_encoder():
    with pytest.raises(ValueError, match=r"its encoder is php\.rawurlencode"):
        encode("a", "php.rawurldecode")


def test_raw_bytes_survive_where_the_language_has_them():
    assert encode(decode("%E9", "go.QueryUnescape"), "go.QueryEscape") == "%E9"

"""Fuzzes the parsers. Needs atheris.

python tests/fuzz.py report|codec|lesson SCRATCH_FOLDER -max_total_time=300
"""

import sys
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["urlprism"]):
    import invariants
    import urlprism.rules.catalogue  # noqa: F401 (loaded late otherwise, and so not instrumented)
    from support import ROOT, cases

WORDS = """%25 %2F %26 %3D %23 %C3%A9 %E9 %ED%A0%BD %u00E9 %C0%AF %E2%80%8B %1B%24B %1B(B
    &amp; &#38; ® =3D \\u0026 \\/ :// xn-- ?a= ../ eyJhIjoxfQ
    curl ^" ]( href=" urn: data:;base64, Ã© {"a":"""


def with_text(check):
    def run(data):
        charset = invariants.CHARSETS[max(0, len(data) % 12 - 7)]
        check(data.decode("utf-8", "surrogateescape"), charset)

    return run


def main(target, folder, *options):
    corpus = Path(folder, target)
    corpus.mkdir(parents=True, exist_ok=True)
    seeds = [case["input"].encode() for case in cases("urls") + cases("more_urls")]
    if target == "lesson":
        seeds = [path.read_bytes() for path in (ROOT / "resources/lessons").iterdir()]
    for number, seed in enumerate(seeds):
        (corpus / f"seed-{number}").write_bytes(seed)
    words = Path(folder, "words")
    spelled = ("".join(f"\\x{byte:02X}" for byte in word.encode()) for word in WORDS.split())
    words.write_text("".join(f'"{word}"\n' for word in spelled))
    check = getattr(invariants, f"check_{target}")
    arguments = ["fuzz", str(corpus), f"-dict={words}", f"-artifact_prefix={folder}/", *options]
    atheris.Setup(arguments, check if target == "lesson" else with_text(check))
    atheris.Fuzz()


if __name__ == "__main__":
    main(*sys.argv[1:])

"""Prints each figure of docs/limits.md beside its baseline from the same run.

python3 packaging/run.py benchmark [GROUP]...    (the groups are listed at the end)
"""

import compileall
import json
import multiprocessing
import os
import random
import resource
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.parse
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from functools import partial
from pathlib import Path
from statistics import median

from growth import growth
from large_pastes import PASTES, log_of

import urlprism
from urlprism.cli.main import main

PROBE = Path(__file__).with_name("benchmark_window.py")
TRAFFIC = Path(__file__).resolve().parents[3] / "shared/har/traffic.txt"
_NODE = """
const text = require("fs").readFileSync(0, "utf8"), encoded = encodeURIComponent(text);
const best = run => Math.min(...[1, 2, 3, 4, 5].map(() => {
  const start = performance.now(); run(); return (performance.now() - start) / 1000 }));
console.log(best(() => encodeURIComponent(text)), best(() => decodeURIComponent(encoded)));
"""
# Runs a command line and reports its peak memory, which getrusage would inherit from the parent.
_MEASURED_CLI = """
import sys
from urlprism.cli.main import main
main(sys.argv[1:])
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(int(peak.split()[1]) // 1024, file=sys.stderr)
"""
SHAPES: dict[str, Callable[[int], str]] = {
    "only %": lambda size: "%" * size,
    "only bad bytes": lambda size: "https://a.example/?q=" + "%FF%80" * (size // 6),
    "parameters": lambda size: (
        "https://a.example/?" + "".join(f"k{n:05}=%41&" for n in range(size // 10))
    ),
    "faulty parameters": lambda size: "https://a.example/?" + "q=%2520%E9&" * (size // 11),
    "faulty, all different": lambda size: (
        "https://a.example/?" + "".join(f"k{n:05}=%2520%E9x{n:05}&" for n in range(size // 22))
    ),
    "/.. repeated": lambda size: "https://a.example" + "/.." * (size // 3),
    "%252525…": lambda size: "%" + "25" * (size // 2),
    "URLs nested raw": lambda size: "https://a.example/?u=" * (size // 21),
    "flags and emoji": lambda size: "🇰🇷👩\u200d💻" * (size // 19),
    "wrappers": lambda size: "curl " + "\"[a](<=3D\\ \n'" * (size // 13),
}


def seconds(
    run: Callable[[], object], repeats: int = 5, clock: Callable[[], float] = time.perf_counter
) -> float:
    times = []
    for _ in range(repeats):
        start = clock()
        run()
        times.append(clock() - start)
    return min(times)


def show(work: str, ours: float, baseline: float, note: str) -> None:
    print(f"{work:34}{ours * 1000:9.1f} ms{baseline * 1000:9.1f} ms   {note}")


def probe(program: str, task: str, argument: str = "") -> dict[str, float]:
    command = [sys.executable, str(PROBE), program, task, argument or str(time.time())]
    return dict(json.loads(subprocess.run(command, capture_output=True, check=True).stdout))


def window() -> None:
    compileall.compile_dir(Path(urlprism.__file__).parent, quiet=1)  # As installing does.
    for task, pasted, runs, rows in (
        ("start", "", 31, [("start to first paint", "time", 1.8)]),
        ("type", "sound", 31, [("a keystroke in 2,000 characters", "time", 5)]),
        ("type", "one fault", 31, [("the same, with one faulty value", "time", None)]),
        ("type", "all faulty", 31, [("the same, with 50", "time", None)]),
        (
            "paste",
            "parameters",
            3,
            [("1 MB paste: longest stall", "stall", 1), ("1 MB paste: all done", "time", 10)],
        ),
    ):
        pairs = [
            (probe("urlprism", task, pasted), probe("bare", task, pasted)) for _ in range(runs)
        ]
        for work, key, most in rows:
            ours, bare = median(a[key] for a, _ in pairs), median(b[key] for _, b in pairs)
            ratio = median(a[key] / b[key] for a, b in pairs)
            target = f" (target: {most})" if most else ""
            show(work, ours, bare, f"{ratio:.2f} × the bare box{target}")
    ours, bare = (figures["megabytes"] for figures in pairs[0])
    print(f"1 MB paste: peak memory {ours:.0f} MB (target: 400); the bare box {bare:.0f} MB")
    ours = probe("urlprism", "type-large")["megabytes"]
    print(f"keystrokes in 1 MB: peak memory {ours:.0f} MB (target: 400)")


def stalls() -> None:
    with tempfile.TemporaryDirectory() as folder:
        log, har = Path(folder, "access.log"), Path(folder, "large.har")
        log.write_text(log_of(200_000))
        _write_har(har)
        for work, task, argument in (
            *((f"pasting {name}", "paste-and-clear", name) for name in PASTES),
            ("pasting a HAR of 101 MB", "paste-file", str(har)),
            ("a HAR of 101 MB as a list", "list", str(har)),
            ("200,000 lines as a list", "list", str(log)),
            ("Markdown of 1 MB", "markdown", "masked"),
            ("Markdown of 1 MB with secrets", "markdown", "unmasked"),
        ):
            ours = probe("urlprism", task, argument)["stall"]
            bare = probe("bare", "paste", "parameters")["stall"]
            show(work, ours, bare, f"{ours / bare:.2f} × the bare box's 1 MB paste (target: 1)")


def codec() -> None:
    words = ["tea", "café", "맛집", "東京", "😀", "a&b=c", "50%", "search", "/path/to"]
    text = (
        " ".join(random.Random(1).choices(words, k=700_000))
        .encode()[:4_000_000]
        .decode(errors="ignore")
    )
    encoded, node = urlprism.encode(text), ["not installed"] * 2
    if shutil.which("node"):
        done = subprocess.run(
            ["node", "-e", _NODE], input=text.encode(), capture_output=True, check=True
        )
        node = [f"{float(figure) * 1000:.1f} ms" for figure in done.stdout.split()]
    for name, ours, theirs, least, in_node in (
        (
            "encode",
            partial(urlprism.encode, text),
            partial(urllib.parse.quote, text, ""),
            4,
            node[0],
        ),
        (
            "decode",
            partial(urlprism.decode, encoded),
            partial(urllib.parse.unquote, encoded),
            5,
            node[1],
        ),
    ):
        a, b = map(
            min, zip(*((seconds(ours, 1), seconds(theirs, 1)) for _ in range(7)), strict=True)
        )
        show(
            f"{name} 4 MB",
            a,
            b,
            f"{b / a:.1f} × as fast as urllib (target: {least}); Node {in_node}",
        )


def traffic() -> None:
    """Compare CPU time in this process, on one core. The first run pays for imports."""
    if not TRAFFIC.exists():
        print("traffic: skipped, as there is no ../shared/har/traffic.txt")
        return

    def check() -> None:
        with Path(os.devnull).open("w") as nowhere, redirect_stdout(nowhere):
            main(["check", "--file", str(TRAFFIC)])

    def parse() -> None:
        for url in TRAFFIC.read_text(encoding="utf-8").splitlines():
            urllib.parse.parse_qsl(urllib.parse.urlsplit(url).query)
            urllib.parse.unquote(url)

    with _on_cores(1):
        first = seconds(check, 1, time.process_time)
        pairs = [[seconds(run, 1, time.process_time) for run in (check, parse)] for _ in range(15)]
    ours, theirs = map(min, zip(*pairs, strict=True))
    show("check traffic.txt", ours, theirs, f"{ours / theirs:.1f} × urllib (target: 10)")
    show("the same, with imports", first, theirs, f"{first / theirs:.1f} ×")


@contextmanager
def _on_cores(count: int) -> Iterator[None]:
    allowed = os.sched_getaffinity(0)
    os.sched_setaffinity(0, sorted(allowed)[:count])
    try:
        yield
    finally:
        os.sched_setaffinity(0, allowed)


@contextmanager
def _access_log(count: int) -> Iterator[Path]:
    targets = [
        "/search?q=caf%C3%A9+{}&page=2",
        "/static/app.{}.js",
        "/api/items/{}?fields=a%2Cb",
        "/go?to=a%2520b&id={}",
    ]
    log = '192.0.2.1 - - [06/May/2024:10:15:32 +0200] "GET {} HTTP/1.1" 200 35 "-" "demo/1.0"\n'
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "access.log")
        with path.open("w") as file:
            file.writelines(log.format(targets[n % 4].format(n)) for n in range(count))
        yield path


def _run(command: str, path: Path) -> tuple[float, int]:
    """Give the seconds of a whole command, and the peak megabytes of its main process."""
    arguments = [sys.executable, "-c", _MEASURED_CLI, command, "--file", str(path)]
    start = time.perf_counter()
    done = subprocess.run(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, check=True)
    return time.perf_counter() - start, int(done.stderr)


def cores() -> None:
    def on(count: int) -> float:
        with _on_cores(count):
            return _run("check", path)[0]

    with _access_log(100_000) as path:
        two, one = map(min, zip(*((on(2), on(1)) for _ in range(3)), strict=True))
    show("check 100,000 lines, 2 cores and 1", two, one, f"{one / two:.2f} × as fast (target: 1.6)")


def lines() -> None:
    for count in (100_000, 1_000_000):
        with _access_log(count) as path:
            for command in ("decode", "check"):
                took, megabytes = _run(command, path)
                print(f"{command} {count:,} lines: {count / took:,.0f} a second, {megabytes} MB")


def _entry(number: int) -> dict[str, object]:
    """Make one of 10 kB, as a browser does. Of each ten, two redirect to the next."""

    def address(number: int) -> str:
        return f"https://h{number % 7}.example/items/{number}?q=caf%C3%A9+{number // 10}&page=2"

    def headers(**named: str) -> list[dict[str, str]]:
        others = {f"x-header-{n}": f"value-{number}-{n}" * 3 for n in range(12)}
        return [{"name": name, "value": value} for name, value in (named | others).items()]

    location = address(number + 1) if number % 10 < 2 else ""
    request = {
        "method": "GET",
        "url": address(number),
        "headers": headers(referer=address(0), cookie=f"sid={number:032x}; theme=dark"),
    }
    response = {
        "status": 302 if location else 200,
        "redirectURL": location,
        "headers": headers(),
        "content": {"text": '<p class="a">Some text.</p>\n' * 256},
    }
    return {"request": request, "response": response}


def _write_har(path: Path) -> None:
    with path.open("w") as file:
        file.write('{"log": {"version": "1.2", "entries": [')
        file.writelines("," * bool(n) + json.dumps(_entry(n)) for n in range(10_000))
        file.write("]}}")


def recording() -> None:
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "large.har")
        _write_har(path)
        print(f"a HAR of {path.stat().st_size / 1e6:.0f} MB and 10,000 entries, beside json.load")
        pairs = [[probe(each, "open", str(path)) for each in ("urlprism", "bare")] for _ in "123"]
    for work, key, most in (("seconds until listed", "time", 5), ("added MB", "megabytes", 1.5)):
        ours, bare = (median(each[key] for each in side) for side in zip(*pairs, strict=True))
        print(f"{work:22}{ours:7.1f}{bare:7.1f}   {ours / bare:.2f} × (target: {most})")
    print(f"seconds until checked {median(ours['checked'] for ours, _ in pairs):7.1f}")


def trace() -> None:
    sent = ("café & thé + 50% off/검색 #1 it's ~*" * 7)[:200]
    for steps, received in enumerate(_mangled(sent), 1):
        work = f"{steps} steps" if steps < 5 else "nothing fits"
        took = seconds(partial(urlprism.trace, sent, received), 3)
        print(f"trace, 200 characters, {work}: {took * 1000:.0f} ms")


def _mangled(text: str) -> list[str]:
    texts = [text.encode().decode("latin-1")]
    for _ in range(3):
        texts.append(urlprism.encode(texts[-1]))
    return [*texts, text + "x"]


def _cost(shape: str, size: int) -> tuple[float, float]:
    """Give the seconds and the added megabytes of a whole report."""
    urlprism.inspect(SHAPES[shape](100)).to_dict()
    text, before = SHAPES[shape](size), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    took = seconds(lambda: urlprism.inspect(text).to_dict(), 1)
    return took, (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / 1024


def shapes() -> None:
    # A process for each, since a peak of memory is never forgotten.
    with multiprocessing.get_context("forkserver").Pool(1, maxtasksperchild=1) as pool:
        for shape in SHAPES:
            costs = (pool.apply(_cost, (shape, size)) for size in (100_000, 1_000_000))
            small, large = (f"{took:6.2f} s {memory:4.0f} MB" for took, memory in costs)
            print(f"inspect {shape:22} 100 kB: {small}    1 MB: {large}")


if __name__ == "__main__":
    groups = {
        run.__name__: run
        for run in (window, stalls, codec, traffic, cores, lines, recording, trace, shapes, growth)
    }
    if unknown := set(sys.argv[1:]) - set(groups):
        sys.exit(f"unknown: {', '.join(unknown)}; choose from {', '.join(groups)}")
    for chosen in sys.argv[1:] or groups:
        groups[chosen]()

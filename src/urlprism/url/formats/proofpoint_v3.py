"""A link that Proofpoint's URL Defense v3 rewrote: /v3/__LINK__;REMOVED!!SIGNATURE$.

In the link, a * stands for each character that was moved to the base64 after it.
"""

import base64
import re
import string
from collections.abc import Sequence

from urlprism.base.patterns import lazy_pattern
from urlprism.base.spans import Edit, LinkedText, Span, apply_edits
from urlprism.base.work import with_checkpoints
from urlprism.codec.surrogates import exact_bytes
from urlprism.url.builder import Contents, Format, Held
from urlprism.url.components import url_parts
from urlprism.url.formats.any_url import A_URL
from urlprism.url.packing import base64_bytes
from urlprism.url.part import Role, Shape
from urlprism.url.simple_url import URL_NOTE

NAME = "Proofpoint v3"

_START = lazy_pattern(r"(?:https?://)?[\w.-]++/v3/__", re.IGNORECASE)
_REST = lazy_pattern(
    r"""
    (?P<link> .+ ) __ (?:;|%3B)
    (?P<removed> [A-Za-z0-9_-]*+ )
    (?P<signature> (?:!|%21) .*+ | \Z )
    """,
    re.VERBOSE | re.DOTALL,
)
# After **, one of these counts a run: A is two.
_RUN_DIGITS = string.ascii_uppercase + string.ascii_lowercase + string.digits + "-_"
_SHORTEST_RUN = 2
_LONGEST_RUN = _SHORTEST_RUN + len(_RUN_DIGITS) - 1
_STAR = r"\*(?:\*(?P<run>[A-Za-z0-9_-]))?"
_ONE_STAR, _STARS = lazy_pattern(_STAR), lazy_pattern(f"(?:{_STAR})++")
_MOVED = lazy_pattern(r"[^A-Za-z0-9._~!$&'(),;=:@/?-]++")
_LOST_SLASH = lazy_pattern("[A-Za-z]++:/(?!/)")  # Some mail programs collapse the two.


def _count(stars: str) -> int:
    runs = (each["run"] for each in _ONE_STAR.finditer(stars))
    return sum(_RUN_DIGITS.index(run) + _SHORTEST_RUN if run else 1 for run in runs)


def _restoring(link: str, removed: bytes) -> list[Edit] | None:
    """Put the characters back, unless there are more or fewer than the stars call for."""
    stretches = [(Span(*s.span()), _count(s[0])) for s in with_checkpoints(_STARS.finditer(link))]
    due = sum(count for _, count in stretches)
    # Links count bytes. Proofpoint's own decoder counts characters.
    units = removed if due == len(removed) else removed.decode(errors="replace")
    if due != len(units):
        return None
    edits, position = [], 0
    for span, count in stretches:
        piece = units[position : position + count]
        edits.append(
            Edit(span, piece if isinstance(piece, str) else piece.decode(errors="replace"))
        )
        position += count
    return edits


def _stars(moved: re.Match[str]) -> str:
    def run(count: int) -> str:
        return "*" * count if count < _SHORTEST_RUN else "**" + _RUN_DIGITS[count - _SHORTEST_RUN]

    whole_runs, rest = divmod(len(exact_bytes(moved[0])), _LONGEST_RUN)
    return run(_LONGEST_RUN) * whole_runs + run(rest)


def _write_back(text: LinkedText, edits: Sequence[Edit]) -> list[Edit]:
    link = apply_edits(text.text, edits)
    removed = base64.urlsafe_b64encode(exact_bytes("".join(_MOVED.findall(link))))
    written = f"{_MOVED.sub(_stars, link)}__;{removed.decode().rstrip('=')}"
    return [Edit((text.source or text).whole, written)]


def _open(held: Held) -> Contents | None:
    text, builder = held.text, held.builder
    start = _START.match(text.text)
    rest = start and _REST.match(text.text, start.end())
    if not (start and rest):
        return None
    removed = base64_bytes(rest["removed"]) if rest["removed"] else b""
    edits = None if removed is None else _restoring(rest["link"], removed)
    if edits is None:
        return None
    if slash := _LOST_SLASH.match(rest["link"]):
        edits.insert(0, Edit(Span(slash.end() - 1, slash.end()), "//"))
    packed = text.slice(Span(rest.start(), rest.end("removed")))
    edits.append(Edit(Span(len(rest["link"]), len(packed.text)), ""))
    signature = text.slice(Span(*rest.span("signature")))
    parts = [
        *url_parts(builder, text.slice(Span(0, start.end() - len("/__")))),
        builder.payload(NAME, packed.edited(edits, _write_back)),
        # A payload is masked along with all of its source, so it gets one of its own.
        builder.verbatim(Role.PAYLOAD, signature.slice(signature.whole), name="signature"),
    ]
    return Contents(Shape.URL, parts, URL_NOTE)


PROOFPOINT_V3 = Format(lambda text: _START.match(text), _open, container=A_URL)

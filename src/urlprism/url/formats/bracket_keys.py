"""Names such as a[b][], which PHP, Rack and qs read as the way to a place in a tree.

The parameters stay a flat list among the parts, as they are in the URL. This is a view of them.
"""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field

from urlprism.base.limits import MAX_NESTING
from urlprism.base.patterns import lazy_pattern
from urlprism.base.work import with_checkpoints

_KEY = r"[^\[\]]"
_BRACKETED = lazy_pattern(rf"{_KEY}++(?:\[{_KEY}*+\]){{1,{MAX_NESTING}}}")
_INDEX = lazy_pattern("0|[1-9][0-9]{0,8}")


@dataclass(eq=False)
class Branch:
    """One key, and the keys below it."""

    key: str
    # Of the names that lead here or further. Several at a leaf are repeats of one name.
    indexes: list[int] = field(default_factory=list)
    children: dict[str, Branch] = field(default_factory=dict)
    next_index: int = 0  # What [] stands for: one past the highest, as in PHP.

    @property
    def is_array(self) -> bool:
        return all(key == str(index) for index, key in enumerate(self.children))


def branches(names: Sequence[str | None]) -> list[Branch]:
    """Gather names by their first key. One that has no place in a tree is a leaf by itself."""
    found: list[Branch] = []
    trees: dict[str, Branch] = {}
    for index, name in with_checkpoints(enumerate(names)):
        if name and _BRACKETED.fullmatch(name):
            first, *keys = name.replace("]", "").split("[")
            if first not in trees:
                found.append(trees.setdefault(first, Branch(first)))
            if _place(trees[first], keys, index):
                continue
        found.append(Branch(name or "", [index]))
    return found


def _place(branch: Branch, keys: Sequence[str], index: int) -> bool:
    """Refuse to make one place both a value and a tree, which no two parsers settle alike."""
    key, rest = keys[0] or _appended_key(branch, keys[1:]), keys[1:]
    child = branch.children.get(key)
    if child and bool(child.children) != bool(rest):
        return False
    child = branch.children.setdefault(key, Branch(key))
    if not rest:
        child.indexes.append(index)
    elif not _place(child, rest, index):
        return False
    if _INDEX.fullmatch(key):
        branch.next_index = max(branch.next_index, int(key) + 1)
    branch.indexes.append(index)
    return True


def _appended_key(array: Branch, rest: Sequence[str]) -> str:
    """As in Rack, a[][x]=1&a[][y]=2 fills one object, and a second x starts the next."""
    last = array.children.get(str(array.next_index - 1))
    goes_on = last and last.children and rest and rest[0] and not _has(last, rest)
    return str(array.next_index - bool(goes_on))


def _has(branch: Branch, keys: Sequence[str]) -> bool:
    for key in keys:
        if key not in branch.children:
            return False
        branch = branch.children[key]
    return True

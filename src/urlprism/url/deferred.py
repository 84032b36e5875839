"""Parts that are built only when someone asks. Most values hold nothing, and have no fault."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

from urlprism.base.lazy import lazy
from urlprism.base.work import with_checkpoints
from urlprism.codec.layers import Stack
from urlprism.url.part import Part, Role

# Says whether a deferred part must be built, from its role and its text (a parameter: its pair,
# decoded).
Suspicion = Callable[[Role, str], bool]
_LONGEST_PEELED_LATE = 4096  # Whoever first shows so short a query can afford to peel it.


class Deferred(Sequence[Part]):
    """The children of a part. Each is the same object whenever it is asked for.

    Nothing may be deferred that could be compressed. All values share one allowance for inflating,
    so the results would depend on the order of asking.
    """

    @abstractmethod
    def suspects(self, is_suspect: Suspicion) -> Iterable[Part]:
        """Give, in order, at least those that are suspect or have a suspect inside."""


class AllAtOnce(Deferred):
    """One or more children of a role, which are built together if any of some texts is suspect."""

    def __init__(self, role: Role, texts: list[str], build: Callable[[], Iterable[Part]]) -> None:
        self._role, self._texts, self._build = role, texts, build

    def __bool__(self) -> bool:
        return True

    def __len__(self) -> int:
        return len(self._all)

    def __iter__(self) -> Iterator[Part]:
        return iter(self._all)

    def __getitem__(self, index: Any) -> Any:
        return self._all[index]

    def suspects(self, is_suspect: Suspicion) -> Sequence[Part]:
        texts = with_checkpoints(self._texts)
        return self if any(is_suspect(self._role, text) for text in texts) else ()

    @lazy
    def _all(self) -> list[Part]:
        return list(self._build())


class OfSimpleUrl(AllAtOnce):
    """They are few, and none holds anything or changes when it is decoded."""

    def __init__(self, url: str, build: Callable[[], Iterable[Part]]) -> None:
        super().__init__(Role.ROOT, [url], build)


def holds_a_simple_url(part: Part) -> bool:
    """Lets a walk over the tree pass by without building the URL's parts."""
    return type(part.parts) is OfSimpleUrl


class Compound(Part):
    """A query. Rules look at its pieces, so the whole is peeled only on first use."""

    def __post_init__(self) -> None:
        self._unpeeled: Stack = vars(self).pop("stack")
        self.raw = self._unpeeled.layers[0]

    @lazy
    def stack(self) -> Stack:
        return self._unpeeled.again(self._unpeeled.peeling)

    @lazy
    def plain(self) -> str:
        return self.stack.plain


def suspects_among(parts: Sequence[Part], is_suspect: Suspicion) -> Iterable[Part]:
    return parts.suspects(is_suspect) if isinstance(parts, Deferred) else parts


def complete(root: Part) -> Part:
    """Do all that was put off and could take long, for whoever can't afford to do it later."""
    pending = [root]
    while pending:
        part = pending.pop()
        if len(part.raw.text) > _LONGEST_PEELED_LATE:
            part.plain  # noqa: B018
        if not holds_a_simple_url(part):
            pending += part.parts
    return root

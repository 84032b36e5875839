"""What the program says, as data. Only `render`, at the edge, turns a message into a string.

A template is a whole sentence or label with named arguments, written as a literal in a call of
`msg`, `msg_as`, `plural` or `noun`, which is where Babel finds it. A plain `str` is always data,
such as the user's text or a function's name, and is never translated. `render` speaks the chosen
language, and `str()` is always English.
"""

from __future__ import annotations

import errno
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import TypeVar, cast

from urlprism.base.languages import ENGLISH, Language, language
from urlprism.base.patterns import lazy_pattern


# Never changed, but not frozen: a finding has several, and that would triple their cost.
@dataclass(unsafe_hash=True, slots=True)
class Message:
    """A template with its arguments, not yet in any language."""

    template: str
    arguments: tuple[tuple[str, Text | int], ...] = ()
    plural_template: str | None = None  # Chosen by the argument `count`.
    is_noun: bool = False
    context: str = ""

    def __str__(self) -> str:
        return render(self, spoken=ENGLISH)

    @property
    def count(self) -> int:
        """The number that chooses a plural message's wording."""
        count = dict(self.arguments)["count"]
        assert isinstance(count, int)
        return count

    def fill(self, **arguments: Text | int) -> Message:
        """Give the arguments of a message that was chosen before they were known."""
        given = (*self.arguments, *arguments.items())
        return Message(self.template, given, self.plural_template, self.is_noun, self.context)


@dataclass(frozen=True, slots=True)
class Joined:
    """Texts that each stand by themselves, such as sentences, with a separator between them."""

    separator: Text
    pieces: tuple[Text, ...]

    def __str__(self) -> str:
        return render(self, spoken=ENGLISH)


Text = Message | Joined | str
SomeText = TypeVar("SomeText", bound=Text)


class MessageError(ValueError):
    """An error for the user to read. `str()` of it is English."""

    def __init__(self, message: Text) -> None:
        super().__init__(str(message))
        self.message = message


def msg(template: str, /, **arguments: Text | int) -> Message:
    return Message(template, tuple(arguments.items()) if arguments else ())


def msg_as(context: str, template: str, /, **arguments: Text | int) -> Message:
    """Make a message whose English also has another meaning, which `context` tells it from."""
    return Message(template, tuple(arguments.items()), context=context)


def plural(one: str, many: str, count: int, /, **arguments: Text | int) -> Message:
    """Make a message whose wording follows a number, which its templates call `{count}`."""
    return Message(one, (("count", count), *arguments.items()), many)


def noun(name: str, /) -> Message:
    """Make the name of a thing, such as "the fragment". It gets a capital to start a message."""
    return Message(name, is_noun=True)


def joined(separator: Text, pieces: Iterable[Text | None]) -> Text:
    """Join the pieces that aren't empty. With none, the result is the empty string."""
    kept = tuple(filter(None, pieces))
    if len(kept) < 2:
        return kept[0] if kept else ""
    return Joined(separator, kept)


def sentences(*pieces: Text | None) -> Text:
    return joined(" ", pieces)


def facts(*pieces: Text | None) -> Text:
    """Set short statements side by side, as in a status line."""
    return joined(" · ", pieces)


def all_of(items: Iterable[Text]) -> Text:
    # Translators: the end of a list. {others} is one item, or several with commas between.
    return _listed(msg("{others} and {last}"), list(items))


def one_of(items: Iterable[Text]) -> Text:
    return _listed(msg("{others} or {last}"), list(items))


def _listed(ending: Message, items: list[Text]) -> Text:
    if len(items) < 2:
        return items[0] if items else ""
    return ending.fill(others=joined(", ", items[:-1]), last=items[-1])


def shortened(text: SomeText, most: int = 40) -> SomeText:
    """Cut data to a length. The program's own words stay whole."""
    if isinstance(text, str) and len(text) > most:
        return cast(SomeText, text[: most - 1] + "…")
    return text


def render(text: Text, show: Callable[[str], str] = str, spoken: Language | None = None) -> str:
    """Give the words. `show` is applied to each piece of data, and to nothing else."""
    if isinstance(text, str):
        return show(text)
    spoken = spoken or language()
    if isinstance(text, Joined):
        return _render_joined(text, show, spoken)
    template = _template(text, spoken)
    words = {}
    for name, value in text.arguments:
        if isinstance(value, str):
            words[name] = show(value)
            continue
        word = spoken.number(value) if isinstance(value, int) else render(value, show, spoken)
        if isinstance(value, Message) and value.is_noun and template.startswith(f"{{{name}}}"):
            word = word[:1].upper() + word[1:]
        if not word.isascii():
            template = _closed_up(template, f"{{{name}}}", word)
        words[name] = word
    return template.format_map(words)


_JAPANESE = "[、-ヿ一-鿿（）]"  # Its punctuation, kana and kanji.
_JAPANESE_CHARACTER = lazy_pattern(_JAPANESE)


def _closed_up(template: str, field: str, word: str) -> str:
    """Japanese sets a space beside a Latin word, but none between two words of its own."""
    if _JAPANESE_CHARACTER.match(word[0]):
        template = re.sub(f"(?<={_JAPANESE}) {re.escape(field)}", field, template)
    if _JAPANESE_CHARACTER.match(word[-1]):
        template = re.sub(f"{re.escape(field)} (?={_JAPANESE})", field, template)
    return template


def _render_joined(text: Joined, show: Callable[[str], str], spoken: Language) -> str:
    if isinstance(text.separator, str):
        separator = spoken.separators.get(text.separator, text.separator)
    else:
        separator = render(text.separator, show, spoken)
    words = []
    for piece in text.pieces:
        word = render(piece, show, spoken)
        # An ideographic full stop has its space built in.
        is_spaced = separator == " " and word.endswith("。") and not isinstance(piece, str)
        words += [word, "" if is_spaced else separator]
    return "".join(words[:-1])


def _template(message: Message, spoken: Language) -> str:
    many = message.plural_template
    if spoken is not ENGLISH:
        catalogue = spoken.catalogue
        if forms := catalogue.forms.get((message.context, message.template)):
            return forms[catalogue.form_for(message.count) if many else 0]
    return many if many and message.count != 1 else message.template


# Python gives the system's own words for these in English only.
_SYSTEM_ERRORS: dict[int | None, Text] = {
    errno.ENOENT: msg("No such file or directory"),
    errno.EACCES: msg("Permission denied"),
    errno.EISDIR: msg("Is a directory"),
    errno.ENOSPC: msg("No space left on device"),
}


def cause_of(error: Exception) -> Text:
    """Give an error's words, without the number and the path that an OSError adds."""
    if isinstance(error, MessageError):
        return error.message
    if isinstance(error, OSError):
        return _SYSTEM_ERRORS.get(error.errno) or error.strerror or str(error)
    return str(error)

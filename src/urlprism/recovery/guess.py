"""Ranks the legacy charsets that some bytes could be in."""

from functools import cache, lru_cache
from itertools import pairwise
from typing import NamedTuple

from urlprism.base.patterns import lazy_pattern
from urlprism.base.work import checkpoint
from urlprism.codec.charsets import Charset, python_codec
from urlprism.codec.escapes import unescape
from urlprism.codec.surrogates import exact_bytes
from urlprism.recovery.plausibility import DOUBLE_BYTE_CHARSETS, LATIN_CHARSETS, plausibility

_OTHER_ALPHABETS = (
    *("windows-1251", "koi8-r", "windows-1253"),
    *("windows-1255", "windows-1256", "windows-874"),
)
CANDIDATES = tuple(map(Charset, (*LATIN_CHARSETS, *DOUBLE_BYTE_CHARSETS, *_OTHER_ALPHABETS)))
_ISO_2022_JP = Charset("iso-2022-jp")
_BY_TOP_LEVEL_DOMAIN = {
    domain: names.split()
    for domains, names in {
        "jp": "shift_jis euc-jp",
        "kr": "euc-kr",
        "cn sg": "gbk",
        "tw hk mo": "big5",
        "ru su ua by bg kz mk": "windows-1251 koi8-r",
        "pl cz sk hu si hr ro": "windows-1250 iso-8859-2",
        "tr": "windows-1254",
        "lt lv ee": "windows-1257",
        "gr": "windows-1253",
        "il": "windows-1255",
        "sa eg ae ir": "windows-1256",
        "th": "windows-874",
        "de at ch fr be es pt br it nl se no dk fi is mx ar": "windows-1252",
    }.items()
    for domain in domains.split()
}
_SAMPLE = 256  # Bytes judged, from the first that isn't ASCII. A search term fits whole.
_LEAD_IN = 32  # Bytes before it, which hold the start of its word: the "caf" of "café".
# Bytes that start so are UTF-16 or binary, such as FF FE 41 00; FF E0 is Russian "яа".
_NOT_LEGACY_STARTS = (b"\xff\xfe", b"\xfe\xff", b"\xfe\xfe")
_CONTROL = r"\0-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f"  # But for tabs and line breaks.
_PRIVATE_USE = r"\ue000-\uf8ff\U000f0000-\U000ffffd\U00100000-\U0010fffd"
_UNREADABLE = lazy_pattern(rf"[\ufffd{_CONTROL}{_PRIVATE_USE}]")

# These are on the scale of `plausibility`, from about 0 to 1.
_PLAUSIBLE = 0.3  # Above it a reading is listed: "й" is, and "cafй" is not.
_CONVINCING = 0.6  # From here on it is believed: "é" is, and "й" is not.
# The commonest legacy charset wins near ties: "Müller" is windows-1252, but "привет" stays Russian.
_WESTERN_BONUS = 0.32
# For chardet's favourite. It puts "北京" before the Korean "굇쑴", but has no say on "東京" in
# Shift_JIS, which is well ahead.
_STATISTICS_BONUS = 0.3
_DOMAIN_BONUS = 0.6  # Under .pl, "Łódź" beats "£ódŸ". Under .ru, "café" still beats "cafй".
_DECLARED_BONUS = 3  # Beats every look, even with "cafй", unless the bytes aren't in that charset.
# How much of a hint's bonus counts towards belief: under .ru, "cafй" is listed but not believed.
_SHARE_OF_HINT = 0.5


class Hints(NamedTuple):
    top_level_domain: str = ""
    declared: Charset | None = None  # Named by a parameter such as ie or charset.

    def favour(self, charset: Charset) -> float:
        if charset == self.declared:
            return _DECLARED_BONUS
        is_at_home = charset.name in _BY_TOP_LEVEL_DOMAIN.get(self.top_level_domain, ())
        return _DOMAIN_BONUS if is_at_home else 0


class Guess(NamedTuple):
    charset: Charset
    is_convincing: bool


class Guesser:
    """Guesses for the values of one item, each once: the rules ask, and then the readings do."""

    def __init__(self, hints: Hints) -> None:
        self.hints = hints
        self._guessed: dict[str, tuple[Guess, ...]] = {}

    def guesses(self, escaped: str) -> tuple[Guess, ...]:
        if escaped not in self._guessed:
            data = unescape(exact_bytes(escaped))
            is_shifted = b"\x1b$B" in data and data.isascii()
            self._guessed[escaped] = (
                (Guess(_ISO_2022_JP, True),) if is_shifted else guess_charsets(data, self.hints)
            )
        return self._guessed[escaped]


def guess_charsets(data: bytes, hints: Hints) -> tuple[Guess, ...]:
    """List the charsets in which the bytes are text, likeliest first."""
    if data.isascii() or data.startswith(_NOT_LEGACY_STARTS):
        return ()
    start = next((index for index, byte in enumerate(data) if byte > 0x7F), 0)
    sample = data[max(0, start - _LEAD_IN) : start + _SAMPLE]
    return _guess(sample, len(data) > start + _SAMPLE, hints)


@lru_cache(maxsize=1024)
def _guess(data: bytes, is_cut: bool, hints: Hints) -> tuple[Guess, ...]:
    looks = {}
    for charset in _candidates(hints.declared):
        checkpoint()
        text = charset.read(data)[: -1 if is_cut else None]
        if not _UNREADABLE.search(text):
            looks[charset] = plausibility(data, text, charset)
    odds = {
        charset: look + hints.favour(charset) * _SHARE_OF_HINT for charset, look in looks.items()
    }
    listed = [charset for charset in looks if odds[charset] > _PLAUSIBLE]

    def score(charset: Charset, confidence: float = 0) -> float:
        prior = _WESTERN_BONUS * (charset.name == "windows-1252")
        return looks[charset] + prior + _STATISTICS_BONUS * confidence + hints.favour(charset)

    # chardet is slow, so it is asked only where it could change the order.
    ranked = sorted(listed, key=score, reverse=True)
    is_close = any(score(lower, 1) >= score(higher) for higher, lower in pairwise(ranked))
    if is_close and sum(look > _PLAUSIBLE for look in looks.values()) > 1:
        confidences = _confidences(data)
        ranked = sorted(
            listed, key=lambda each: score(each, confidences.get(each, 0)), reverse=True
        )
    return tuple(Guess(charset, odds[charset] >= _CONVINCING) for charset in ranked)


@cache
def _candidates(declared: Charset | None) -> tuple[Charset, ...]:
    return tuple(dict.fromkeys(filter(None, (declared, *CANDIDATES))))


@cache
def _by_codec() -> dict[str, Charset]:
    """Give the candidates by the names that chardet knows them by."""
    names = {"gbk": "gb18030", "euc-jp": "euc_jis_2004"}
    return {names.get(each.name, python_codec(each)): each for each in CANDIDATES}


def _confidences(data: bytes) -> dict[Charset, float]:
    import chardet

    known = _by_codec()
    results = chardet.detect_all(
        data, ignore_threshold=True, include_encodings=list(known), compat_names=False
    )
    best = max((each["confidence"] for each in results), default=0) or 1
    return {
        known[str(each["encoding"])]: each["confidence"] / best
        for each in results
        if each["encoding"] in known
    }

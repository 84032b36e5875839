"""Judges how much some bytes look like words in a charset. Statistics would need more text.

Each character that isn't ASCII gets a mark, from about 0 for nonsense to about 1 for everyday.
"""

import unicodedata
from string import ascii_letters

from urlprism.base.patterns import lazy_pattern
from urlprism.codec.charsets import Charset

LATIN_CHARSETS = ("windows-1252", "windows-1250", "windows-1254", "windows-1257", "iso-8859-2")

# Marks in single-byte charsets. Each is given to the first example, and not to the second.
_NONSENSE = 0.1  # cafй, cafÉ, a¤b and the è of Ïðè; not café
_LOWER_AFTER_CAPITALS = 0.2  # the и of ПРи; not that of При
_PUNCTUATION_IN_WORD = 0.3  # Stra§e; not l’eau
_LONE_NON_LATIN = 0.4  # й; not the й of мой
_RARE_LETTER = 0.45  # daðý, which is Turkish dağı misread; not día
_ACCENT_BESIDE_ACCENT = 0.5  # éè; not été
_LONE_ACCENT = 0.7  # à; not là
_NON_LATIN_CAPITAL = 0.8  # ДА; not да
_PUNCTUATION_MARK = 0.9  # 5€; not 5¤
_NON_LATIN_LETTER = 0.95  # да; not дa, whose a is Latin
_ACCENT_IN_WORD = 1  # café; not é

# Marks in double-byte charsets, with examples in the same order.
_EXTENSION = 0.2  # GBK's 閠, which is Latin ét; not 中
_NOT_TWO_BYTES = 0.25  # half-width ｶ; not カ
_RARE_ROW = 0.35  # 饅 in Shift_JIS; not 京
_SHARE_IN_LATIN_WORD = 0.5  # the mark of 馘, Latin éd, is halved in m馘ia; not in 馘 alone
_PUNCTUATION_ROW = 0.7  # 。; not 中
_KANA_ROW = 1.2  # あ; not 京. Only Japanese has kana, so they outweigh any ideograph.
# The first and last lead byte of everyday characters, and their mark. Ideographs and Hangul get
# about 1: the more of the others' everyday bytes a charset's rows take in, the less they prove.
_EVERYDAY_ROWS = {
    "shift_jis": ((0x81, 0x81, _PUNCTUATION_ROW), (0x82, 0x83, _KANA_ROW), (0x88, 0x98, 1.1)),
    "euc-kr": ((0xA1, 0xA1, _PUNCTUATION_ROW), (0xB0, 0xC8, 1.05)),
    "gbk": ((0xA1, 0xA1, _PUNCTUATION_ROW), (0xA3, 0xA3, _PUNCTUATION_ROW), (0xB0, 0xD7, 1.0)),
    # Its punctuation row also holds the long vowel ー of katakana words.
    "euc-jp": ((0xA1, 0xA1, 0.9), (0xA4, 0xA5, _KANA_ROW), (0xB0, 0xCF, 0.95)),
    "big5": ((0xA1, 0xA1, _PUNCTUATION_ROW), (0xA4, 0xC6, 1.0)),
}
DOUBLE_BYTE_CHARSETS = tuple(_EVERYDAY_ROWS)
_FIRST_EUC_TRAIL = 0xA1  # In EUC-KR and GBK, a lower second byte belongs to a later extension.

# How many times the mean counts beside the worst mark. One bad character keeps "été ¤" from
# convincing, and "été" keeps its mean.
_WEIGHT_OF_MEAN = 3

_NOT_ASCII = lazy_pattern(r"[^\0-\x7f]")
_RARE_LETTERS = "ÿþÞðÐÝýŸƒˆªºµ"
_PUNCTUATION = "€£¥§©®°±·«»¿¡–—‘’“”„…™´\xa0×²½"
_AT_HOME_IN_WORDS = "’´–—\xa0·"


def plausibility(data: bytes, text: str, charset: Charset) -> float:
    """Mark `text`, which is `data` as `charset` reads it."""
    if charset.name in _EVERYDAY_ROWS:
        marks = [_judge_pair(data, start, end, charset) for start, end, _ in charset.units(data)]
    else:
        padded, is_latin = f"  {text} ", charset.name in LATIN_CHARSETS
        marks = [
            _judge_character(padded[char.start() - 2 : char.end() + 1], is_latin=is_latin)
            for char in _NOT_ASCII.finditer(padded)
        ]
    if not marks:
        return 0
    return (sum(marks) / len(marks) * _WEIGHT_OF_MEAN + min(marks)) / (_WEIGHT_OF_MEAN + 1)


def _judge_pair(data: bytes, start: int, end: int, charset: Charset) -> float:
    if end - start != 2:
        return _NOT_TWO_BYTES
    lead, trail = data[start:end]
    if trail < _FIRST_EUC_TRAIL and charset.name in ("euc-kr", "gbk"):
        return _EXTENSION
    rows = _EVERYDAY_ROWS[charset.name]
    mark = next((mark for first, last, mark in rows if first <= lead <= last), _RARE_ROW)
    # An accented letter and its neighbour can pass for one character in the midst of a word.
    is_in_word = trail < 0x80 and data[end : end + 2].isalpha()
    return mark * _SHARE_IN_LATIN_WORD if is_in_word else mark


def _judge_character(around: str, *, is_latin: bool) -> float:
    earlier, before, char, after = list(around)
    is_thai_mark = "\u0e31" <= char <= "\u0e4e"  # Most of these have no combining class.
    if not (char.isalpha() or unicodedata.combining(char) or is_thai_mark):
        return _judge_symbol(before, char, after)
    if char in _RARE_LETTERS:
        return _RARE_LETTER
    if before.islower() and char.isupper():
        return _NONSENSE
    beside_ascii_letter = before in ascii_letters or after in ascii_letters
    is_alone = before.isascii() and after.isascii()
    if is_latin:
        if (earlier + before).isalpha() and not (earlier.isascii() or before.isascii()):
            return _NONSENSE
        if beside_ascii_letter:
            return _ACCENT_IN_WORD
        return _LONE_ACCENT if is_alone else _ACCENT_BESIDE_ACCENT
    if beside_ascii_letter:
        return _NONSENSE
    if earlier.isupper() and before.isupper() and char.islower():
        return _LOWER_AFTER_CAPITALS
    if is_alone:
        return _LONE_NON_LATIN
    return _NON_LATIN_CAPITAL if char.isupper() else _NON_LATIN_LETTER


def _judge_symbol(before: str, char: str, after: str) -> float:
    if char not in _PUNCTUATION or not all(n.isascii() or n.isalpha() for n in (before, after)):
        return _NONSENSE
    splits_word = before.isalpha() and after.isalpha() and char not in _AT_HOME_IN_WORDS
    return _PUNCTUATION_IN_WORD if splits_word else _PUNCTUATION_MARK

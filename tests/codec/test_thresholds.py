"""The examples beside each heuristic's threshold: one that it catches, and one that it leaves."""

import pytest

from urlprism.base.spans import LinkedText, Span, apply_edits
from urlprism.base.work import Interrupted, watched
from urlprism.codec.charsets import Charset
from urlprism.codec.layers import peel
from urlprism.recovery.alternatives import alternatives
from urlprism.recovery.guess import Guesser, Hints, guess_charsets
from urlprism.recovery.plausibility import plausibility
from urlprism.recovery.repairs import undo_mojibake
from urlprism.unicode.lookalikes import imitation
from urlprism.unicode.visible import graphemes, with_marks

WESTERN, CYRILLIC = "windows-1252", "windows-1251"


def mark(text, name):
    return plausibility(text.encode(name), text, Charset(name))


def guesses(data, *hints):
    """Give each reading, likeliest first, and whether it convinces."""
    found = {}
    for charset, is_convincing in guess_charsets(data, Hints(*hints)):
        found.setdefault(charset.read(data), is_convincing)
    return found


@pytest.mark.parametrize(
    ("worse", "better", "charset"),
    [
        ("cafй", "й", CYRILLIC),
        ("cafÉ", "café", WESTERN),
        ("a¤b", "café", WESTERN),
        ("Ïðè", "Ïð", WESTERN),
        ("ПРи", "При", CYRILLIC),
        ("Stra§e", "l’eau", WESTERN),
        ("й", "мой", CYRILLIC),
        ("daðý", "día", WESTERN),
        ("éè", "été", WESTERN),
        ("à", "là", WESTERN),
        ("ДА", "да", CYRILLIC),
        ("5¤", "5€", WESTERN),
        ("дa", "да", CYRILLIC),
        ("été ¤", "été", WESTERN),
        ("閠", "中", "gbk"),
        ("ｶ", "カ", "shift_jis"),
        ("饅", "京", "shift_jis"),
        ("m馘ia", "馘", "shift_jis"),
        ("。", "中", "gbk"),
        ("京", "あ", "shift_jis"),
    ],
)
def test_what_looks_less_like_words_gets_the_lower_mark(worse, better, charset):
    assert mark(worse, charset) < mark(better, charset)


@pytest.mark.parametrize(
    ("text", "charset", "domain"),
    [
        ("привет", CYRILLIC, ""),
        ("北京", "gbk", ""),
        ("東京", "shift_jis", ""),
        ("Łódź", "windows-1250", "pl"),
        ("café", WESTERN, "ru"),
        ("яа", CYRILLIC, "ru"),
    ],
)
def test_the_first_guess(text, charset, domain):
    assert next(iter(guesses(text.encode(charset), domain))) == text


def test_the_commonest_charset_wins_a_near_tie():
    assert guess_charsets("Müller".encode(WESTERN), Hints())[0].charset.name == WESTERN


def test_what_is_listed_and_what_is_believed():
    assert (guesses(b"\xe9")["é"], guesses(b"\xe9")["й"]) == (True, False)
    assert "cafй" not in guesses(b"caf\xe9")
    assert guesses(b"caf\xe9", "ru")["cafй"] is False
    assert guesses("été ¤".encode(WESTERN))["été ¤"] is False
    assert not guesses("A".encode("utf-16"))


def test_a_declared_charset_wins_if_the_bytes_are_in_it():
    assert next(iter(guesses(b"caf\xe9", "", Charset(CYRILLIC)))) == "cafй"
    assert next(iter(guesses(b"caf\xe9", "", Charset("shift_jis")))) == "café"


@pytest.mark.parametrize(
    ("text", "mended"),
    [("cafÃ©", "café"), ("São", None), ("cafÃ© " * 500, "café " * 500), ("Ã©" * 2000, None)],
    ids=["word", "sound word", "many words", "endless word"],
)
def test_mojibake(text, mended):
    found = undo_mojibake(text)
    assert (found and apply_edits(text, found.edits)) == mended


def test_how_many_alternatives_are_sought():
    def ways(text):
        return [each.how for each in alternatives(peel(LinkedText(text)), Guesser(Hints()))]

    assert 1 < len(ways("%E9")) <= 5
    assert ways("%u00E9") == ways("%FF%u00E9") == ["unescape"]
    assert "unescape" not in ways("%FF" * 1000 + "%u00E9")


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("20%2550", "20%50"),
        ("20%2520off", "20 off"),
        ("%25E4%25BA%25AC%25E9%2583", "京%E9%83"),
        ("100%25de", "100%de"),
    ],
)
def test_where_peeling_ends(text, plain):
    assert peel(LinkedText(text)).plain == plain


def test_one_letter_of_another_script_imitates_nothing():
    assert imitation("ро", "com").looks_like == "po"
    assert imitation("о", "com") is None


def test_only_what_shapes_an_emoji_is_spared_a_mark():
    def flag(code):
        return "🏴" + "".join(chr(0xE0000 + ord(char)) for char in f"{code}\x7f")

    family = "\u200d".join("👨👩👧👦")
    assert with_marks(family + flag("gbsct")) == family + flag("gbsct")
    assert graphemes(family, Span(3, 4)) == [Span(0, 7)]
    assert with_marks("\u200d".join("👩" * 10)).count("⟨ZWJ⟩") == 1
    assert "⟨U+E0068⟩" in with_marks(flag("hiddenwords"))


@pytest.mark.parametrize(
    "work",
    [
        lambda: peel(LinkedText("%2541")),
        lambda: guess_charsets(b"interrupt\xe9", Hints()),
        lambda: undo_mojibake("cafÃ©"),
    ],
    ids=["peeling", "guessing", "mending"],
)
def test_work_can_be_interrupted(work):
    def give_up():
        raise Interrupted

    with pytest.raises(Interrupted), watched(give_up):
        work()

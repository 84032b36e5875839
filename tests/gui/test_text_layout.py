from hypothesis import given
from hypothesis import strategies as st

from urlprism.gui.text.layout import TextLayout
from urlprism.gui.text.metrics import metrics_for
from urlprism.gui.theme.look import Look

PIECES = ["a", "%C3", " ", "\n", "검", "👩\u200d💻", "\u200b", "e\u0301", "שלום", "\udce9"]


@given(
    st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from([1, 200]), st.integers(5, 400)
)
def test_lines_tile_the_text_and_hold_their_offsets(qapp, text, repeats, width):
    text *= repeats
    layout = TextLayout(text, metrics_for(Look(), 15), width)
    lines = []
    while len(lines) < layout.line_count:
        lines.append(layout.line(len(lines)))
    assert "".join(text[line.start : line.end] for line in lines) == text
    for number, line in enumerate(lines):
        assert layout.line_number(line.start) == number
        assert line.width <= width + 0.01 or len(line.pieces) == 1


def test_right_to_left_words_leave_the_delimiters_in_order(qapp):
    text = "א=בג&ד"
    layout = TextLayout(text, metrics_for(Look(), 15), 500)
    lefts = [next(layout.extents(layout.line(0), layout.cell(at)))[0] for at in range(len(text))]
    assert "".join(char for _, char in sorted(zip(lefts, text, strict=True))) == "א=גב&ד"


@given(
    *[st.lists(st.sampled_from(PIECES), max_size=40).map("".join)] * 3,
    st.integers(5, 200),
    st.tuples(st.integers(0, 60), st.integers(0, 60)),
)
def test_reusing_an_earlier_layout_changes_no_line(qapp, start, old_end, new_end, width, breaks):
    metrics, text = metrics_for(Look(), 15), start + new_end
    earlier = TextLayout(start + old_end, metrics, width, break_at=breaks[0])
    layouts = (TextLayout(text, metrics, width, each, breaks[1]) for each in (earlier, None))
    reused, fresh = ([each.line(n) for n in range(each.line_count)] for each in layouts)
    assert reused == fresh


def test_a_zero_width_non_joiner_keeps_a_persian_word_in_one_run(qapp):
    word = "می\u200cخواهم"
    layout = TextLayout(f"q={word}&x", metrics_for(Look(), 15), 600)
    pieces = [layout.text[piece.start : piece.end] for piece in layout.line(0).pieces]
    assert pieces == ["q=", word, "&x"]

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tabletop.paper.document import Box, Document, Style
from tabletop.paper.lettering import LEADING, fit, width
from tests.tabletop.pdfs import pages_of, words_on
from tests.tabletop.system_fonts import install_fonts


def page_with(text):
    pdf = Document("test", "a4")
    with pdf.new_page():
        pdf.text(text, Box(0, 0, 400, 40), Style(20))
    return pages_of(pdf.finish())[0]


@given(st.text("Wi Жω", max_size=200), st.integers(60, 400), st.integers(12, 120))
def test_text_never_leaves_its_box_and_is_cut_only_with_an_ellipsis(text, across, down):
    lines, size = fit(text, "bold", 19, across, down)
    assert all(width(line, "bold") * size <= across + 0.01 for line in lines)
    assert len(lines) * size * LEADING <= down
    assert "".join(lines).replace(" ", "") == text.replace(" ", "") or lines[-1].endswith("…")


def test_a_long_word_shrinks_rather_than_splits():
    assert fit("Nine trampolines", "bold", 19, 80, 100)[0] == ["Nine", "trampolines"]


def test_another_script_is_drawn_from_the_system_font(tmp_path, monkeypatch):
    install_fonts(tmp_path, monkeypatch, {"NotoSansCJK-Regular.ttc": "山田"})
    page = page_with("Ana 山田")
    operators = [operator for _, operator in page.get_contents().operations]
    assert words_on(page) == "Ana"
    assert operators.count(b"f") == 2
    assert width("山田", "regular") == pytest.approx(width("OO", "regular"), rel=0.02)


def test_a_line_that_reads_leftwards_puts_its_end_on_the_left(tmp_path, monkeypatch):
    install_fonts(tmp_path, monkeypatch, {"NotoSansHebrew-Regular.ttf": "אב"})
    operators = [operator for _, operator in page_with("אב 12").get_contents().operations]
    assert operators.index(b"Tj") < operators.index(b"f")


@settings(max_examples=25)
@given(st.text(max_size=20))
def test_any_text_can_be_drawn(text):
    assert "Bo" in words_on(page_with(f"Bo {text}"))

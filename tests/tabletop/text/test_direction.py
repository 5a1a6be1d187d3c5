"""So that the expected order can be read, a right-to-left word in it is written `back(word)`."""

import pytest

from tabletop.text import direction
from tabletop.text.direction import paragraph
from tabletop.text.letters import graphemes
from tabletop.text.wrapping import wrap
from tests.tabletop.system_fonts import needs_fribidi
from tests.tabletop.text.order import from_the_left


def back(word):
    return "".join(reversed(graphemes(word)))


HELLO, WORLD, NAME = "שלום", "עולם", "هاني"
ORDERS = [
    (
        "Ana: مرحبا بالعالم and क्षत्रिय की कहानी (55 words)",
        "Ana: " + back("مرحبا بالعالم") + " and क्षत्रिय की कहानी (55 words)",
    ),
    (
        "فازت Ana Maria بـ 12 صوتًا (कहानी)!",
        "!(कहानी) " + back("صوتًا") + " 12 " + back("بـ") + " Ana Maria " + back("فازت"),
    ),
    ("Winner: ليلى، مريم 12 votes", "Winner: 12 " + back("ليلى، مريم") + " votes"),
    (f"{HELLO} Ana (12) {WORLD}!", f"!{back(WORLD)} Ana (12) {back(HELLO)}"),
    (f"3 {NAME}", f"{back(NAME)} 3"),
    (f"{HELLO} [{WORLD}]", f"[{back(WORLD)}] {back(HELLO)}"),
    (f"\u2068{NAME}\u2069's story", f"{back(NAME)}'s story"),
    (f"\u2068{NAME}\u2069, \u2068{HELLO}\u2069: 12", f"{back(NAME)}, {back(HELLO)}: 12"),
    (f"\u20683 - 1\u2069 to \u2068{NAME}\u2069", f"3 - 1 to {back(NAME)}"),
    (f"\u206812\u2069 \u2068(1) {NAME}\u2069", f"12 {back(NAME)} (1)"),
]


@needs_fribidi
@pytest.mark.parametrize(("text", "expected"), ORDERS, ids=range(len(ORDERS)))
def test_words_and_brackets_stand_as_in_a_browser(text, expected):
    assert from_the_left(paragraph(text)) == expected


@needs_fribidi
def test_arabic_digits_run_rightwards():
    assert from_the_left(paragraph("الجولة ١٢ من 30")).split() == ["30", back("من"), "١٢", back("الجولة")]


def lines_of(text, letters, most=None):
    return list(map(from_the_left, wrap(text, lambda line: len(line.text) <= letters, most).lines))


@needs_fribidi
def test_a_wrapped_line_keeps_the_direction_of_its_paragraph():
    assert lines_of(f"{HELLO} Ana!\nAna {HELLO}!", 5) == [back(HELLO), "!Ana", "Ana", f"{back(HELLO)}!"]


@needs_fribidi
def test_an_isolate_holds_across_a_break():
    assert lines_of(f"By \u2068{HELLO} {WORLD}!\u2069 x", 8) == [f"By {back(HELLO)}", f"!{back(WORLD)} x"]


@needs_fribidi
def test_the_ellipsis_is_where_the_line_ends():
    assert lines_of(f"{HELLO} {WORLD}", 5, most=1) == [f"…{back(HELLO)}"]


def test_without_fribidi_the_words_still_read_leftwards(system):
    system.lacks(direction)
    assert from_the_left(paragraph(f"Ana {HELLO} {WORLD} 12")) == f"Ana {back(WORLD)} {back(HELLO)} 12"

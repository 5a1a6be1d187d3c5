import pygame
import pytest

from tabletop.screen import lettering
from tabletop.screen.canvas import NARROWEST, fit
from tabletop.text.fonts import writing_system
from tabletop.text.messages import _


@pytest.fixture(autouse=True)
def fonts():
    pygame.font.init()


def test_latin_greek_and_cyrillic_letters_each_have_a_shape_of_their_own():
    letters = "AéŁßřΨώЖїё\U0010fffd"  # the last has no glyph anywhere
    assert len(
        {pygame.image.tobytes(lettering.render(each, 20, "bold", "white"), "RGBA") for each in letters}
    ) == len(letters)


def test_scripts_that_join_are_named_to_the_shaper():
    assert [writing_system(each) for each in ("Zoë", "दुनिया", "مرحبا")] == [
        None,
        ("Deva", False),
        ("Arab", True),
    ]


def test_text_wraps_then_shrinks_then_narrows_then_ends_in_an_ellipsis():
    assert fit("A goose with a lawyer", 20, "bold", (120, 50), 1) == (20, ("A goose with", "a lawyer"))
    assert fit("A goose with a lawyer", 20, "bold", (150, 25), 1) == (15, ("A goose with a lawyer",))
    assert fit("A goose with a lawyer", 20, "bold", (110, 25), 1) == (15, ("A goose with a lawyer",))
    assert fit("A goose with a lawyer", 20, "bold", (90, 25), 1)[1][0].endswith("…")


def test_a_long_word_breaks_with_a_hyphen_but_an_address_without():
    assert lettering.wrap("superheroes", 15, "bold", 75)[0] == ("superher-", "oes")
    assert (
        "".join(lettering.wrap("http://127.0.0.1:80/abcdef/", 15, "bold", 75)[0])
        == "http://127.0.0.1:80/abcdef/"
    )


@pytest.mark.parametrize("name", ["\0", "a\0b", "\u200b", "\u0301", " ", "x" * 1_000_000], ids=range(6))
def test_any_imported_name_can_be_drawn(name):
    size, lines = fit(name, 20, "bold", (100, 30), 1)
    assert all(lettering.render(line, size, "bold", "white").width <= 100 / NARROWEST for line in lines)


def test_a_name_that_ends_in_s_takes_a_bare_apostrophe():
    said = [_("{name}'s story", name=name) for name in ("Foxes", "OWLS", "Ana")]
    assert said == ["Foxes' story", "OWLS' story", "Ana's story"]

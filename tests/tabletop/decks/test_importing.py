import pytest

from tabletop.decks.csv_file import read_csv, write_csv
from tabletop.decks.house import HOUSE
from tabletop.decks.importing import Imported, import_rows
from tabletop.errors import BadInput

HEAD = "kind,title,action,uid\n"
SHEET = (
    HEAD + "character,A goose with a lawer,,11:11:11:AA\nsetting,,,22:22:22:AA\nsetting,,,\nproblem,Rain,,\n"
)
A, B, C = "111111AA", "222222AA", "333333AA"


def load(library, text, name="mine", replace=False):
    return import_rows(library, name, read_csv(text.encode()).rows, replace)


@pytest.fixture
def before(library):
    load(library, SHEET)
    return library.deck("mine")


@pytest.mark.parametrize("name", ["mine", HOUSE])
def test_export_then_import_changes_nothing(library, before, name):
    library.bind(C, library.deck(HOUSE)[-1].card.id)
    deck = library.deck(name)
    assert load(library, write_csv(deck), name) == Imported(0, 0, 0, 0, 0)
    assert library.deck(name) == deck


def test_ids_survive_titling_and_sorting(library, before):
    load(library, HEAD + "problem,Rain,,\nsetting,At sea,,22:22:22:AA\ncharacter,A duck,,11:11:11:AA")
    assert [library.title(entry.card.id) for entry in before] == ["A duck", "At sea", None, "Rain"]


def test_a_file_from_before_the_enrolling_loses_no_tag(library, before):
    library.bind(C, before[3].card.id)
    outcome = load(library, "kind,title\ncharacter,A goose with a lawyer\nproblem,Rain")
    assert [library.find(uid).id for uid in (A, B, C)] == [before[at].card.id for at in (0, 1, 3)]
    assert library.find(A).title == "A goose with a lawyer"
    assert outcome == Imported(added=0, changed=1, removed=1, kept=1, moved_tags=0)


def test_a_different_card_in_the_same_row_is_a_new_card(library, before):
    load(library, "kind,title\ncharacter,A shy volcano")
    assert library.find(A) == before[0].card


def test_replacing_makes_the_deck_exactly_the_file(library, before):
    load(library, "kind,title\ncharacter,A goose with a lawer", replace=True)
    assert [(entry.card, entry.uids) for entry in library.deck("mine")] == [(before[0].card, ())]
    assert library.find(B) is None


def test_a_tag_on_another_card_moves_only_when_told_to(library, before):
    other = HEAD + "setting,Fine,,\nproblem,Snow,,11:11:11:AA"
    with pytest.raises(BadInput, match=r'line 3: .* deck "mine"'):
        load(library, other, "other")
    assert (library.deck("other"), library.deck("mine")) == ([], before)
    assert load(library, other, "other", replace=True).moved_tags == 1
    assert library.find(A).title == "Snow"


def test_a_copy_of_a_deck_takes_its_tags(library, before):
    assert load(library, SHEET, "copy").moved_tags == 2
    assert write_csv(library.deck("copy")) == SHEET


def test_the_house_deck_takes_tags_but_no_other_cards(library):
    assert load(library, HEAD + "character,A goose with a lawyer,,11:11:11:AA", HOUSE) == Imported(
        0, 1, 0, 0, 0
    )
    with pytest.raises(BadInput, match="fixed"):
        load(library, HEAD + "character,A duck,,11:11:11:AA", HOUSE)
    assert library.find(A).id == "house-character-goose"

import hashlib
from collections import Counter

from engine import ACTIONS
from tabletop.decks.house import ACTION_TEXT, house_cards


def test_the_deck_is_a_whole_game():
    kinds = Counter(card.kind for card in house_cards())
    assert kinds == {"character": 45, "setting": 26, "problem": 26, "resolution": 26, "action": 8}
    assert {card.action for card in house_cards() if card.action} == set(ACTION_TEXT) == set(ACTIONS)


def test_story_cards_are_short_and_all_different():
    titles = [card.title for card in house_cards() if not card.action]
    assert len(set(titles)) == len(titles)
    assert all(title.isascii() and len(title) <= 50 for title in titles)


def test_ids_never_change_because_tags_are_bound_to_them():
    ids = " ".join(sorted({card.id for card in house_cards()}))
    assert hashlib.sha256(ids.encode()).hexdigest()[:16] == "0441f914b428c0f4"

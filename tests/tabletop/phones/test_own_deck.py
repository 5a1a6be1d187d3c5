"""From 100 untagged cards to a titled story in the book, by each way. `docs/decks.md` has these touches."""

from itertools import groupby

import pytest

from engine import ACTIONS, STORY_KINDS, Card
from tabletop.controls.dialogs import enrolment
from tabletop.controls.dialogs.keyboard import Text
from tabletop.stories.transcript import Transcript
from tabletop.storybook.page import web_page
from tabletop.text.messages import kind_name
from tests.tabletop.stories.sounds import until

pytestmark = pytest.mark.long
DECK = [
    Card(f"04D0{n:02}{at:02}", kind, f"Card {n}{at}")
    for n, kind in enumerate(STORY_KINDS)
    for at in range(23)
]
DECK += [
    Card(f"04D1{n:02}{at:02}", "action", None, name) for n, name in enumerate(ACTIONS) for at in range(2)
]
STORY = DECK[:92:23]


def pile_by_pile(table, each=lambda card: None, first=(), last=()):
    for (kind, action), pile in groupby(DECK, lambda card: (card.kind, card.action)):
        table.touch(*first, *map(kind_name, filter(None, (kind, action))))
        for card in pile:
            table.scan(card.id, 1)
            _ = card.title and each(card)
        table.touch(*last)


def say_it(table, _host):
    titles = table.parts.services.titles
    table.touch("Say it")
    pile_by_pile(table)
    table.touch("Done")
    until(table, lambda: not titles.being_recorded)
    for take, card in zip(list(titles.unheard()), DECK, strict=False):
        titles.set_heard(take.key, Transcript(card.title))
    table.wait(0.1)
    table.touch("All right", "Delete the sound")


def on_a_phone(table, host):
    def type_it(card):
        assert table.decks.find(card.id).id in host.request("host/titles")[2].decode()
        host.do("host/retitle", card=table.decks.find(card.id).id, title=card.title)

    table.touch("On a phone")
    table.scan(DECK[0].id, 1)
    table.touch("Character")
    pile_by_pile(table, lambda card: card in STORY and type_it(card))
    table.touch("Done")


def paste_a_list(table, host):
    piles = groupby(DECK, lambda card: f"{kind_name(card.kind)}s")
    table.touch("Paste a list")
    text = "\n".join(f"{name}\n" + "\n".join(x.title or x.action for x in pile) for name, pile in piles)
    assert host.do("host/paste", text=text) == "100 titles are ready to scan."
    for card in DECK:
        table.scan(card.id, 1)
    table.touch("Done")


def type_it_here(table, _host):
    def type_it(card):
        for letter in card.title:
            table.controls.take(Text(letter, table.clock.now()))
        _ = card in DECK[22:92:23] and table.touch("Done")

    table.touch("Type it here")
    pile_by_pile(table, type_it)
    table.touch("Done")


def only_tag_them(table, _host):
    pile_by_pile(table, first=["Only tag them"], last=["Done"])


@pytest.mark.parametrize(
    ("way", "touches"),
    [(say_it, 18), (on_a_phone, 17), (paste_a_list, 4), (type_it_here, 20), (only_tag_them, 30)],
)
def test_from_an_untagged_deck_to_a_titled_story(room, monkeypatch, way, touches):
    table, host, touch, touched = room.table, room.host(), room.table.touch, []
    monkeypatch.setattr(enrolment, "installed_models", lambda: True)
    monkeypatch.setattr(table, "touch", lambda *labels, **at: (touched.extend(labels), touch(*labels, **at)))
    table.parts.microphone.found = True
    table.touch("Menu", "Tag cards")
    way(table, host)
    assert (len(touched), len(table.decks.deck("scanned"))) == (touches, 100)
    table.parts.ui.dialogs.clear()
    table.parts.microphone.found = False
    table.wait(0.1)
    teller = table.start().to_telling().view.waiting_for[0]
    for card in STORY:
        table.scan(card.id, teller)
    table.hold(teller)
    table.tell_all().tap(*table.view.waiting_for)
    table.wait(4)
    table.touch("Menu", "Skip", "Skip it")
    table.wait(16)
    if way is only_tag_them:
        table.touch("Name cards")
        for card in STORY:
            table.scan(card.id, teller)
            table.controls.take(Text(card.title, table.clock.now()))
        table.touch("Done")
    page = b"".join(web_page(table.books.make(list(table.evenings.tonight())))).decode()
    assert [card.title in page for card in STORY] == [True] * 4

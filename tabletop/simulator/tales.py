"""A small grammar, with which a bot spins its cards into a story."""

import random
import re

from engine import CardView
from tabletop.text.messages import N_, _

# `{card}` is a card's title within a sentence, and `{Card}` at its start. Any other name is a rule here.
RULES = {
    "first character": (
        N_("Nobody ever suspects {card}."),
        N_("This is the true story of {card}, as told to {witness}."),
        N_("Once, and for legal reasons only once, there was {card}."),
        N_("My story is about {card}, and I will not be taking questions."),
        N_("You may have read about {card}. It was worse than that."),
        N_("Picture {card}, holding {prop}."),
        N_("The brochure said nothing about {card}."),
        N_("Every family has one: ours is {card}."),
    ),
    "character": (
        N_("Also present, {manner}, was {card}."),
        N_("Then in came {card}, with {prop} and no explanation."),
        N_("For backup there was {card}, which helped less than you would think."),
        N_("{Card} tagged along, {manner}."),
        N_("Nobody had invited {card}, and yet."),
    ),
    "setting": (
        N_("It all happened {card}, which should have been a warning."),
        N_("One wrong turn later, we find our hero {card}."),
        N_("The day began {card}, {manner}."),
        N_("Against the advice of {witness}, lunch was held {card}."),
        N_("Everything was going nicely {card}, for almost {while}."),
        N_("The cheapest room in town was {card}, breakfast not included."),
    ),
    "problem": (
        N_("Then {witness} burst in. “{Card}!”"),
        N_("A note arrived, taped to {prop}: “{Card}.”"),
        N_("“Do not panic,” said {witness}, panicking. “{Card}.”"),
        N_("The loudspeaker crackled. “{Card}. Enjoy your stay.”"),
        N_("Then came the six o’clock news: “{Card}.” There was no weather."),
        N_("“Small thing,” whispered {witness}. “{Card}.”"),
    ),
    "resolution": (
        N_("After {while} of screaming, {card}. {moral}"),
        N_("How did it end? {Card}. {moral}"),
        N_("There was only one way out, and they missed it. {Card}."),
        N_("Experts were consulted, and ignored. {Card}. {moral}"),
        N_("I wish I were making this up: {card}. {moral}"),
    ),
    "witness": (
        N_("a bus driver"),
        N_("my dentist"),
        N_("a very small mayor"),
        N_("the intern"),
        N_("a passing nun"),
    ),
    "prop": (
        N_("a warm trombone"),
        N_("half a canoe"),
        N_("the wrong baby"),
        N_("a receipt"),
        N_("one oven glove"),
    ),
    "manner": (N_("for tax reasons"), N_("under protest"), N_("as tradition demands"), N_("owing to a typo")),
    "while": (N_("eleven seconds"), N_("a long weekend"), N_("two whole verses"), N_("an hour")),
    "moral": (
        N_("Nobody learned anything."),
        N_("We do not speak of it."),
        N_("The insurance people still call."),
        N_("Four stars."),
        N_("And that is why I am late."),
        N_("There is a plaque."),
    ),
    "title": (
        N_("The {hero} Incident"),
        N_("Never Trust the {hero}"),
        N_("My {hero}, My Mistake"),
        N_("A Bad Day for the {hero}"),
        N_("The {hero} Regrets Nothing"),
    ),
}


class Tales:
    """No rule gives the same words twice until it has given them all, so one game's stories differ."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self._unused: dict[str, list[str]] = {rule: [] for rule in RULES}

    def sentence(self, card: CardView, first: bool) -> str:
        title = card.title or ""
        rule = "first character" if first and card.kind == "character" else card.kind
        return self._expand(rule, Card=title, card=title[:1].lower() + title[1:])

    def title(self, hero: CardView) -> str:
        """After the last word of the card's id, which in our own deck says who it is."""
        return self._expand("title", hero=(hero.id or "").rpartition("-")[2].title())

    def _expand(self, rule: str, **values: str) -> str:
        self._unused[rule] = self._unused[rule] or self._rng.sample(RULES[rule], len(RULES[rule]))
        template = self._unused[rule].pop()
        nested = {name: self._expand(name) for name in re.findall(r"{(\w+)}", template) if name in RULES}
        return _(template, **values, **nested)

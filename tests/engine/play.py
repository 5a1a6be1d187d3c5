"""A game that tests can play in the table's own words."""

import itertools

import pytest

import engine as e

ids = itertools.count()


def card(kind, title=None):
    if kind in e.ACTIONS:
        return e.Card(f"card-{next(ids)}", "action", title, kind)
    return e.Card(f"card-{next(ids)}", kind, title)


class Playing:
    def __init__(self, edition="classic", seats=(1, 2, 3), names=None, **options):
        players = tuple(map(e.Player, seats, names or [f"P{seat}" for seat in seats]))
        self.game = e.Game.start(e.Setup(edition=edition, players=players, **options))

    @property
    def view(self):
        return self.game.view

    def do(self, *commands):
        for command in commands:
            self.game = self.game.apply(command)
        return self

    def refused(self, command):
        with pytest.raises(e.Refusal) as caught:
            self.game.apply(command)
        return caught.value.code

    def kinds(self, seat):
        return [each.kind for each in self.view.seats[seat].cards]

    def titles(self, seat):
        return [each.title for each in self.view.seats[seat].cards]

    def draw(self):
        return self.do(*map(e.Ready, self.view.waiting_for))

    def write(self, *seats):
        """Four turns in which these seats play a card of each kind, the Resolution face down."""
        for kind in e.STORY_KINDS:
            self.draw().do(*(e.Play(seat, card(kind, kind), kind == "resolution") for seat in seats))
        return self

    def to_telling(self):
        if self.game.setup.scan == "played":
            self.write(*self.view.seats)
        elif self.game.setup.edition == "classic":
            self.draw()
        while self.view.phase == "writing":
            self.do(e.Finish(self.view.waiting_for[0]))
        return self

    def to_recap(self):
        for seat in self.to_telling().view.order:
            self.do(e.Begin(seat), e.End(seat))
        return self

    def to_voting(self):
        return self.do(e.Skip("recap")) if self.to_recap().view.phase == "recap" else self

    def to_counting(self):
        return self.do(*map(e.Ready, self.to_voting().view.waiting_for))

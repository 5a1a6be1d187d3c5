"""Finished games as the storybook tells them. It reads only final views, which hold no ballots."""

from collections.abc import Sequence
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace

from engine import STORY_KINDS, Kind, Score, SeatView, Setup, View
from tabletop.decks.library import MAX_TITLE, Library, one_line
from tabletop.errors import BadInput
from tabletop.store.games import Saved
from tabletop.text.messages import N_, _, listed, ngettext, score_words

WORDS = 55
MAX_GAMES = 500
SOURCES = {
    "place": N_("Place card"),
    "size": N_("Cards"),
    "first": N_("Grand Prizes"),
    "second": N_("Runner-Ups"),
}
SOURCES |= {"judges": N_("Judges"), "votes": N_("Votes")}


class StoryCard(Struct, frozen=True):
    kind: Kind
    title: str | None = None


class ScorePart(Struct, frozen=True):
    """Where some of a score came from."""

    source: str  # a key of SOURCES
    points: int


class Story(Struct, frozen=True):
    author: str
    title: str
    byline: str
    cards: tuple[StoryCard, ...]
    awards: tuple[str, ...]  # the winner's first is for winning
    rank: int
    score: int
    parts: tuple[ScorePart, ...]


class Chapter(Struct, frozen=True):
    """One game, with its stories in the order told."""

    heading: str
    details: str
    stories: tuple[Story, ...]
    note: str
    tallied: bool = True

    @property
    def ranking(self) -> list[Story]:
        return sorted(self.stories, key=lambda story: story.rank)

    @property
    def best(self) -> int:
        return max([1, *(story.score for story in self.stories)])

    @property
    def sources(self) -> dict[str, str]:
        """The tally's legend."""
        return {part.source: _(SOURCES[part.source]) for story in self.stories for part in story.parts}


class Book(Struct, frozen=True):
    dates: str
    summary: str
    authors: str
    chapters: tuple[Chapter, ...]

    @property
    def cover(self) -> list[str]:
        """The title's small words, and its large one."""
        return _("Told Between\nFloors").split("\n", 1)

    @property
    def title(self) -> str:
        return " ".join(self.cover)

    @property
    def text(self) -> str:
        """Every word that came from a player, for choosing fonts."""
        stories = [story for chapter in self.chapters for story in chapter.stories]
        told = (f"{story.author} {story.title}" for story in stories)
        titles = (card.title or "" for story in stories for card in story.cards)
        return " ".join([*told, *titles, *(chapter.note for chapter in self.chapters)])


def make_book(
    games: Sequence[Saved], library: Library, winner_only: bool = False, tally: bool | None = None
) -> Book:
    """Games that are not over are left out: their cards may still be secret.

    Unless `tally` says otherwise, each game keeps to its own setting, or with none to `winner_only`.
    """
    over = [(game.setup, game.view) for game in games if game.view]
    if not over:
        raise BadInput(_("There is no finished game to make a storybook of."))
    if len(over) > MAX_GAMES:
        raise BadInput(_("A storybook can hold {most} games.", most=MAX_GAMES))
    days = sorted({day for setup, _view in over if (day := _day(setup))})
    chapters = tuple(_chapter(number, *game, library, len(days) > 1) for number, game in enumerate(over, 1))
    tallied = [game.tallied(winner_only) if tally is None else tally for game in games if game.view]
    chapters = tuple(
        each if whole else _without_scores(each) for each, whole in zip(chapters, tallied, strict=True)
    )
    stories = [story for chapter in chapters for story in chapter.stories]
    authors = list(dict.fromkeys(story.author for story in stories))
    told = ngettext("{count} very short story", "{count} very short stories", len(stories))
    told, dates = told if stories else _("No very short stories"), list(map(_spell_day, days))
    return Book(
        dates=_("{first} to {last}", first=dates[0], last=dates[-1]) if dates[1:] else "".join(dates),
        summary=ngettext(
            "{stories} from {count} game of Nanofictionary",
            "{stories} from {count} games of Nanofictionary",
            len(chapters),
            stories=told,
        ),
        authors=listed(
            authors if len(authors) <= 24 else [*authors[:20], _("{count} more", count=len(authors) - 20)]
        ),
        chapters=chapters,
    )


def _chapter(number: int, setup: Setup, view: View, library: Library, dated: bool) -> Chapter:
    day = _day(setup) if dated else None
    details = (
        _("Classic edition") if setup.edition == "classic" else _("Pitch edition"),
        _spell_day(day) if day else "",
    )
    storyless = listed(_name(view, seat) for seat in view.seats if seat not in view.order)
    return Chapter(
        heading=_("Game {number}", number=number),
        details=" · ".join(filter(None, details)),
        stories=tuple(_story(setup, view, seat, library) for seat in view.order),
        note=_("Also at the table: {names}", names=storyless) if storyless else "",
    )


def _without_scores(chapter: Chapter) -> Chapter:
    stories = tuple(
        replace(story, awards=story.awards[: story.rank == 1], rank=min(story.rank, 2), score=0, parts=())
        for story in chapter.stories
    )
    return replace(chapter, stories=stories, tallied=False)


def _story(setup: Setup, view: View, number: int, library: Library) -> Story:
    seat, author = view.seats[number], _name(view, number)
    title, score = _short(seat.title), seat.parts or Score()
    cards = tuple(
        StoryCard(card.kind, _short(library.title(card.id or "") or card.title) or None)
        for card in seat.cards
    )
    size = (
        _("{count} cards", count=seat.size) if setup.edition == "classic" and seat.size != len(cards) else ""
    )
    honours = ((_("Winner"), number == view.winner), (_("First to finish"), number == view.order[0]))
    return Story(
        author=author,
        title=title or _("{name}’s story", name=author),
        byline=" · ".join(filter(None, (title and _("by {names}", names=author), _ride(seat), size))),
        cards=cards or tuple(map(StoryCard, STORY_KINDS)),
        awards=(*(name for name, earned in honours if earned), *_prizes(setup, score)),
        rank=view.ranking.index(number) + 1,
        score=score.total,
        parts=_parts(setup, score),
    )


def _ride(seat: SeatView) -> str:
    if seat.rode is None:
        return ""
    minutes, seconds = divmod(seat.rode // 1000, 60)
    words = N_("a ride of {time}, holding the doors") if seat.overtime else N_("a ride of {time}")
    return _(words, time=f"{minutes}:{seconds:02}")


def _prizes(setup: Setup, score: Score) -> list[str]:
    first = ngettext("{count} Grand Prize", "{count} Grand Prizes", score.firsts)
    won = (
        (score.firsts, first if setup.edition == "classic" else score_words("pitch", score.firsts)),
        (score.seconds, ngettext("{count} Runner-Up", "{count} Runner-Ups", score.seconds)),
        (score.verdicts, ngettext("{count} judge’s vote", "{count} judge’s votes", score.verdicts)),
    )
    return [words for count, words in won if count]


def _parts(setup: Setup, score: Score) -> tuple[ScorePart, ...]:
    if setup.edition == "pitch":
        return (ScorePart("votes", score.first),)
    sources = ("place", "size", "first", "second", *["judges"] * bool(score.judges))
    return tuple(ScorePart(source, getattr(score, source)) for source in sources)


def _name(view: View, seat: int) -> str:
    return _short(view.seats[seat].name, 60) or _("Seat {seat}", seat=seat)


def _short(text: str | None, limit: int = MAX_TITLE) -> str:
    """An imported game may hold text of any length."""
    line = one_line((text or "")[: limit * 4])
    return line if len(line) <= limit else line[: limit - 1] + "…"


def _day(setup: Setup) -> date | None:
    for moment in (setup.evening, setup.started):
        try:
            return datetime.fromisoformat(moment or "").date()
        except ValueError:
            continue
    return None


def _spell_day(day: date) -> str:
    return _("{date.day} {date:%B %Y}", date=day)

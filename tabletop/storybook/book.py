"""Finished games as the storybook tells them. It reads only final views, which hold no ballots."""

from collections.abc import Sequence
from datetime import date, datetime

from msgspec import Struct
from msgspec.structs import replace

from engine import STORY_KINDS, Kind, Score, SeatView, Setup, View
from tabletop.decks.library import MAX_TITLE, Library, one_line
from tabletop.errors import BadInput
from tabletop.results import counted, listed
from tabletop.store.history import Saved

WORDS = 55
MAX_GAMES = 500


class StoryCard(Struct, frozen=True):
    kind: Kind
    title: str | None = None


class Part(Struct, frozen=True):
    """Where some of a score came from."""

    source: str
    points: int


class Story(Struct, frozen=True):
    author: str
    title: str
    byline: str
    cards: tuple[StoryCard, ...]
    awards: tuple[str, ...]
    rank: int
    score: int
    parts: tuple[Part, ...]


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
    def sources(self) -> list[str]:
        return list(dict.fromkeys(part.source for story in self.stories for part in story.parts))


class Book(Struct, frozen=True):
    dates: str
    summary: str
    authors: str
    chapters: tuple[Chapter, ...]

    title = "Told Between Floors"

    @property
    def text(self) -> str:
        """Every word that came from a player, for choosing fonts."""
        stories = [story for chapter in self.chapters for story in chapter.stories]
        told = (f"{story.author} {story.title}" for story in stories)
        titles = (card.title or "" for story in stories for card in story.cards)
        return " ".join([*told, *titles, *(chapter.note for chapter in self.chapters)])


def make_book(games: Sequence[Saved], library: Library, winner_only: bool = False) -> Book:
    """Games that are not over are left out: their cards may still be secret."""
    over = [(game.setup, game.view) for game in games if game.view]
    if not over:
        raise BadInput("There is no finished game to make a storybook of.")
    if len(over) > MAX_GAMES:
        raise BadInput(f"A storybook can hold {MAX_GAMES} games.")
    days = sorted({day for setup, _ in over if (day := _day(setup))})
    chapters = tuple(_chapter(number, *game, library, len(days) > 1) for number, game in enumerate(over, 1))
    if winner_only:
        chapters = tuple(map(_without_scores, chapters))
    stories = [story for chapter in chapters for story in chapter.stories]
    authors = list(dict.fromkeys(story.author for story in stories))
    told = "1 very short story" if len(stories) == 1 else f"{len(stories) or 'No'} very short stories"
    return Book(
        dates=" to ".join(map(_spell_day, dict.fromkeys(days[:1] + days[-1:]))),
        summary=f"{told} from {counted(len(chapters), 'game')} of Nanofictionary",
        authors=listed(authors if len(authors) <= 24 else [*authors[:20], f"{len(authors) - 20} more"]),
        chapters=chapters,
    )


def _chapter(number: int, setup: Setup, view: View, library: Library, dated: bool) -> Chapter:
    day = _day(setup) if dated else None
    details = (f"{setup.edition.title()} edition", _spell_day(day) if day else "")
    storyless = listed(_name(view, seat) for seat in view.seats if seat not in view.order)
    return Chapter(
        heading=f"Game {number}",
        details=" · ".join(filter(None, details)),
        stories=tuple(_story(setup, view, seat, library) for seat in view.order),
        note=f"Also at the table: {storyless}" if storyless else "",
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
    size = counted(seat.size, "card") if setup.edition == "classic" and seat.size != len(cards) else ""
    honours = (("Winner", number == view.winner), ("First to finish", number == view.order[0]))
    return Story(
        author=author,
        title=title or f"{author}’s story",
        byline=" · ".join(filter(None, (title and f"by {author}", _ride(seat), size))),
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
    return f"a ride of {minutes}:{seconds:02}" + (", holding the doors" if seat.overtime else "")


def _prizes(setup: Setup, score: Score) -> list[str]:
    first = "Grand Prize" if setup.edition == "classic" else "vote"
    won = ((score.firsts, first), (score.seconds, "Runner-Up"), (score.verdicts, "judge’s vote"))
    return [counted(number, prize) for number, prize in won if number]


def _parts(setup: Setup, score: Score) -> tuple[Part, ...]:
    if setup.edition == "pitch":
        return (Part("Votes", score.first),)
    parts = (
        Part("Place card", score.place),
        Part("Cards", score.size),
        Part("Grand Prizes", score.first),
        Part("Runner-Ups", score.second),
    )
    return (*parts, Part("Judges", score.judges)) if score.judges else parts


def _name(view: View, seat: int) -> str:
    return _short(view.seats[seat].name, 60) or f"Seat {seat}"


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
    return f"{day.day} {day:%B %Y}"

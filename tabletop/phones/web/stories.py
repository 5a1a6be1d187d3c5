"""The host's page of stories, with their sound and their books: `only` one evening's, or the owner's all."""

from collections import Counter
from typing import Annotated, Literal

from msgspec import Meta, Struct, field
from msgspec.structs import replace
from starlette.exceptions import HTTPException
from starlette.responses import FileResponse, Response, StreamingResponse

from tabletop.phones.allowed import FOR_THE_OWNER
from tabletop.phones.web import book
from tabletop.phones.web.pages import Page, download, saved_as
from tabletop.services import Services
from tabletop.stories.story import to_check
from tabletop.storybook.page import web_page
from tabletop.text.messages import _

GAMES_A_PAGE = 6


class StoryList(Struct):
    first: Annotated[int, Meta(ge=0, le=10**9)] = field(default=0, name="from")

    def read(self, services: Services, page: Page, only: str | None) -> Response:
        games = services.history.games(GAMES_A_PAGE + 1, self.first, only)
        told = [
            (game, services.stories.of(game), services.backups.damage([game]))
            for game in games[:GAMES_A_PAGE]
        ]
        following = games[GAMES_A_PAGE:] and self.first + GAMES_A_PAGE
        drafts = Counter(each.game for each in services.drafts.all() if each.text.strip())
        evenings = {game.setup.evening for game, *_rest in told}
        unapproved = {id: sum(drafts[game.id] for game in services.history.evening(id)) for id in evenings}
        return page(
            "stories",
            games=told,
            unapproved=unapproved,
            following=following,
            to_check=to_check,
            owner=only is None,
        )


class Passages(Struct):
    name: Annotated[str, Meta(max_length=200)]

    def read(self, services: Services, page: Page, only: str | None) -> Response:
        return page("forget", name=self.name, passages=services.people.passages(self.name, only))


class Sound(Struct):
    game: str
    seat: int

    def read(self, services: Services, _page: Page, only: str | None) -> Response:
        _require(services, self.game, only)
        if not ((story := services.stories.get(self.game, self.seat)) and story.audio):
            raise HTTPException(404, _("That is not there any more."))
        return FileResponse(story.audio, media_type="audio/mpeg")


class BookDownload(Struct):
    game: str
    name: Literal["stories.pdf", "stories-letter.pdf", "stories.html"] = field(name="as")
    lines: bool = False
    voices: bool = False

    def read(self, services: Services, _page: Page, only: str | None) -> Response:
        _require(services, self.game, only)
        games = services.history.evening(services.history.get(self.game).setup.evening)
        made = services.books.make(games, sound=self.voices and self.name == book.KEPT_PAGE, in_one_file=True)
        made = replace(made, lines=self.lines)
        if self.name == book.KEPT_PAGE:
            return StreamingResponse(web_page(made), 200, saved_as(self.name), "text/html")
        return download(book.rendered(made, self.name), self.name, book.media_type(self.name))


def _require(services: Services, game: str, only: str | None) -> None:
    if not services.stories.has_game(game):
        raise HTTPException(404, _("That is not there any more."))
    if only is not None and not services.evenings.has(game):
        raise HTTPException(403, _(FOR_THE_OWNER))

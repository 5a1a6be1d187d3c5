"""What the host's page does with stories, and its backup. `library.py` calls these."""

import io
import tempfile
from collections.abc import Iterator
from functools import partial
from typing import IO

from starlette.responses import FileResponse, Response, StreamingResponse

from tabletop.decks.library import one_line
from tabletop.errors import BadInput
from tabletop.match.options import Options
from tabletop.store import Store
from tabletop.store.archive import write_archive
from tabletop.stories.shelf import Shelf, Told
from tabletop.storybook.book import make_book
from tabletop.text.messages import _
from tabletop.web import book
from tabletop.web.pages import Fields, Listing, download, saved_as

GAMES_A_PAGE = 6


def stories(store: Store, fields: Fields) -> Listing:
    shelf, first = Shelf(store), max(0, int(fields.get("from", 0)))
    games, finders = store.history.games(GAMES_A_PAGE + 1, first), shelf.finders()
    told = [(game, shelf.told(game.id, shelf.view(game), finders)) for game in games[:GAMES_A_PAGE]]
    return Listing(
        "stories", {"games": told, "following": first + GAMES_A_PAGE if games[GAMES_A_PAGE:] else None}
    )


def _story(store: Store, fields: Fields) -> Told:
    shelf, game = Shelf(store), store.history.get(fields["game"])
    return {story.seat: story for story in shelf.told(game.id, shelf.view(game))}[int(fields["seat"])]


def sound(store: Store, fields: Fields) -> Response:
    if not (audio := _story(store, fields).audio):
        raise LookupError
    return FileResponse(audio, media_type="audio/mpeg")


def mend(store: Store, fields: Fields) -> str:
    """The page sends only the fields that were changed, as the others may be out of date."""
    story = _story(store, fields)
    changed = {key: fields[key] for key in ("title", "words") if key in fields}
    Shelf(store).mend(story.game, story.seat, **changed)
    return _("Saved.")


def delete_story(store: Store, fields: Fields) -> str:
    story = _story(store, fields)
    Shelf(store).delete(story.game, story.seat)
    return _("Deleted.")


def forget_name(store: Store, fields: Fields) -> str:
    if not store.history.forget(one_line(fields["name"])):
        raise BadInput(_("That name is not on this table. Check its spelling."))
    return _("Deleted.")


def storybook(store: Store, fields: Fields) -> Response:
    name, games = fields["as"], store.history.evening(store.history.get(fields["game"]).setup.evening)
    kind = {book.KEPT_PAGE: "text/html", **dict.fromkeys(book.BOOKLETS, "application/pdf")}[name]
    made = make_book(
        games, Shelf(store), Options.stored(store.settings).winner_only, sound=name == book.KEPT_PAGE
    )
    return download(book.rendered(made, name), name, kind)


def backup(store: Store, _fields: Fields) -> Response:
    """Through a file with no name, as it may be larger than a Pi's memory."""

    def pieces(file: IO[bytes]) -> Iterator[bytes]:
        with file:
            file.seek(0)
            yield from iter(partial(file.read, 8 * io.DEFAULT_BUFFER_SIZE), b"")

    assert store.folder
    file = tempfile.TemporaryFile(dir=store.folder.path)  # noqa: SIM115
    with store.db.still():
        Shelf(store).finish_recordings()
        write_archive(store.db, store.folder.path, file)
    return StreamingResponse(pieces(file), media_type="application/zip", headers=saved_as("table.zip"))

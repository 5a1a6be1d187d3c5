"""The host's decks, stories and backup. They are worked on as a shell command would, beside the table."""

import io
import tempfile
from collections.abc import Awaitable, Callable, Iterator
from functools import partial
from typing import IO, Any
from urllib.parse import quote

from msgspec import Struct
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, RedirectResponse, Response, StreamingResponse

from engine import ACTIONS, Card
from tabletop.decks import cells
from tabletop.decks.csv_file import write_csv
from tabletop.decks.house import HOUSE
from tabletop.decks.intake import import_file
from tabletop.decks.library import Entry, Library, clean_title, new_id, one_line
from tabletop.errors import BadInput
from tabletop.match.options import Options
from tabletop.store import Store
from tabletop.store.archive import write_archive
from tabletop.stories.shelf import Shelf, Told
from tabletop.storybook.book import make_book
from tabletop.text.languages import ENGLISH, speaking
from tabletop.text.messages import _
from tabletop.web import book, guards
from tabletop.web.guards import Door
from tabletop.web.line import Line
from tabletop.web.live import fields_of
from tabletop.web.pages import page

CARDS_A_PAGE, GAMES_A_PAGE = 150, 6

Fields = dict[str, str]


class Listing(Struct):
    """A page to render."""

    template: str
    values: dict[str, Any]


def decks(store: Store, _fields: Fields) -> Listing:
    return Listing("decks", {"decks": Library(store.db).decks(), "actions": ACTIONS})


def deck(store: Store, fields: Fields) -> Listing:
    library, first = Library(store.db), max(0, int(fields.get("from", 0)))
    name = library.existing(fields["name"])
    entries = library.deck(name, fields["language"])
    following = first + CARDS_A_PAGE if first + CARDS_A_PAGE < len(entries) else None
    values = {"name": name, "entries": entries[first:][:CARDS_A_PAGE], "following": following}
    return Listing("deck", values | {"fixed": name == HOUSE, "actions": ACTIONS})


def deck_file(store: Store, fields: Fields) -> Response:
    from tabletop.decks.printing import deck_pdf

    library = Library(store.db)
    entries = library.deck(name := library.existing(fields["name"]), fields["language"])
    if fields["as"] == "csv":
        return download(write_csv(entries).encode("utf-8-sig"), f"{name}.csv", "text/csv")
    with book.making_a_pdf, speaking(fields["language"]):
        paper = {"a4": "a4", "letter": "letter"}[fields["as"]]
        pdf = deck_pdf(name, [entry.card for entry in entries], paper, "backs" in fields, "circle" in fields)
    return download(pdf, f"{name}.pdf", "application/pdf")


def add_card(store: Store, fields: Fields) -> str:
    library, (kind, _slash, action) = Library(store.db), fields["kind"].partition("/")
    name = library.known_as(fields["name"]) or one_line(fields["name"])
    card = Card(
        new_id(),
        cells.read_kind(kind),
        clean_title(fields["title"]),
        cells.read_action(action) if action else None,
    )
    with store.db.exclusive():
        library.replace(name, [*library.deck(name), Entry(card)])
    return _("Added.")


def copy_deck(store: Store, fields: Fields) -> str:
    library, name = Library(store.db), one_line(fields["to"])
    if library.known_as(name):
        raise BadInput(_("There is a deck of that name already."))
    cards = (entry.card for entry in library.deck(library.existing(fields["name"]), fields["language"]))
    library.replace(name, [Entry(Card(new_id(), each.kind, each.title, each.action)) for each in cards])
    return _("Copied. It is among the decks.")


def retitle(store: Store, fields: Fields) -> str:
    Library(store.db).retitle(fields["card"], fields["title"])
    return _("Saved.")


def remove_card(store: Store, fields: Fields) -> str:
    Library(store.db).remove(fields["card"])
    return _("Removed.")


def remove_deck(store: Store, fields: Fields) -> str:
    library = Library(store.db)
    library.replace(library.existing(fields["name"]), [])
    return _("Deleted.")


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
    """Only what was changed, so that words that were heard are not taken for typed ones."""
    story = _story(store, fields)
    changed = {
        key: fields[key]
        for key in ("title", "words")
        if fields[key].split() != (getattr(story, key) or "").split()
    }
    Shelf(store).mend(story.game, story.seat, **changed)
    return _("Saved.")


def delete_story(store: Store, fields: Fields) -> str:
    story = _story(store, fields)
    Shelf(store).delete(story.game, story.seat)
    return _("Deleted.")


def forget_name(store: Store, fields: Fields) -> str:
    store.history.forget(one_line(fields["name"]))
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
    return StreamingResponse(pieces(file), media_type="application/zip", headers=_saved_as("table.zip"))


def download(content: bytes, name: str, kind: str) -> Response:
    return Response(content, media_type=kind, headers=_saved_as(name))


def _saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


READING: dict[str, Callable[[Store, Fields], Listing | Response]] = {
    "decks": decks,
    "deck": deck,
    "deck-file": deck_file,
    "stories": stories,
    "sound": sound,
    "storybook": storybook,
    "backup": backup,
}
CHANGING: dict[str, Callable[[Store, Fields], str]] = {
    "add-card": add_card,
    "copy-deck": copy_deck,
    "retitle": retitle,
    "remove-card": remove_card,
    "remove-deck": remove_deck,
    "mend": mend,
    "delete-story": delete_story,
    "forget-name": forget_name,
}
ERASING = (delete_story, forget_name)


class LibraryPages:
    def __init__(self, line: Line, door: Door) -> None:
        self._line, self._door = line, door

    async def read(self, request: Request) -> Response:
        snapshot = self._door.admit(request)
        if guards.phone_of(request) not in snapshot.hosts:
            return RedirectResponse(f"/{snapshot.code}/host", 302)
        snapshot, phone = self._door.host(request)
        if (job := READING.get(request.path_params["what"])) is None:
            raise HTTPException(404)
        if job is backup and (refusal := await self._line.ask(phone, "host/take-backup")):
            raise HTTPException(409, refusal)
        shown = await self._run(job, dict(request.query_params))
        if isinstance(shown, Response):
            return shown
        token = guards.token_for(request.cookies[guards.COOKIE])
        return page(shown.template, view=shown.template, code=snapshot.code, token=token, **shown.values)

    async def change(self, request: Request) -> Response:
        _snapshot, phone = self._door.host(request)
        if (job := CHANGING.get(request.path_params["what"])) is None:
            raise HTTPException(404)
        message = await self._run(job, await fields_of(request))
        if job in ERASING:
            await self._line.ask(phone, "host/erased")
        return JSONResponse({"message": message})

    async def upload(self, request: Request) -> Response:
        def take(store: Store, fields: Fields) -> str:
            name = fields.get("name") or fields["file"].rpartition(".")[0] or fields["file"]
            said, notes = import_file(store, content, name, encoding=fields.get("encoding") or None)
            return "\n".join([*said, *notes])

        self._door.host(request)
        content = await request.body()
        return JSONResponse({"message": await self._run(take, dict(request.query_params))})

    def _run(self, job: Callable[[Store, Fields], Any], fields: Fields) -> Awaitable[Any]:
        def work() -> Any:
            try:
                if not self._line.data:
                    raise BadInput(_("This table keeps nothing on disk."))
                with Store(self._line.data) as store:
                    return job(store, fields)
            except BadInput as error:
                raise HTTPException(409, str(error)) from None
            except (LookupError, ValueError):
                raise HTTPException(404, _("That is not there any more.")) from None
            except OSError as error:
                raise HTTPException(507, error.strerror) from None

        # The cards are in the table's language, which a teacher's own phone need not speak.
        fields = fields | {"language": snapshot.language if (snapshot := self._line.snapshot) else ENGLISH}
        return run_in_threadpool(work)

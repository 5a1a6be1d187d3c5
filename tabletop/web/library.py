"""Routes the host's requests for decks, stories and backups. Each opens the store, as a command does."""

from collections.abc import Awaitable, Callable
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response

from tabletop.decks.intake import import_file
from tabletop.errors import BadInput
from tabletop.store import Store
from tabletop.text.languages import ENGLISH
from tabletop.text.messages import _
from tabletop.web import decks, guards, stories
from tabletop.web.guards import Door
from tabletop.web.line import Line
from tabletop.web.live import fields_of
from tabletop.web.pages import Fields, Listing, page

READING: dict[str, Callable[[Store, Fields], Listing | Response]] = {
    "decks": decks.decks,
    "deck": decks.deck,
    "deck-file": decks.deck_file,
    "stories": stories.stories,
    "sound": stories.sound,
    "storybook": stories.storybook,
    "backup": stories.backup,
}
CHANGING: dict[str, Callable[[Store, Fields], str]] = {
    "add-card": decks.add_card,
    "copy-deck": decks.copy_deck,
    "retitle": decks.retitle,
    "remove-card": decks.remove_card,
    "remove-deck": decks.remove_deck,
    "mend": stories.mend,
    "delete-story": stories.delete_story,
    "forget-name": stories.forget_name,
}
ERASING = (stories.delete_story, stories.forget_name)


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
        if job is stories.backup and (refusal := await self._line.ask(phone, "host/take-backup")):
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

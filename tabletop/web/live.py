"""The live pages: a phone's, the room's and the host's. Each is sent whole whenever it changes."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import suppress
from functools import lru_cache

import msgspec
import segno
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response, StreamingResponse

from tabletop.phones.wire import Snapshot
from tabletop.text.messages import _
from tabletop.web import guards
from tabletop.web.guards import Door
from tabletop.web.line import Line
from tabletop.web.pages import page, render

PING = 10.0  # seconds; a page that misses two opens its stream again
STILL_HERE = 300.0
MOST_STREAMS, STREAMS_A_PHONE = 250, 3
MOST_FIELDS = 12


def fragment(view: str, snapshot: Snapshot, phone: str) -> str:
    """This is where a phone gets its own parts of the snapshot, and no others."""
    own, common = snapshot.phones.get(phone), {"code": snapshot.code, "game": snapshot.public}
    if view == "room":
        return render("room", **common, url=snapshot.url, qr=qr_code(snapshot.url))
    if view == "host":
        hosting = snapshot.hosting if phone in snapshot.hosts else None
        may_back_up = hosting and hosting.backup_for == phone
        return render("host", **common, own=own, hosting=hosting, may_back_up=may_back_up)
    return render("phone", **common, own=own, seat=snapshot.seats.get(own.seat or 0) if own else None)


@lru_cache(maxsize=2)
def qr_code(url: str) -> str:
    return segno.make_qr(url, error="m").svg_data_uri(border=4, light="white", omitsize=True)


async def fields_of(request: Request) -> dict[str, str]:
    try:
        fields = msgspec.json.decode(await request.body(), type=dict[str, str])
    except (msgspec.DecodeError, UnicodeError):
        raise HTTPException(400, _("That is not on offer now.")) from None
    if len(fields) > MOST_FIELDS:
        raise HTTPException(400, _("That is not on offer now."))
    return fields


class LivePages:
    def __init__(self, line: Line, door: Door) -> None:
        self._line, self._door = line, door
        self._streams: list[tuple[str, object]] = []  # each with its phone, the oldest first

    async def page(self, request: Request) -> Response:
        snapshot, view = self._door.admit(request), request.path_params.get("view", "phone")
        if request.url.path != (path := f"/{snapshot.code}/{view * (view != 'phone')}"):
            return RedirectResponse(path, 302)
        cookie = guards.cookie_of(request) or guards.new_cookie()
        inside = fragment(view, snapshot, guards.phone_of(request))
        response = page("live", view=view, code=snapshot.code, token=guards.token_for(cookie), inside=inside)
        guards.keep_cookie(response, cookie, snapshot.code)
        return response

    async def act(self, request: Request) -> Response:
        _snapshot, phone = self._door.identify(request)
        refusal = await self._line.ask(phone, request.path_params["does"], await fields_of(request))
        return JSONResponse({"message": refusal}, 409 if refusal else 200)

    async def stream(self, request: Request) -> Response:
        snapshot, phone = self._door.identify(request)
        if len(self._streams) >= MOST_STREAMS and phone not in dict(self._streams):
            raise HTTPException(503, _("The room is full. Vote at the table instead."))
        events = self._events(request.path_params["view"], snapshot.code, phone)
        return StreamingResponse(events, media_type="text/event-stream")

    async def _events(self, view: str, code: str, phone: str) -> AsyncIterator[bytes]:
        own = [each for each in self._streams if each[0] == phone]
        self._streams = [
            *(each for each in self._streams if each not in own[: 1 - STREAMS_A_PHONE]),
            this := (phone, object()),
        ]
        sent, greeted, spoke = "", -STILL_HERE, time.monotonic()
        try:
            while this in self._streams and (snapshot := self._line.snapshot) and snapshot.code == code:
                changed, now = self._line.next_change(), time.monotonic()
                if view == "phone" and now > greeted + STILL_HERE:
                    greeted = now
                    if refusal := await self._line.ask(phone, "hello"):
                        yield _event("refused", refusal)
                        return
                    continue
                if (html := fragment(view, snapshot, phone)) != sent or now > spoke + PING:
                    yield _event("page", html) if html != sent else _event("ping", "")
                    sent, spoke = html, now
                with suppress(TimeoutError):
                    async with asyncio.timeout(max(0.1, spoke + PING - now)):
                        await changed.wait()
        finally:
            self._streams = [each for each in self._streams if each is not this]


def _event(name: str, text: str) -> bytes:
    """As JSON, so that no line break in it can end the event."""
    return b"event: %s\ndata: %s\n\n" % (name.encode(), msgspec.json.encode(str(text)))

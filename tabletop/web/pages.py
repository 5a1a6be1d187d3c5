"""Pages from templates, and downloads. Everything that people typed is escaped."""

from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import quote

import jinja2
from msgspec import Struct
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from engine import STORY_KINDS
from tabletop.paper.art import elevator
from tabletop.paper.emblems import EMBLEMS
from tabletop.store.names import shown_name
from tabletop.storybook.page import templates_in
from tabletop.text.languages import accepted, language, speaking
from tabletop.text.messages import ngettext
from tabletop.web.guards import POLICY

Fields = dict[str, str]


class Listing(Struct):
    """A page to render."""

    template: str
    values: dict[str, Any]


@cache
def templates() -> jinja2.Environment:
    environment = templates_in(Path(__file__).parent / "templates")
    environment.globals.update(
        ngettext=ngettext,
        language=language,
        shown_name=shown_name,
        kinds=STORY_KINDS,
        pictures={"elevator": elevator(), **EMBLEMS},
        type_of=lambda value: type(value).__name__,
    )
    return environment


def render(name: str, /, **values: Any) -> str:
    return templates().get_template(f"{name}.html").render(values)


def page(name: str, status: int = 200, /, **values: Any) -> HTMLResponse:
    return HTMLResponse(render(name, **values), status, {"Content-Security-Policy": POLICY})


def download(content: bytes, name: str, kind: str) -> Response:
    return Response(content, media_type=kind, headers=saved_as(name))


def saved_as(name: str) -> dict[str, str]:
    return {"Content-Disposition": f"attachment; filename*=UTF-8''{quote(name, safe='')}"}


class InItsLanguage:
    """A phone follows its browser. The room's view is everybody's, and so follows the table."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        wanted = accepted(Headers(scope=scope).get("accept-language", ""))
        with speaking(None if scope["path"].endswith("/room") else wanted):
            await self._app(scope, receive, send)

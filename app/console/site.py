"""The console's addresses, put together behind its guard."""

import mimetypes
from pathlib import Path
from typing import Any

from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.responses import FileResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp

from app.console import now, room, show, visitors
from app.console.exhibit_link import ExhibitLink
from app.console.guard import Guard, Sessions, refusal
from app.errors import UserError
from app.live.thumbnails import PICTURES
from app.staff.console_options import ConsoleOptions

_PAGES = Path(__file__).parent / "pages"
_MOST_BYTES = 1 << 20


def site(options: ConsoleOptions, link: ExhibitLink) -> ASGIApp:
    mimetypes.add_type("text/javascript", ".js")  # which Windows's registry often has wrong
    mimetypes.add_type("image/webp", ".webp")
    sessions = Sessions(options)
    routes = [
        Route("/", lambda _: FileResponse(_PAGES / "index.html")),
        Route("/sign-in", lambda _: FileResponse(_PAGES / "sign-in.html")),
        Route("/api/sign-in", sessions.sign_in, methods=["POST"]),
        Route("/api/sign-out", sessions.sign_out, methods=["POST"]),
        *now.routes(link),
        *show.routes(link),
        *visitors.routes(link),
        *room.routes(link),
        Mount("/pages", StaticFiles(directory=_PAGES)),
        Mount("/pictures", StaticFiles(directory=PICTURES)),
    ]
    handlers: dict[Any, Any] = {
        HTTPException: lambda _, error: refusal(error),
        UserError: lambda _, error: refusal(HTTPException(400, str(error))),
        ClientDisconnect: lambda *_: Response(status_code=400),
    }
    return Guard(Starlette(routes=routes, exception_handlers=handlers, max_body_size=_MOST_BYTES), options, sessions)

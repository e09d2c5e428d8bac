"""The addresses of the pages Now and Controls."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from pydantic import Field, StrictBool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from app.config.schema import Model
from app.console.exhibit_link import ExhibitLink
from app.console.fault_report import fault_report
from app.console.plain_words import problems_in, state_in
from app.console.requests import body_of
from app.errors import UserError, unknown_name_message
from app.live.thumbnails import PICTURES
from app.staff.passwords import hash_path

_SHOW_SECONDS = 1
log = logging.getLogger(__name__)


class _Level(Model):
    value: float = Field(ge=0, le=1, strict=True)


class _Switch(Model):
    value: StrictBool


class _Until(Model):
    until: str | None = Field(pattern=r"^([01][0-9]|2[0-3]):[0-5][0-9]$")


class _Place(Model):
    place: int = Field(ge=0, le=10_000)


class _Exhibit(Model):
    name: str
    on: StrictBool


class _Control(Model):
    id: str = Field(max_length=200)
    value: float = Field(default=1, ge=0, le=1)


def picture_url(picture: Path | None) -> str | None:
    return f"/pictures/{picture.relative_to(PICTURES).as_posix()}" if picture else None


def routes(link: ExhibitLink) -> list[Route]:
    async def present_show() -> dict[str, Any]:
        """While nothing draws, it is the one that last played."""
        with suppress(HTTPException):
            await link.ask("show", _SHOW_SECONDS)
        return link.latest("show") or {"exhibits": [], "hours": None, "name": ""}

    async def status(request: Request) -> Response:
        return JSONResponse(link.status)

    async def picture(request: Request) -> Response:
        return Response(await link.ask("picture"), media_type="image/jpeg")

    async def now(request: Request) -> Response:
        show = await present_show()
        status, staff, moment = link.status, link.staff.state, datetime.now()
        is_closed = status.get("state") == "closed"
        exhibits = [
            each
            | {
                "picture": picture_url(each["picture"]),
                "on": each["name"] not in staff.off,
                "showing": each["place"] is not None and each["place"] == status.get("place") and not is_closed,
            }
            for each in show["exhibits"]
        ]
        return JSONResponse(
            {
                "name": show["name"],
                "state": state_in(status, show["hours"], moment),
                "problems": problems_in(status, {each["name"]: each["title"] for each in exhibits}, moment),
                "exhibits": exhibits,
                "volume": staff.volume,
                "asleep": status.get("staff", {}).get("asleep", False),
                "open_until": f"{staff.open_until:%H:%M}" if staff.is_held_open(moment) else None,
                "clock": f"{moment:%H:%M}",
                "is_exhibit": link.run.is_exhibit,
                "has_password": hash_path("password").exists(),
            }
        )

    async def volume(request: Request) -> Response:
        link.change(volume=(await body_of(request, _Level)).value)
        return await status(request)

    async def sleep(request: Request) -> Response:
        if (await body_of(request, _Switch)).value:
            link.change(asleep_since=datetime.now(), open_until=None)
        else:
            link.change(asleep_since=None)
        return JSONResponse({})

    async def stay_open(request: Request) -> Response:
        """Until the exhibit's own clock next shows that time."""
        if until := (await body_of(request, _Until)).until:
            moment = datetime.now()
            end = datetime.combine(moment.date(), datetime.strptime(until, "%H:%M").time())
            link.change(open_until=end + timedelta(end <= moment), asleep_since=None)
            log.info("Staff keep it open until %s.", until)
        else:
            link.change(open_until=None)
        return JSONResponse({})

    async def skip(request: Request) -> Response:
        await body_of(request, Model)
        link.send("cue", ("next", 1))
        log.info("Staff have skipped an exhibit.")
        return JSONResponse({})

    async def choose(request: Request) -> Response:
        link.send("cue", ("program", (await body_of(request, _Place)).place))
        return JSONResponse({})

    async def switch(request: Request) -> Response:
        wanted = await body_of(request, _Exhibit)
        names = {each["name"] for each in (await present_show())["exhibits"]}
        if wanted.name not in names:
            raise UserError(unknown_name_message("exhibit", wanted.name, sorted(names)))
        off = set(link.staff.state.off) - {wanted.name} | (set() if wanted.on else {wanted.name})
        if names <= off:
            raise UserError("One exhibit must stay on. To darken the screen, put it to sleep.")
        link.change(off=sorted(off))
        log.info("Staff have switched %s %s.", wanted.name, "on" if wanted.on else "off")
        return JSONResponse({})

    async def restart(request: Request) -> Response:
        await body_of(request, Model)
        if not link.run.is_exhibit:
            raise UserError("Only a run with --exhibit can be restarted.")
        link.ask_supervisor("restart")
        return JSONResponse({})

    def report(request: Request) -> Response:
        name = f"pegpond-report-{datetime.now():%Y%m%d-%H%M}.zip"
        disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
        return Response(fault_report(link.run, link.status), media_type="application/zip", headers=disposition)

    async def controls(request: Request) -> Response:
        return JSONResponse(await link.ask("controls"))

    async def control(request: Request) -> Response:
        """The process that draws acts only on one that it offers at that moment."""
        moved = await body_of(request, _Control)
        link.send("control", (moved.id, moved.value))
        return JSONResponse({})

    reading = {"status": status, "now": now, "report.zip": report, "controls": controls}
    changing = {"volume": volume, "sleep": sleep, "stay-open": stay_open, "skip": skip, "choose": choose}
    changing |= {"switch": switch, "restart": restart, "control": control}
    return [
        Route("/picture.jpg", picture),
        *(Route(f"/api/{name}", answer) for name, answer in reading.items()),
        *(Route(f"/api/{name}", answer, methods=["POST"]) for name, answer in changing.items()),
    ]

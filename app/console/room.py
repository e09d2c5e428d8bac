"""The addresses of the page Room. It reads the corners and the camera's outlines from the status."""

from pydantic import Field, StrictBool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from app.config.projector_settings import MOST_PROJECTORS, Corners
from app.config.schema import Model
from app.console.exhibit_link import ExhibitLink
from app.console.requests import body_of
from app.errors import UserError


class _Grid(Model):
    shown: StrictBool


class _Corners(Model):
    projector: int | None = Field(default=None, ge=0, lt=MOST_PROJECTORS)
    """Its place in the settings. With none, they are the whole picture's."""
    corners: Corners


def routes(link: ExhibitLink) -> list[Route]:
    async def grid(request: Request) -> Response:
        link.send("grid", (await body_of(request, _Grid)).shown)
        return JSONResponse({})

    async def corners(request: Request) -> Response:
        """The process that draws moves them at once, and saves them once they rest."""
        moved = await body_of(request, _Corners)
        link.send("corners", (moved.projector, moved.corners))
        return JSONResponse({})

    async def calibrate(request: Request) -> Response:
        await body_of(request, Model)
        if not (link.run.is_exhibit and "camera" in link.status):
            raise UserError("Only a run with --exhibit and --camera can be calibrated from here.")
        link.ask_supervisor("calibrate")
        return JSONResponse({})

    return [Route(f"/api/{each.__name__}", each, methods=["POST"]) for each in (grid, corners, calibrate)]

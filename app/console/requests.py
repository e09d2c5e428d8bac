"""Reading a request's body."""

import json
from typing import TypeVar

from starlette.exceptions import HTTPException
from starlette.requests import Request

from app.config.schema import Model

M = TypeVar("M", bound=Model)


async def body_of(request: Request, model: type[M]) -> M:
    """A form on another site cannot send this type of content."""
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "Send JSON, with Content-Type: application/json.")
    try:
        data = json.loads(await request.body())
        json.dumps(data, ensure_ascii=False).encode()  # half of a surrogate pair could be neither stored nor sent back
    except (ValueError, RecursionError):
        raise HTTPException(400, "This is not JSON.") from None
    return model.parse(data, request.url.path)

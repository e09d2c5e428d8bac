"""What every request must pass: the right `Host`, no other site's `Origin`, and the password if there is one."""

import asyncio
import base64
import hmac
import ipaddress
import logging
import math
import re
import secrets
import socket
import time
from contextlib import suppress

from starlette.concurrency import run_in_threadpool
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.config.schema import Model
from app.console.requests import body_of
from app.errors import UserError
from app.staff.console_options import ConsoleOptions, is_loopback
from app.staff.passwords import PasswordHash, Throttle, stored_hash

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9_.-]+))(?::[0-9]{1,5})?")
_SESSION_SECONDS = 30 * 24 * 3600
_AFTER_A_WRONG_TRY_SECONDS = 0.5
_BEFORE_SIGNING_IN = (
    "/sign-in",
    "/api/sign-in",
    "/pages/sign-in.js",
    "/pages/common.js",
    "/pages/console.css",
    "/pages/icon.svg",
)
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; "
    "base-uri 'none'; form-action 'self'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Referrer-Policy": "same-origin",
}
log = logging.getLogger(__name__)


class _SignIn(Model):
    password: str


def refusal(error: HTTPException) -> Response:
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


class Sessions:
    """Who has given the password: a browser by its cookie, or a monitoring system by HTTP Basic authentication.

    A cookie is signed with the password's hash, so it outlasts a reboot, and a new password signs everyone out.
    """

    def __init__(self, options: ConsoleOptions) -> None:
        self._options = options
        self._cookie = f"pegpond-{options.endpoint.port}"  # cookies do not tell ports apart
        self._throttle = Throttle()
        self._trying = asyncio.Lock()
        self._key = secrets.token_bytes(32)
        self._last_right = b""

    def password(self) -> PasswordHash | None:
        """It is read for each request, so that a change holds at once. Without one, a network gets nothing."""
        try:
            stored = stored_hash("password")
        except UserError:
            raise HTTPException(503, "The password cannot be read. On the exhibit, run: pegpond password") from None
        if not (stored or is_loopback(self._options.endpoint.host)):
            raise HTTPException(503, "No password is set. On the exhibit, run: pegpond password")
        return stored

    async def admits(self, request: Request) -> bool:
        stored = self.password()
        if not stored:
            return True
        ends, _, signature = request.cookies.get(self._cookie, "").partition(".")
        if hmac.compare_digest(signature.encode(), _signed(stored, ends).encode()) and int(ends) > time.time():
            return True
        scheme, _, given = request.headers.get("authorization", "").partition(" ")
        with suppress(ValueError):
            if scheme.lower() == "basic":
                return await self._is_right(request, stored, base64.b64decode(given).decode().partition(":")[2])
        return False

    async def sign_in(self, request: Request) -> Response:
        typed, stored = (await body_of(request, _SignIn)).password, self.password()
        response = JSONResponse({})
        if stored:
            if not await self._is_right(request, stored, typed):
                raise HTTPException(401, "That is not the password.")
            ends = str(int(time.time()) + _SESSION_SECONDS)
            value, secure = f"{ends}.{_signed(stored, ends)}", bool(self._options.certificate)
            response.set_cookie(self._cookie, value, _SESSION_SECONDS, secure=secure, httponly=True, samesite="strict")
        return response

    async def sign_out(self, request: Request) -> Response:
        response = JSONResponse({})
        response.delete_cookie(self._cookie)
        return response

    async def _is_right(self, request: Request, stored: PasswordHash, typed: str) -> bool:
        """One is hashed at a time, so that trying from many addresses is slow too."""
        who = request.client.host if request.client else ""
        mark = hmac.digest(self._key, (stored.scrypt + typed).encode(errors="replace"), "sha256")
        self._refuse_while_waiting(who)
        if hmac.compare_digest(mark, self._last_right):
            self._throttle.note(True, who)
            return True
        async with self._trying:
            self._refuse_while_waiting(who)
            is_right = await run_in_threadpool(stored.matches, typed)
            self._throttle.note(is_right, who)
            if is_right:
                self._last_right = mark
            else:
                log.warning("A wrong password came from %s.", who)
                await asyncio.sleep(_AFTER_A_WRONG_TRY_SECONDS)
        return is_right

    def _refuse_while_waiting(self, who: str) -> None:
        if seconds := math.ceil(self._throttle.seconds_left(who)):
            words = f"There have been too many wrong tries. Wait {seconds} s, and try again."
            raise HTTPException(429, words, {"Retry-After": str(seconds)})


def _signed(stored: PasswordHash, text: str) -> str:
    return hmac.new(stored.scrypt.encode(), text.encode(), "sha256").hexdigest()


class Guard:
    """The middleware in front of every page."""

    def __init__(self, app: ASGIApp, options: ConsoleOptions, sessions: Sessions) -> None:
        self._app = app
        self._sessions = sessions
        self._is_local = is_loopback(options.endpoint.host)
        own = socket.gethostname().lower()
        self._names = {options.endpoint.host.lower(), own, f"{own}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-cache" if "etag" in headers else "no-store")
            await send(message)

        try:
            app = await self._in_place_of_the_page(Request(scope)) or self._app
        except HTTPException as error:
            app = refusal(error)
        await app(scope, receive, send_with_headers)

    async def _in_place_of_the_page(self, request: Request) -> ASGIApp | None:
        headers, path = request.headers, request.scope["path"]
        host = headers.get("host", "").lower()
        if not self._is_own(host):
            raise HTTPException(403, "Open the console by the exhibit's own name or address.")
        own = f"{request.scope['scheme']}://{host}"
        is_elsewhere = headers.get("sec-fetch-site") in ("cross-site", "same-site") and path not in ("/", "/sign-in")
        if is_elsewhere or headers.get("origin", own).lower() != own:
            raise HTTPException(403, "Another site may not use the console.")
        if path in _BEFORE_SIGNING_IN or await self._sessions.admits(request):
            return None
        if path == "/":
            return RedirectResponse("/sign-in")
        # A challenge would make the browser put its own dialog over the page.
        is_a_page = "referer" in headers
        raise HTTPException(401, "Sign in first.", None if is_a_page else {"WWW-Authenticate": 'Basic realm="Pegpond"'})

    def _is_own(self, host: str) -> bool:
        """Another site can point its own name at this machine, but it cannot have an address for its name."""
        found = _HOST.fullmatch(host)
        name = (found[1] or found[2]) if found else ""
        if is_loopback(name) or self._is_local:
            return is_loopback(name)
        with suppress(ValueError):
            return bool(ipaddress.ip_address(name))
        return name in self._names

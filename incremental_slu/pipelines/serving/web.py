"""The server's HTTP side: the page, the health check and WebSocket authorisation."""

import json
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from urllib.parse import parse_qsl

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from incremental_slu.pipelines.serving.access import WebAccess
from incremental_slu.pipelines.serving.workers import Workers

STREAM_PATH = "/stream"
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript"}
_PAGE = {f"/{file.name}": file for file in Path(__file__).with_name("page").iterdir()}
_PAGE["/"] = _PAGE["/index.html"]
_POLICY = "default-src 'self'; img-src data:; base-uri 'none'; frame-ancestors 'none'"


def query(request: Request) -> dict[str, str]:
    return dict(parse_qsl(request.path.partition("?")[2]))


@dataclass(frozen=True)
class Web:
    """The handler of HTTP requests."""

    workers: Workers
    access: WebAccess
    domain: str  # its name

    def respond(self, connection: ServerConnection, request: Request) -> Response | None:
        """Returns the HTTP response, or None to let the request upgrade to a WebSocket."""
        path = request.path.partition("?")[0]
        if path == STREAM_PATH:
            refusal = self._refusal(request, _header(request, "Origin"))
            return connection.respond(*refusal) if refusal else None
        if path == "/domain":  # a page that asks its own server does not name its origin
            if refusal := self._refusal(request, f"http://{_header(request, 'Host')}"):
                return connection.respond(*refusal)
            about = json.dumps({"name": self.domain, "examples": self.workers.examples})
            return _typed(connection.respond(HTTPStatus.OK, about), "application/json")
        if path == "/health":
            health = {**self.workers.health(), "token_required": bool(self.access.token)}
            status = HTTPStatus.OK if health["workers"] else HTTPStatus.SERVICE_UNAVAILABLE
            return _typed(connection.respond(status, json.dumps(health)), "application/json")
        if (file := _PAGE.get(path)) and "Upgrade" not in request.headers:
            response = connection.respond(HTTPStatus.OK, file.read_text("utf-8"))
            return _typed(response, _TYPES[file.suffix])
        return connection.respond(HTTPStatus.NOT_FOUND, f"The WebSocket is at {STREAM_PATH}\n")

    def _refusal(self, request: Request, origin: str) -> tuple[HTTPStatus, str] | None:
        if origin and not self.access.accepts_page(origin, _header(request, "Host")):
            return HTTPStatus.FORBIDDEN, "Pages of other sites need --allow-origin\n"
        # A page cannot set a WebSocket's headers.
        token = query(request).get("token") or _header(request, "Authorization").partition(" ")[2]
        if not self.access.accepts_token(token):
            return HTTPStatus.UNAUTHORIZED, "The token is missing or wrong\n"
        return None


def _header(request: Request, name: str) -> str:
    return ", ".join(request.headers.get_all(name))


def _typed(response: Response, content_type: str) -> Response:
    del response.headers["Content-Type"]
    response.headers["Content-Type"] = f"{content_type}; charset=utf-8"
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers["Cache-Control"] = "no-cache"
    return response

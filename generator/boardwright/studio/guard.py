"""What every request must pass. Any web page that the user visits can send requests to a loopback port."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from boardwright.studio.limits import MAX_REQUEST

NAMES = ("127.0.0.1", "localhost")
HTTP_PORT = 80


class Guard:
    """ASGI middleware, for pages and websockets alike."""

    def __init__(self, app: ASGIApp, port: int) -> None:
        self.app = app
        self._hosts = {f"{name}:{port}" for name in NAMES} | (set(NAMES) if port == HTTP_PORT else set())

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self.app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        refusal = self._stranger(headers) or _oversized(headers)
        if refusal is None:
            await self.app(scope, receive, _with_policy(send, headers["host"]))
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close"})
        else:
            await refusal(scope, receive, send)

    def _stranger(self, headers: Headers) -> PlainTextResponse | None:
        host = headers.get("host", "").lower()
        own = host in self._hosts and all(origin == f"http://{host}" for origin in headers.getlist("origin"))
        # Another site's pictures and scripts are fetched with no Origin. A link from it may still open the page.
        embedded = headers.get("sec-fetch-site") in ("cross-site", "same-site") and (
            headers.get("sec-fetch-dest") != "document"
        )
        if own and not embedded:
            return None
        return PlainTextResponse("The studio answers its own page alone. Open the address that it printed.", 403)


def _oversized(headers: Headers) -> PlainTextResponse | None:
    # The server reads no more than the length that is stated, so a body must state one.
    if "transfer-encoding" in headers:
        return PlainTextResponse("An upload must state its length.", 411)
    if int(headers.get("content-length", 0)) > MAX_REQUEST:
        return PlainTextResponse("The upload is too large.", 413)
    return None


def _with_policy(send: Send, host: str) -> Send:
    # Vue compiles its templates in the page, which takes inline scripts and eval.
    policy = (
        "default-src 'self' data: blob:; script-src 'self' 'unsafe-inline' 'unsafe-eval'; "
        f"style-src 'self' 'unsafe-inline'; connect-src 'self' ws://{host}; "
        "object-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    )

    async def sending(message: Message) -> None:
        if message["type"] == "http.response.start":
            MutableHeaders(scope=message).update(
                {"Content-Security-Policy": policy, "X-Content-Type-Options": "nosniff"}
            )
        await send(message)

    return sending

"""Which browser is asking, and whether it has the key.

One secret answers both. A browser that has opened the launcher's address holds the key as its secret;
any other gets a random one, which names its preferences and opens nothing else.

It is no cookie, because browsers send a cookie to every port of a host. `access.js` keeps it in the
browser's storage, which belongs to one port, and adds it to the page's own connection.
"""

import hashlib
import secrets
from pathlib import Path

import streamlit as st
from jinja2.utils import htmlsafe_json_dumps
from starlette.datastructures import MutableHeaders
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import HTTPConnection, Request
from starlette.responses import HTMLResponse, PlainTextResponse, Response
from starlette.types import Receive, Scope, Send

from lrcore.store.server import PROOF_PATH, new_secret, proof, server_key

NAME = "logitlab"
_OF_THE_FILE = ("content-length", "etag", "last-modified")  # headers that the script makes untrue
_SCRIPT = Path(__file__).with_name("access.js").read_text(encoding="utf-8")


def has_key() -> bool:
    return _is_key(_secret())


def browser_id() -> str:
    """The same for every browser that has the key, so that they show the same work."""
    return "owner" if has_key() else hashlib.sha256(_secret().encode()).hexdigest()[:32]


class Identity(BaseHTTPMiddleware):
    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "websocket":
            # A page can read its connection's headers, but not its address.
            secret = HTTPConnection(scope).query_params.get(NAME, "")
            MutableHeaders(scope=scope)[NAME] = secret if secret.isascii() else ""
        await super().__call__(scope, receive, send)

    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        if request.url.path == PROOF_PATH:
            challenge = request.query_params.get("challenge", "")
            return PlainTextResponse(proof(st.get_option("server.port"), challenge))
        # Downloads and other files have a suffix.
        if "." in request.url.path or "text/html" not in request.headers.get("accept", ""):
            return await call_next(request)
        # The script can be added only to a page that comes whole and uncompressed.
        headers = MutableHeaders(scope=request.scope)
        for name in ("accept-encoding", "if-none-match", "if-modified-since"):
            del headers[name]
        response = await call_next(request)
        if response.status_code != 200 or "text/html" not in response.headers.get("content-type", ""):
            return response
        page = b"".join([chunk async for chunk in response.body_iterator])  # type: ignore[attr-defined]
        kept = {name: value for name, value in response.headers.items() if name not in _OF_THE_FILE}
        return _with_script(page, kept | {"cache-control": "no-store"}, request)


def _with_script(page: bytes, headers: dict[str, str], request: Request) -> Response:
    key = request.query_params.get("key", "")
    # Version 0.2.0 kept the secret in a cookie. Its browser keeps its work, and loses the cookie.
    given = {"key": key if _is_key(key) else "", "fallback": request.cookies.get(NAME) or new_secret()}
    script = f'<head><script type="module">{_SCRIPT}identify({htmlsafe_json_dumps(given)})</script>'
    response = HTMLResponse(page.replace(b"<head>", script.encode(), 1), headers=headers)
    if NAME in request.cookies:
        response.delete_cookie(NAME)
    return response


def _secret() -> str:
    return str(st.context.headers.get(NAME) or st.session_state.setdefault(NAME, new_secret()))


def _is_key(text: str) -> bool:
    return secrets.compare_digest(text.encode(errors="replace"), server_key().encode())

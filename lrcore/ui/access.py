"""Which browser is asking, and whether it has the key.

One cookie answers both. A browser that has opened the launcher's address holds the key in it;
any other gets a random value, which names its preferences and opens nothing else.
"""

import hashlib
import secrets

import streamlit as st
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response

from lrcore.store.server import PROOF_PATH, new_secret, proof, server_key

COOKIE = "logitlab"
_LIFETIME = 400 * 86_400  # the longest that browsers allow


def has_key() -> bool:
    return _is_key(_cookie())


def browser_id() -> str:
    """The same for every browser that has the key, so that they show the same work."""
    return "owner" if has_key() else hashlib.sha256(_cookie().encode()).hexdigest()[:32]


class Cookies(BaseHTTPMiddleware):
    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        if request.url.path == PROOF_PATH:
            challenge = request.query_params.get("challenge", "")
            return PlainTextResponse(proof(st.get_option("server.port"), challenge))
        cookie = request.cookies.get(COOKIE) or new_secret()
        response: Response
        if _is_key(request.query_params.get("key", "")):
            # The key leaves the address bar at once: the screen may be on a projector.
            cookie, response = server_key(), RedirectResponse(request.url.remove_query_params("key"))
        else:
            response = await call_next(request)
        # A request made by another site comes without our cookie, and must not replace it.
        if request.headers.get("sec-fetch-dest", "document") == "document" and request.method == "GET":
            response.set_cookie(COOKIE, cookie, max_age=_LIFETIME, httponly=True)
        return response


def _cookie() -> str:
    return str(st.context.cookies.get(COOKIE) or st.session_state.setdefault(COOKIE, new_secret()))


def _is_key(text: str) -> bool:
    return secrets.compare_digest(text.encode(errors="replace"), server_key().encode())

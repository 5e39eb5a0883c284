"""The key that a browser needs in order to see the list of projects, and where the dashboard is running."""

import hmac
import secrets
from contextlib import closing, suppress
from functools import cache
from http.client import HTTPConnection, HTTPException

from lrcore.messages import InputError
from lrcore.store.sqlite import Store, private_folder, writing_to

LOOPBACK = "127.0.0.1"
PROOF_PATH = "/logitlab/proof"
_LENGTH = 32


def new_secret() -> str:
    return secrets.token_hex(_LENGTH // 2)


@cache
def server_key() -> str:
    """Made once and kept, so that a browser's copy outlasts a restart."""
    try:
        path = private_folder("server") / "key"
        with Store(path.with_name("lock"), path.name).locked(), writing_to(path.parent):
            if not (path.exists() and len(content := path.read_bytes()) == _LENGTH and content.isalnum()):
                path.write_text(new_secret(), encoding="ascii")
            return path.read_text(encoding="ascii")
    except InputError:
        # The lessons work on a computer where nothing can be stored.
        return new_secret()


def address(port: int) -> str:
    return f"http://{LOOPBACK}:{port}/?key={server_key()}"


def proof(port: int, challenge: str) -> str:
    """Shows that the server at `port` has the key, without giving the key away."""
    return hmac.new(
        server_key().encode(), f"{port} {challenge}".encode(errors="replace"), "sha256"
    ).hexdigest()


def note_port(port: int) -> None:
    with suppress(InputError, OSError):
        (private_folder("server") / "port").write_text(str(port), encoding="ascii")


def running_port() -> int | None:
    """The port of the dashboard that was started last, if it still answers there."""
    with suppress(InputError, OSError, ValueError, OverflowError, HTTPException):
        port, challenge = int((private_folder("server") / "port").read_bytes()), new_secret()
        with closing(HTTPConnection(LOOPBACK, port, timeout=5)) as connection:
            connection.request("GET", f"{PROOF_PATH}?challenge={challenge}")
            if connection.getresponse().read(100) == proof(port, challenge).encode():
                return port
    return None

"""The key that a browser needs in order to see the list of projects."""

import secrets

from lrcore.project.store import Store, private_folder, writing_to

_LENGTH = 32


def new_secret() -> str:
    return secrets.token_hex(_LENGTH // 2)


def owner_key() -> str:
    """Made once and kept, so that a browser's copy outlasts a restart."""
    folder = private_folder("server")
    path = folder / "key"
    with Store(folder / "lock", "key").locked(), writing_to(folder):
        if not (path.exists() and len(content := path.read_bytes()) == _LENGTH and content.isalnum()):
            path.write_text(new_secret(), encoding="ascii")
        return path.read_text(encoding="ascii")

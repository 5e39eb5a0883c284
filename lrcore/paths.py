"""Where the dashboard's own files, the user's cache and the user's stored work are."""

import os
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries app.py, pages/, data/ and docs/ inside the package; a checkout has them beside it.
ROOT = _PACKAGE / "dashboard" if (_PACKAGE / "dashboard").is_dir() else _PACKAGE.parent
DATA = ROOT / "data"
DOCS = ROOT / "docs"


def cache_folder() -> Path:
    return Path(os.environ.get("LOGITLAB_CACHE") or platformdirs.user_cache_dir("logitlab", appauthor=False))


def home_folder() -> Path:
    return Path(os.environ.get("LOGITLAB_HOME") or platformdirs.user_data_dir("logitlab", appauthor=False))

"""A Plotly figure drawn without a browser, for reports and other documents. Sizes are in CSS pixels."""

import io
import logging
import os
import threading
import warnings
from functools import cache
from typing import Any

import plotly.graph_objects as go

from lrcore.charts.theme import FONT_SIZE
from lrcore.paths import cache_folder

PAGE_WIDTH = 680  # the 180 mm between the margins of A4
PRINT_DPI = 300
# Each letter comes from the first of these that is installed and has it.
FONTS = (
    *("Arial", "Liberation Sans"),
    *("Microsoft YaHei", "SimHei", "SimSun"),  # Windows
    *("PingFang SC", "Hiragino Sans GB", "Heiti SC", "Arial Unicode MS"),  # macOS
    *("Noto Sans CJK SC", "Noto Sans CJK JP", "Source Han Sans SC", "WenQuanYi Micro Hei"),  # Linux
    *("WenQuanYi Zen Hei", "Droid Sans Fallback"),
    *("DejaVu Sans", "sans-serif"),  # comes with Matplotlib
)
_INK = "#1D2733"
_STYLE = {
    "font.family": FONTS,
    "font.size": FONT_SIZE,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "logitlab",  # the same figure gives the same bytes
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.labelcolor", "ytick.labelcolor"), _INK),
}
_LOCK = threading.Lock()  # Matplotlib's style is global.


def svg(figure: go.Figure, width: float = PAGE_WIDTH) -> str:
    """An <svg> element whose text is text."""
    unsigned = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    document = _saved(figure, width, format="svg", metadata=unsigned).decode()
    return document[document.index("<svg") :]


def png(figure: go.Figure, width: float = PAGE_WIDTH) -> bytes:
    # One of Matplotlib's points (1/72 inch) stands for one CSS pixel (1/96 inch).
    return _saved(figure, width, format="png", dpi=PRINT_DPI * 72 / 96, pil_kwargs={"dpi": (PRINT_DPI,) * 2})


def _saved(figure: go.Figure, width: float, **options: Any) -> bytes:
    with _LOCK, warnings.catch_warnings():
        _import_matplotlib()
        import matplotlib.style

        from lrcore.charts.to_matplotlib import to_matplotlib

        # Such as an emoji in a product's name. An SVG still holds it, and a PNG shows a box.
        warnings.filterwarnings("ignore", "Glyph .* missing from font")
        with matplotlib.style.context(["default", _STYLE]):
            to_matplotlib(figure, width).savefig(file := io.BytesIO(), **options)
        return file.getvalue()


@cache
def _import_matplotlib() -> None:
    """Its first import lists the system's fonts, and stores the list in MPLCONFIGDIR."""
    logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # No system has all of FONTS.
    is_ours = "MPLCONFIGDIR" not in os.environ
    os.environ.setdefault("MPLCONFIGDIR", str(cache_folder() / "matplotlib"))
    import matplotlib.font_manager  # noqa: F401

    if is_ours:
        del os.environ["MPLCONFIGDIR"]

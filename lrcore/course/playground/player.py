"""The player's HTML, style and script. The dashboard and the offline pages run the same ones."""

from pathlib import Path

import jinja2

from lrcore.charts import slides, theme, transport

WEB = Path(__file__).with_name("web")
PANELS = ("data", "loss", "landscape", "rule")
SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
# How the player shows a run. `panel` is the one that is enlarged.
VIEW = {"speed": 1.0, "surface": False, "log_steps": False, "test_points": False, "panel": ""}


def read(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


# A component is one module, so the files are joined.
_VIEWS = read("plot.js", "field.js", "data.js", "loss.js", "landscape.js", "rule.js", "svg.js", "slide.js")
PARTS = {
    "html": jinja2.Template(read("player.html")).render(transport=transport.HTML).strip(),
    "css": slides.STYLE + transport.STYLE + jinja2.Template(read("player.css")).render(theme=theme),
    "js": slides.SCRIPT + transport.SCRIPT + _VIEWS + read("player.js"),
}

"""The browser player's files. A page takes one script, so they are joined; each uses only those before it."""

from pathlib import Path

from lrcore.charts import slides, transport

WEB = Path(__file__).with_name("web")


def read(*names: str) -> str:
    return "\n".join((WEB / name).read_text(encoding="utf-8") for name in names)


HTML = read("player.html").replace("<!-- transport -->", transport.HTML)
STYLE = "\n".join([transport.STYLE, slides.STYLE, read("player.css")])
SCRIPT = "\n".join(
    [transport.SCRIPT, slides.SCRIPT, read("scenes.js", "picture.js", "controls.js", "pages.js", "player.js")]
)

"""The browser's code for saving pictures and animations, for any page to include. See `web/slides.js`."""

from pathlib import Path

from lrcore.i18n import Translator

WEB = Path(__file__).with_name("web")
SCRIPT = "\n".join((WEB / name).read_text(encoding="utf-8") for name in ("gif.js", "slides.js"))
STYLE = (WEB / "slides.css").read_text(encoding="utf-8")


def words(t: Translator) -> dict[str, str]:
    """What `Slides.buttons` says about each format."""
    return {kind: t(f"slides.{kind}") for kind in ("png", "svg", "gif")}

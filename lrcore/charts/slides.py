"""What `web/save.js` needs from Python."""

from lrcore.i18n import Translator


def words(t: Translator) -> dict[str, str]:
    """What `saveButtons` says about each format."""
    return {kind: t(f"slides.{kind}") for kind in ("png", "svg", "gif")}

"""The browser's controls for playing an animation, for any page to include. See `web/transport.js`."""

from pathlib import Path

from lrcore.i18n import Translator, catalogue

WEB = Path(__file__).with_name("web")
HTML, STYLE, SCRIPT = (
    (WEB / f"transport.{kind}").read_text(encoding="utf-8") for kind in ("html", "css", "js")
)


def words(t: Translator) -> dict[str, str]:
    """For `Transport.label`."""
    return {key: t(f"transport.{key}") for key in catalogue("transport")}

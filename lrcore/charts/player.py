"""What `web/player.js` needs from Python."""

from lrcore.charts import slides
from lrcore.i18n import Translator, catalogue


def button_words(t: Translator) -> dict[str, str]:
    """What the transport and the save buttons say."""
    return {key: t(f"transport.{key}") for key in catalogue("transport")} | slides.words(t)

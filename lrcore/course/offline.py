"""The player as one HTML file that needs no server. See `web/offline.js`."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import jinja2

from lrcore.charts import theme
from lrcore.charts.modules import link
from lrcore.i18n import Translator
from lrcore.paths import SNOWNLP_LICENCE

WEB = Path(__file__).with_name("web")


def offline_page(
    title: str, translators: Sequence[Translator], bundles: Mapping[str, str], run: object = None
) -> str:
    """With `bundles` it is the student pack, and with `run` it plays that run of the playground."""
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(WEB), autoescape=True)
    environment.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
    values = {"title": title, "translators": translators, "bundles": bundles, "run": run}
    return environment.get_template("offline.html").render(
        colour=theme.POSITIVE,
        licence=SNOWNLP_LICENCE.read_text(encoding="utf-8"),
        **values,
        **link(WEB / "offline.js"),
    )

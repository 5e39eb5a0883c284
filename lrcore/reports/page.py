"""The base of every report: one HTML file that opens offline and prints well.

A report is a template that extends `base.html` and fills its block `content`.
It is given `t`. Every value is escaped. `{{ figure | chart }}` draws a Plotly figure as wide as the page,
and `{{ figure | chart(0.5) }}` half as wide. A report holds no script.
"""

from datetime import date
from pathlib import Path

import jinja2
import plotly.graph_objects as go
from markupsafe import Markup

from lrcore.charts import static, theme
from lrcore.i18n import Translator

TEMPLATES = Path(__file__).parent / "templates"


def render(template: Path, t: Translator, title: str, subtitle: str = "", **values: object) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader([template.parent, TEMPLATES]),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(t=t, theme=theme)
    environment.filters.update(chart=_chart, percent="{:.1%}".format, thousands="{:,}".format)
    return environment.get_template(template.name).render(
        title=title, subtitle=subtitle, today=date.today(), **values
    )


def _chart(figure: go.Figure, part: float = 1) -> Markup:
    return Markup('<div class="chart">{}</div>').format(Markup(static.svg(figure, part * static.PAGE_WIDTH)))

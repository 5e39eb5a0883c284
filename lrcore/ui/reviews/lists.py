"""Tables of reviews. Streamlit's own grid cannot wrap Chinese, so these are HTML, with every cell escaped."""

from collections.abc import Mapping, Sequence

import jinja2
import streamlit as st

from lrcore.i18n import Translator
from lrcore.insights.complaints import Theme
from lrcore.text.folding import fold

MOST_LISTED = 200
_LEAD_IN = 30
_TEMPLATES = jinja2.Environment(autoescape=True)
_REVIEWS = _TEMPLATES.from_string(
    """<div class="reading" tabindex="0"><table>
<tr><th>{{ heading }}</th>{% for name in columns %}<th>{{ name }}</th>{% endfor %}</tr>
{% for before, found, after in texts %}{% set row = loop.index0 %}
<tr><td class="text">{{ before }}<mark>{{ found }}</mark>{{ after | truncate(400, true, "…") }}</td>
{% for cells in columns.values() %}<td>{{ cells[row] | truncate(30, true, "…") }}</td>{% endfor %}</tr>
{% endfor %}</table></div>"""
)
_THEMES = _TEMPLATES.from_string(
    """<div class="reading" tabindex="0"><table>
<tr><th></th><th>{{ t("summary.mentioned") }}</th><th>{{ t("summary.examples") }}</th></tr>
{% for each in themes %}<tr><td><b>{{ each.name | truncate(20, true, "…") }}</b></td>
<td><i style="width: {{ 3 * each.share / themes[0].share }}em"></i>{{ "{:.0%}".format(each.share) }}</td>
<td class="text">{{ each.examples | join(" / ") }}</td></tr>{% endfor %}
</table></div>"""
)


def review_list(
    texts: Sequence[str], columns: Mapping[str, Sequence[str]], total: int, t: Translator, marked: str = ""
) -> None:
    parts = [_around(text, marked) for text in texts]
    st.html(_REVIEWS.render(heading=t("load.review"), texts=parts, columns=columns))
    if total > len(texts):
        st.caption(t("load.first_of", shown=len(texts), total=total))


def theme_list(themes: Sequence[Theme], t: Translator) -> None:
    if themes:
        st.html(_THEMES.render(themes=themes, t=t))
    else:
        st.caption(t("score.no_themes"))


def _around(text: str, word: str) -> tuple[str, str, str]:
    start = max(fold(text).find(fold(word)), 0)
    before = text[:start] if start <= _LEAD_IN else "…" + text[start - _LEAD_IN : start]
    return before, text[start : start + len(word)], text[start + len(word) :]

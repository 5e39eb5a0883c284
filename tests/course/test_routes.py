import pytest

from lrcore.course.routes import ROUTES, route_book, stops
from lrcore.i18n import LANGUAGES, Translator


@pytest.mark.parametrize("lang", LANGUAGES)
@pytest.mark.parametrize("name", ROUTES)
def test_every_link_of_a_routes_table_is_a_stop(name, lang):
    t = Translator(lang)
    found = stops(name, t)
    assert len(set(found)) == t(f"course.route_{name}").count("](")
    assert {stop.partition(".")[0] for stop in found} <= set(route_book(t)["pages"])


def test_stops_keep_their_settings_and_the_long_route_has_roc_and_softmax():
    short, long = (set(stops(name, Translator("en"))) for name in ROUTES)
    assert {"probability.sigmoid", "playground.squared?surface=1", "explore"} <= short
    assert {"decisions.roc", "multiclass.shares", "uncertainty.interval", "explore"} <= long

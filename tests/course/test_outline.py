"""The words, questions and links around the scenes."""

import re
from urllib.parse import parse_qsl

import pytest

from lrcore.course.lesson import LESSONS, QUIZ, load
from lrcore.course.outline import outline, quiz
from lrcore.course.playground.stories import STORIES
from lrcore.i18n import LANGUAGES, Translator, catalogue
from lrcore.ui.navigation import SECTION_OF

# Bookmarks and slides hold these addresses: each lesson's first topic, and every topic's settings.
ADDRESSES = {
    "probability": "line far=41; sigmoid w=1.25&b=-6&x=6; odds p=0.99&effect=-2",
    "loss": "likelihood slope=4; mistake label=0&p=0.99; surfaces w=7&b=-6.5",
    "descent": "loop rate=10&steps=100&tolerance=1e-06&start=zero; "
    "by_hand x=1,2,5&y=0,1,0&step=20&alpha=0.05; library steps=3000&c=inf&same=1",
    "regularisation": "paths penalty=l1&c=0.1; shapes c=100; decay strength=0; "
    "choosing penalty=none&rows=400",
    "solvers": "race penalty=elastic&unscaled=1; "
    "settings solver=saga&c=0.001&l1_ratio=0.25&max_iter=3&tol=0.001&balanced=1",
    "multiclass": "regions layout=row&classes=4&spread=0.5; shares z0=-5&z1=0.1&z2=5",
    "decisions": "threshold threshold=1; roc threshold=0&overlap=5; weights weight=30; doubt reach=0.45",
    "limits": "curves data=xor&degree=10; outliers count=0&place=-9.5; collinear correlation=0.995&l2=1; "
    "neuron x1=0.3&x2=0&w1=-6&w2=5.5&b=6",
    "text": "journey review=不满意&drop=1; mirage count=50&seed=7; features reviews=500",
}


@pytest.mark.parametrize("lesson", ADDRESSES)
def test_published_addresses_keep_their_meaning(lesson):
    topics, links = load(lesson).topics, dict(map(str.split, ADDRESSES[lesson].split("; ")))
    assert next(iter(topics)) == next(iter(links))
    for name, query in links.items():
        asked = dict(parse_qsl(query))
        values, refused = topics[name].read(asked)
        assert refused == []
        for key, text in asked.items():
            assert values[key] == (text if isinstance(values[key], str) else float(text))


@pytest.mark.parametrize("value", ["", "nan", "inf", "4.1", "1,5", "很多"])
def test_an_unusable_value_gives_way_to_the_default(value):
    assert load("probability").topics["sigmoid"].read({"w": value, "b": "2"}) == (
        {"w": 1, "b": 2, "x": 1.5},
        ["w"],
    )


@pytest.mark.parametrize("lang", LANGUAGES)
def test_every_topic_asks_and_answers_and_no_markdown_is_left_over(lang):
    lessons = outline(Translator(lang), LESSONS, LESSONS)["lessons"]
    for topics in lessons.values():
        *taught, last = topics.values()
        assert last["questions"]
        for topic in taught:
            assert all(topic[part] and "**" not in topic[part] for part in ("name", "words", "try", "answer"))


@pytest.mark.parametrize("lesson", LESSONS)
def test_each_question_has_the_same_one_right_answer_in_both_languages(lesson):
    for versions in zip(*(quiz(lesson, Translator(lang)) for lang in LANGUAGES), strict=True):
        first, second = ([answer["right"] for answer in each["answers"]] for each in versions)
        assert first == second
        assert sum(first) == 1
        assert all(answer["why"] for each in versions for answer in each["answers"])


@pytest.mark.parametrize("area", ["course", *(f"lesson_{name}" for name in LESSONS)])
def test_links_lead_somewhere_and_to_the_same_places_in_both_languages(area):
    for entry in catalogue(area).values():
        first, second = (re.findall(r"\]\(/(\w+)\??(.*?)\)", entry[lang]) for lang in LANGUAGES)
        assert first == second
        for page, query in first:
            asked = dict(parse_qsl(query))
            assert page in SECTION_OF
            if page == "playground":
                assert asked["story"] in STORIES
            elif page in LESSONS and (name := asked.pop("topic")) != QUIZ:
                values, refused = load(page).topics[name].read(asked)
                assert (refused, set(asked) - set(values)) == ([], set())


@pytest.mark.parametrize(
    ("lesson", "elsewhere"),
    [
        ("lesson_probability.odds_words", "factors.view_ratios"),
        ("lesson_regularisation.penalty", "playground.penalty"),
        ("lesson_solvers.penalty", "playground.penalty"),
        ("lessons.penalty_none", "playground.penalty_none"),
    ],
)
def test_the_lessons_use_the_same_chinese_terms_as_the_tools(lesson, elsewhere):
    t = Translator("zh")
    assert t(elsewhere) in t(lesson)

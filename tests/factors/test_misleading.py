"""Ordinary tables that could be read into a false result."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from lrcore.factors.choices import lost_references, still_valid
from lrcore.factors.interaction import interaction
from lrcore.factors.labels import format_ratio
from lrcore.factors.question import Question
from lrcore.factors.report import tables
from lrcore.factors.report.sentences import findings
from lrcore.factors.scoring import score_table
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.tables.profile import Profile
from tests.factors.helpers import advice, ask, drawn, follow, left_out, names, peer, table_of

EN = Translator("en")


def ratios(answer):
    return [effect.odds_ratio().value for effect in answer.analysis.effects]


@pytest.fixture
def customers():
    random = np.random.default_rng(0)
    frame = pd.DataFrame(
        {"age": (18 + 60 * random.random(4000) ** 2).astype(int), "pro": random.integers(0, 2, 4000)}
    )
    return frame.assign(returned=drawn(frame.pro / 2 - frame.age / 50, 1))


@pytest.mark.parametrize(
    "extra",
    [
        {},
        {"Percent": lambda table: (100 * table.n / table.n.sum()).round(2)},
        {
            "x": lambda table: (table.n / table.groupby(["age", "pro"]).n.transform("sum")).map(
                "{:.1%}".format
            )
        },
        {"x": lambda table: (table.n / table.groupby("returned").n.transform("sum")).round(4)},
        {"Total": lambda table: table.groupby(["age", "pro"]).n.transform("sum")},
        {"row": lambda table: table.index + 1},
    ],
)
def test_a_cross_table_is_recognised_beside_many_values_and_its_own_percentages(customers, extra):
    answer = ask(customers.value_counts().reset_index(name="n").assign(**extra))
    assert ratios(answer) == pytest.approx(np.exp(peer(customers, "age + pro").params[1:]))
    assert list(left_out(answer)) == list(extra)


def test_a_cross_table_is_recognised_beside_many_names(customers):
    counted = customers.assign(age=customers.age.map("town {}".format)).value_counts().reset_index(name="n")
    assert ratios(ask(counted)) == pytest.approx([np.exp(peer(customers, "pro").params.iloc[1])])


@pytest.mark.parametrize(("lost", "kept"), [("age", "pro"), ("pro", "age")])
def test_a_cross_table_is_recognised_without_one_of_its_columns(customers, lost, kept):
    answer = ask(customers.value_counts().reset_index(name="Freq").drop(columns=lost))
    assert ratios(answer) == pytest.approx(np.exp(peer(customers, kept).params[1:]))


def test_a_doubtful_column_of_counts_is_a_factor_until_the_user_says_otherwise(customers):
    frame = customers.assign(人数=customers.index % 5 + 1)
    answer, repeated = ask(frame), frame.loc[frame.index.repeat(frame.人数)]
    assert "人数" in answer.design.places
    weighted = follow(frame, advice(answer)["maybe_weights"])
    assert ratios(weighted) == pytest.approx(np.exp(peer(repeated, "age + pro").params[1:]))


def test_the_number_that_defines_the_outcome_is_left_out_but_not_one_that_tells_two_kinds_apart(customers):
    weight = np.random.default_rng(0).normal(2900, 700, 190).round()
    frame = customers[:190].assign(weight=weight, returned=np.where(weight < 2500, "yes", "no"))
    assert left_out(ask(frame)) == {"weight": "defines"}
    assert left_out(ask(frame.assign(weight=weight + 1000 * (weight >= 2500)))) == {}


def test_a_survey_tools_own_columns_are_no_factors(customers):
    frame = customers.assign(
        所用时间=customers.index % 300 + 60, 来源=np.resize(["微信", "链接", "手机"], 4000)
    )
    assert left_out(ask(frame)) == {}
    survey = frame.assign(提交答卷时间="2025/3/1 10:00:00")
    assert list(ask(survey).design.places) == ["age", "pro"]
    assert list(ask(survey, factors=["来源"]).design.places) == ["来源"]


def test_a_number_of_things_in_matched_pairs_is_no_count_of_cases():
    random = np.random.default_rng(0)
    frame = pd.DataFrame({"pair": np.arange(200) // 2, "weight": random.normal(70, 9, 200).round(1)})
    frame["Number of children"], frame["returned"] = random.integers(0, 4, 200), ["yes", "no"] * 100
    assert ask(frame).design.outcome.weights is None


def test_groups_are_cut_by_cases_and_not_by_rows(customers):
    counted, whole = (
        ask(each, grouped=["age"]) for each in (customers.value_counts().reset_index(), customers)
    )
    assert (names(counted), ratios(counted)) == (names(whole), pytest.approx(ratios(whole)))


@pytest.mark.parametrize("separator", ["┋", ";", ", ", "|", "、"])
def test_each_tick_box_gets_an_odds_ratio(separator):
    random, options = np.random.default_rng(0), np.array(["价格低", "离家近", "品种多", "其他"])
    ticks = random.random((600, 4)) < 0.45
    ticks = ticks[ticks.any(axis=1)]
    plain = pd.DataFrame(ticks * 1, columns=[*"abcd"]).assign(returned=drawn(1.4 * ticks[:, 1] - 1, 1))
    cells = [separator.join(options[row]).replace("其他", f"其他〖{at}〗") for at, row in enumerate(ticks)]
    frame, theirs = plain[["returned"]].assign(why=cells), peer(plain, "a + b + c + d")
    for answer in (ask(frame), ask(frame, factors=["why"])):
        expected = dict(zip((f"why: {each}" for each in options), np.exp(theirs.params[1:]), strict=True))
        assert dict(zip(names(answer), ratios(answer), strict=True)) == pytest.approx(expected)
    scored = score_table(answer.analysis, table_of(frame.head(3)))
    assert scored.probabilities == pytest.approx(theirs.fittedvalues[:3])


def test_each_numbered_box_gets_an_odds_ratio():
    ticks = np.random.default_rng(0).random((600, 4)) < 0.45
    ticks = ticks[ticks.any(axis=1)]
    plain = pd.DataFrame(ticks * 1, columns=[*"abcd"]).assign(returned=drawn(1.4 * ticks[:, 1] - 1, 1))
    answer = ask(plain[["returned"]].assign(why=[",".join(np.array([*"1234"])[row]) for row in ticks]))
    found = dict(zip(names(answer), ratios(answer), strict=True))
    assert [found[f"why: {box}"] for box in "1234"] == pytest.approx(
        np.exp(peer(plain, "a+b+c+d").params[1:])
    )


def test_two_attributes_in_one_cell_are_no_tick_boxes(orders):
    variants = [f"{colour}, {size}" for colour in ("red", "blue", "grey") for size in ("S", "M", "L")]
    assert "variant" in ask(orders.assign(variant=np.resize(variants, 400))).design.places


@pytest.mark.parametrize("has_skips", [False, True])
def test_a_long_survey_starts_with_what_can_be_fitted_and_names_the_rest(has_skips):
    random = np.random.default_rng(0)
    frame = pd.DataFrame(random.choice(["aa1", "bb", "cc", "dd", "ee"], (300, 55))).add_prefix("q")
    if has_skips:
        frame.iloc[:, :30] = frame.iloc[:, :30].mask(random.random((300, 30)) < 0.3)
    frame["returned"] = ["yes", "no"] * 150
    answer, first = ask(frame), 30 * has_skips
    assert list(answer.design.places) == [f"q{first + at}" for at in range(3)]
    assert (len(left_out(answer)), advice(answer)["started_with"].message.values["count"]) == (52, 52)
    with pytest.raises(InputError, match=r"q\d"):
        ask(frame, factors=list(frame.columns[:-1]))


def test_a_factor_whose_effects_cancel_is_not_said_to_have_no_link():
    drug, sex = np.arange(800) % 2, np.arange(800) // 2 % 2
    answer = ask(pd.DataFrame({"drug": drug, "sex": sex, "returned": drawn(3.0 * (drug == sex) - 1.5)}))
    found = interaction(answer.design, "drug", "sex")
    assert {effect.direction for effect in answer.analysis.effects} == {"unclear"}
    assert all("depends on" in each for each in findings(answer, False, EN, found))
    assert "depends on sex" in tables.paper_note(answer, EN, found)


def test_the_copied_table_says_that_an_effect_is_not_straight():
    age = np.arange(2000) % 61 + 19
    answer = ask(pd.DataFrame({"age": age, "returned": drawn(((age - 49) / 20) ** 2 - 2)}))
    assert "The effect of age is not a straight line" in tables.paper_note(answer, EN)


def test_points_cannot_carry_a_chance_past_certainty():
    rows = [("a", "yes", 280), ("a", "no", 720), ("b", "yes", 4), ("b", "no", 1)]
    analysis = ask(pd.DataFrame(rows, columns=["shop", "returned", "n"]), references={"shop": ["a"]}).analysis
    points = analysis.points(analysis.effects[0], False)
    # Newcombe's sum of squares, of each rate's interval in log-odds.
    (low_a, high_a), (low_b, high_b) = (
        1 / (1 + no / yes * np.exp(np.array([1.96, -1.96]) * np.sqrt(1 / yes + 1 / no)))
        for yes, no in ((280, 720), (4, 1))
    )
    expected = [0.52 - np.hypot(0.8 - low_b, high_a - 0.28), 0.52 + np.hypot(high_b - 0.8, 0.28 - low_a)]
    assert [points.low, points.high] == pytest.approx(expected, abs=1e-4)
    assert 0.28 + points.high < 1


def test_extreme_odds_are_written_without_exponents(orders):
    assert [format_ratio(each) for each in (2.98e-5, 1e-9, 3e8)] == ["0.0000298", "< 0.000001", "> 1,000,000"]
    said = findings(ask(orders.assign(discount=orders.discount / 300), factors=["discount"]), False, EN)
    assert f"1/{np.exp(-300 * peer(orders, 'discount').params.iloc[1]):,.0f} of the odds" in said[0]


def notes_of(scored):
    return {row: [note.code.partition("note_")[2] for note in notes] for row, notes in scored.notes.items()}


def test_a_second_table_may_write_percentages_as_fractions_or_the_other_way(orders):
    signs, fractions = orders.discount.map("{}%".format), orders.discount / 100
    for first, second in ((signs, fractions), (fractions, signs), (signs, orders.discount)):
        scored = score_table(
            ask(orders.assign(discount=first)).analysis, table_of(orders.assign(discount=second))
        )
        assert scored.probabilities == pytest.approx(peer(orders).fittedvalues)


def test_a_second_tables_gaps_noes_and_impossible_values(orders):
    answer = ask(orders.assign(vip=np.where(orders.index % 3, "", "Yes")), grouped=["discount"])
    rows = [(5, "", ""), (5, "N/A", "No"), (230, "app", "")]
    second = pd.DataFrame(rows, columns=["discount", "channel", "vip"]).assign(price=900)
    scored = score_table(answer.analysis, table_of(second))
    assert notes_of(scored) == {0: ["gap"], 1: ["gap"], 2: ["outside"]}
    assert scored.probabilities[0] == scored.probabilities[1]


def test_the_printed_ranking_says_who_and_how_many_of_which_file(orders):
    answer = ask(orders)
    second = orders.assign(city="x", plan="y", **{"Customer ID": [f"C{row:04}" for row in range(400)]})
    scored = score_table(answer.analysis, table_of(second))
    assert tables.likeliest(scored, answer.design, EN, 20).columns[3] == "Customer ID"
    assert tables.likeliest_caption(scored, 20, EN) == "The 20 likeliest of the 400 rows in t.csv."


def test_a_reference_follows_its_new_spelling_or_is_said_to_be_gone(orders):
    question = Question("returned", ["yes"], references={"channel": ["web"]})
    respelled, renamed = (
        still_valid(question, Profile(table_of(orders.replace("web", name)))) for name in ("WEB ", "online")
    )
    assert respelled == replace(question, references={"channel": ["WEB"]}, grouped=[], keep_gaps=[])
    assert [len(lost_references(question, each)) for each in (respelled, renamed)] == [0, 1]

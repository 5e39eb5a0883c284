import numpy as np
import pytest

from lrcore.factors.columns import possible_outcomes, read_columns
from lrcore.factors.design import Question, build_design
from lrcore.messages import InputError


def design(frame, target="returned", positive="yes", **choices):
    return build_design(read_columns(frame), Question(target, positive, **choices))


def names(built):
    return [term.name for term in built.terms]


def test_typed_numbers_are_numbers(orders):
    typed = orders.assign(
        price=orders.price.map("¥{:,.1f}".format), discount=orders.discount.map("{}%".format)
    )
    np.testing.assert_array_equal(design(typed).x, design(orders).x)


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("订单号", lambda row: 7 * row, "identifier"),
        ("customerID", lambda row: f"C{row % 40}", "identifier"),
        ("n", lambda row: row + 1, "identifier"),
        ("contact", lambda row: 13_800_000_000 + 37 * row, "identifier"),
        ("buyer", lambda row: f"name {row}", "free_text"),
        ("shop", lambda row: "A", "constant"),
        ("notes", lambda row: "", "empty"),
        ("weight", lambda row: "" if row % 5 else row % 7, "mostly_empty"),
    ],
)
def test_unfit_columns_are_left_out_with_a_reason(orders, name, cell, reason):
    built = design(orders.assign(**{name: list(map(cell, range(len(orders))))}))
    assert {name: why.code for name, why in built.left_out.items()} == {name: f"factors.{reason}"}
    assert names(built) == names(design(orders))


def test_a_column_taken_for_an_identifier_can_be_asked_for(orders):
    assert names(design(orders.assign(day=range(len(orders))), factors=["day"])) == ["day"]


def test_rows_with_gaps_are_counted_by_column(orders):
    frame = orders.astype("str")
    frame.loc[:2, "price"] = ["", "N/A", "ask us"]
    frame.loc[2:3, "channel"] = " "
    frame.loc[9, "returned"] = ""
    built = design(frame)
    assert (len(built.y), built.table_rows) == (len(orders) - 5, len(orders))
    assert {name: gap.values for name, gap in built.gaps.items()} == {
        "returned": {"rows": 1},
        "price": {"rows": 3, "example": "ask us"},
        "channel": {"rows": 2},
    }


def test_levels_ignore_case_and_padding_and_none_is_a_level(orders):
    frame = orders.assign(channel=orders.channel.replace("web", "None"))
    frame.loc[frame.channel.eq("app").idxmax(), "channel"] = " APP"
    assert [(term.level, term.reference) for term in design(frame, factors=["channel"]).terms] == [
        ("app", "None"),
        ("shop", "None"),
    ]


def test_a_number_with_a_reference_is_a_category(orders):
    frame = orders.assign(grade=orders.discount % 3 + 1.0)
    assert names(design(frame, factors=["grade"], references={"grade": "2"})) == ["grade=1", "grade=3"]


def test_an_open_ended_count_is_a_category(orders):
    frame = orders.assign(children=(orders.discount % 3).astype("str").replace("2", "2+"))
    assert names(design(frame, factors=["children"])) == ["children=1", "children=2+"]


def test_the_outcome_is_guessed_and_matched_however_it_is_typed(orders):
    frame = orders.assign(returned=(orders.returned == "yes") * 1.0, member=orders.discount % 2)
    columns = read_columns(frame)
    assert possible_outcomes(columns)[0] == "returned"
    assert columns["returned"].usual_yes == "1"
    assert design(frame, positive="1.0").y.tolist() == design(orders, positive=" YES").y.tolist()


@pytest.mark.parametrize(
    ("rows", "choices", "code"),
    [
        (400, {"target": "nothing"}, "corpus.no_such_column"),
        (400, {"positive": "maybe"}, "corpus.no_such_value"),
        (400, {"references": {"channel": "post"}}, "corpus.no_such_value"),
        (400, {"target": "price"}, "factors.too_many_values"),
        (400, {"factors": []}, "factors.no_factors"),
        (4, {}, "factors.too_many_terms"),
        (3, {}, "factors.too_few"),
    ],
)
def test_refusals(orders, rows, choices, code):
    frame = orders.assign(returned=["yes", "no"] * 200).head(rows)
    with pytest.raises(InputError, match=code):
        design(frame, **choices)

import numpy as np
import pytest

from lrcore.messages import InputError
from lrcore.tables.column import Overrule
from lrcore.tables.outcomes import possible_outcomes
from lrcore.tables.profile import Profile
from tests.factors.helpers import advice, ask, drawn, effect_of, follow, left_out, names, peer, table_of

USUAL = ["price", "discount", "channel=shop", "channel=web"]


def ratios(answer):
    return [effect.odds_ratio().value for effect in answer.analysis.effects]


def cycled(*cells):
    return lambda row: cells[row % len(cells)]


def with_column(orders, name, cell):
    return orders.assign(**{name: list(map(cell, range(len(orders))))})


def test_typed_numbers_are_numbers(orders):
    typed = orders.assign(
        price=orders.price.map("¥{:,.1f}".format), discount=orders.discount.map("{}%".format)
    )
    assert ratios(ask(typed)) == ratios(ask(orders))


@pytest.mark.parametrize(
    ("name", "cell", "reason"),
    [
        ("订单号", lambda row: 7 * row, "identifier"),
        ("customerID", lambda row: f"C{row % 40}", "identifier"),
        ("Ticket No.", lambda row: 7 * (row // 2), "identifier"),
        ("n", lambda row: row + 1, "identifier"),
        ("contact", lambda row: 13_800_000_000 + 37 * row, "identifier"),
        ("Mobile", lambda row: 5_550_000 + 37 * row, "identifier"),
        ("buyer", lambda row: f"name {row}", "free_text"),
        ("shop", lambda row: "A", "constant"),
        ("country", lambda row: "CN" if row else "", "constant"),
        ("notes", lambda row: "", "empty"),
        ("weight", lambda row: "" if row % 5 else row % 7, "mostly_empty"),
        ("fee", lambda row: "Free" if row % 3 == 0 else f"${row % 90}.50", "spoilt"),
        ("when", lambda row: f"2025-03-{row % 30 + 1:02}", "dates"),
        ("when", lambda row: f"{row % 9 + 1}/3/2025", "dates"),
        ("when", lambda row: 20250301 + row % 30, "dates"),
        ("when", lambda row: f"3月{row % 30 + 1}日", "dates"),
        ("when", lambda row: f"{row % 30 + 1}-Mar", "dates"),
        ("when", lambda row: f"03/{row % 30 + 1:02}", "dates"),
        ("when", lambda row: f"{row % 30 + 1:02}.03.25", "dates"),
        ("when", lambda row: f"{row % 30 + 1:02}MAR2025", "dates"),
        ("when", lambda row: f"{row % 30 + 1}. März 2025", "dates"),
        ("when", lambda row: f"{row % 30 + 1:02}032025", "dates"),
        ("when", lambda row: 250301 + row % 30, "dates"),
        ("born", lambda row: f"1984-03-{row % 30 + 1:02}", "dates"),
        ("A", lambda row: row * 37 % 601, "identifier"),
        ("下单日期", lambda row: 45717 + row % 30, "dates"),
        ("created_at", lambda row: 1_740_000_000 + 977 * row, "dates"),
        ("month", lambda row: 202501 + row % 12, "dates"),
    ],
)
def test_unfit_columns_are_left_out_with_a_reason(orders, name, cell, reason):
    answer = ask(with_column(orders, name, cell))
    assert (left_out(answer), names(answer)) == ({name: reason}, USUAL)


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("Minutes on mobile", lambda row: row * 37 % 601),
        ("Calls by phone", lambda row: row * 7 % 23),
        ("Times said no", lambda row: row * 7 % 23),
        ("客服电话", lambda row: row * 7 % 13),
        ("Monthly income", lambda row: 30_000 + row * 977 % 20_000),
        ("Sales to date", lambda row: 30_000 + row * 977 % 20_000),
        ("Lines of code", lambda row: row * 37 % 601),
        ("Store", lambda row: row * 37 % 601),
        ("Visit number", lambda row: row * 7 % 5 + 1),
        ("Days to due date", lambda row: row * 7 % 230),
        ("Revenue", lambda row: (row * 37 % 601 + 30) * 10**9),
        ("Price index", lambda row: 90 + row * 7 % 23),
    ],
)
def test_a_quantity_stays_one_whatever_its_name_suggests(orders, name, cell):
    assert names(ask(with_column(orders, name, cell))) == [*USUAL, name]


@pytest.mark.parametrize(
    "name",
    [
        "Store ID",
        "store_no",
        "Branch code",
        "门店编号",
        "storeid",
        "zip",
        "Store #",
        "Branch",
        "门店",
        "Dept No",
        "Kunden-Nr.",
    ],
)
def test_a_code_with_few_values_is_a_category_until_overruled(orders, name):
    frame = with_column(orders, name, cycled(101, 102, 110))
    assert names(ask(frame))[4:] == [f"{name}=102", f"{name}=110"]
    assert names(ask(frame, overrules={name: Overrule("numbers")}))[4:] == [name]


def test_a_column_that_is_mostly_a_code_is_not_called_empty(orders):
    answer = ask(with_column(orders, "days", lambda row: 999 if row % 4 else row % 21))
    assert answer.design.left_out["days"].values == {"share": 0.75, "cell": "999"}


def test_a_column_taken_for_an_identifier_can_be_asked_for(orders):
    assert names(ask(orders.assign(day=range(len(orders))), factors=["day"])) == ["day"]


def test_rows_with_gaps_are_counted_by_column(orders):
    frame = orders.astype("str")
    frame.loc[:2, "price"] = ["", "N/A", "ask us"]
    frame.loc[2:3, "channel"] = " "
    frame.loc[9, "returned"] = ""
    answer = ask(frame)
    assert (len(answer.design.y), answer.design.gaps) == (395, {"returned": 1, "price": 3, "channel": 2})
    assert [note.values["cell"] for note in answer.reading_notes] == ["ask us"]


@pytest.mark.parametrize(
    ("yes", "no"),
    [
        (["Ja", "J"], ["Nein", "N"]),
        (["Oui", "O"], ["Non"]),
        (["Won", "W"], ["Lost", "L"]),
        (["Yes", "Y", "是"], ["-"]),
    ],
)
def test_an_initial_is_the_answer_that_it_stands_for(orders, yes, no):
    spelled = [cycled(*(yes if each == "yes" else no))(row) for row, each in enumerate(orders.returned)]
    assert ratios(ask(orders.assign(returned=spelled), positive=yes[0])) == ratios(ask(orders))


@pytest.mark.parametrize(
    "cells", [("R", "Ruby", "Python"), ("A", "B", "Absent"), ("Y", "Yes", "N", "Never asked")]
)
def test_a_letter_need_not_be_an_initial(orders, cells):
    assert len(Profile(table_of(with_column(orders, "a", cycled(*cells))))["a"].levels) == 3


def test_levels_ignore_case_and_padding_and_none_is_a_level(orders):
    frame = orders.assign(channel=orders.channel.replace("web", "None"))
    frame.loc[frame.channel.eq("app").idxmax(), "channel"] = " APP"
    terms = ask(frame, factors=["channel"]).design.terms
    assert [(term.level, term.reference) for term in terms] == [("app", "None"), ("shop", "None")]


@pytest.mark.parametrize(
    ("cells", "levels"),
    [
        (("M", "Male", "男", "F", "female"), 2),
        (("門店", "门店", "ＡＰＰ", "app"), 2),
        (("Y", "Yes", "N", "no", "Maybe"), 3),
        (("N", "S", "E", "W"), 4),
        (("F", "Y", "N", "T", "C"), 5),
        (("X", "Y", ""), 2),
        (("0", "1", "2+"), 3),
        (("VIP", ""), 2),
    ],
)
def test_a_factors_spellings_are_joined_but_its_codes_are_not(orders, cells, levels):
    assert len(ask(with_column(orders, "c", cycled(*cells))).design.factor("c").levels) == levels


def test_a_number_with_a_reference_is_a_category(orders):
    frame = orders.assign(grade=orders.discount % 3 + 1.0)
    assert names(ask(frame, factors=["grade"], references={"grade": ["2"]})) == ["grade=1", "grade=3"]


@pytest.mark.parametrize(
    ("yes", "no", "positive"),
    [
        (("Yes", "Y", "yes.", "TRUE"), ("No", "N", "false"), "Yes"),
        (("Yes", "Y"), ("No", "N"), "y"),
        (("是", "Y", "1"), ("否", "0", "無"), "是"),
        (("1",) * 99 + ("Yes",), ("0",), "1"),
        (("1.0",), ("0.0",), "1"),
        (("√",), ("×", "x"), "√"),
        (("Yes",), ("",), "Yes"),
        (("x", "X", "Yes"), ("",), "x"),
        (("1",), ("",), "1"),
        (("returned",), ("", "NA"), "returned"),
        (("late", "broken"), ("kept", "gift"), ["late", "broken"]),
        (("late", "broken"), ("",), ["late", "broken"]),
    ],
)
def test_an_outcome_is_the_same_however_it_is_written(orders, yes, no, positive):
    is_yes = orders.returned == "yes"
    cells = [cycled(*(yes if each else no))(row) for row, each in enumerate(is_yes)]
    frame = orders.assign(returned=cells)
    assert ask(frame, positive=positive).design.y.tolist() == is_yes.tolist()
    if isinstance(positive, str):
        columns = Profile(table_of(frame.assign(member=orders.discount % 2)))
        assert possible_outcomes(columns)[0] == "returned"
        assert columns["returned"].usual_yes in yes or positive == "1"


@pytest.fixture
def goods(orders):
    random = np.random.default_rng(2)
    product = random.choice(["shirts", "shoes", "laptops", "phones"], len(orders))
    category = np.where(np.isin(product, ["shirts", "shoes"]), "clothing", "electronics")
    return orders[["price"]].assign(
        category=category, product=product, returned=drawn(0.8 * (product == "phones"))
    )


@pytest.mark.parametrize("factors", [None, ["price", "category", "product"]])
def test_of_a_category_and_its_sub_category_one_is_used_whole_and_they_can_be_swapped(goods, factors):
    answer = ask(goods, factors=factors, references={"product": ["shirts"]})
    assert (left_out(answer), list(answer.design.places)) == ({"product": "nested"}, ["price", "category"])
    swapped, theirs = (
        follow(goods, advice(answer)["left_out"]),
        peer(goods, "price + C(product, Treatment('shirts'))"),
    )
    assert ratios(swapped)[1:] == pytest.approx(np.exp(theirs.params[1:4]))
    assert names(follow(goods, advice(swapped)["left_out"])) == names(answer)


def test_a_few_misfiled_rows_do_not_hide_that_a_category_is_nested(goods):
    goods.loc[:2, "category"] = goods.category[:3].map({"clothing": "electronics", "electronics": "clothing"})
    assert left_out(ask(goods)) == {"product": "nested"}


def test_a_factor_that_is_left_out_costs_no_rows(goods):
    goods.loc[:40, "product"] = ""
    assert len(ask(goods, factors=["category", "product"]).design.y) == len(goods)


def test_a_level_shared_by_two_categories_can_be_joined_with_the_reference(orders):
    backup = np.where(orders.channel == "shop", "Not online", np.where(orders.index % 2, "Yes", "No"))
    frame = orders.assign(backup=backup)
    answer = ask(frame)
    assert left_out(answer) == {"backup": "shared_level"}
    joined = effect_of(follow(frame, advice(answer)["shared_levels"]), "backup=Yes")
    theirs = peer(frame, "channel + price + discount + I(1 * (backup == 'Yes'))")
    assert (joined.term.reference, joined.odds_ratio().value) == (
        "No / Not online",
        pytest.approx(np.exp(theirs.params.iloc[-1])),
    )


@pytest.mark.parametrize(
    ("yes", "no", "reason"),
    [
        (cycled("refunded"), cycled("paid"), "giveaway"),
        (cycled("refunded", "exchanged"), cycled("delivered", "shipped", "collected"), "giveaway"),
        (lambda row: 10 + row, cycled(0), "giveaway"),
        (lambda row: 90 + row % 60, lambda row: row % 89, "giveaway"),
        (cycled(""), lambda row: row % 5 + 1, "blank_for_outcome"),
        (cycled("late", "broken"), cycled(""), "blank_for_outcome"),
    ],
)
def test_a_column_recorded_afterwards_is_named_and_can_be_brought_back(orders, yes, no, reason):
    agrees = (orders.returned == "yes") ^ (orders.index < 3)
    frame = orders.assign(after=[(yes if each else no)(row) for row, each in enumerate(agrees)])
    answer = ask(frame)
    assert (left_out(answer), ratios(answer)) == ({"after": reason}, ratios(ask(orders)))
    back = follow(frame, advice(answer)["left_out"])
    assert ("after" in back.design.places, len(back.design.y)) == (True, len(orders))
    assert "after" not in follow(frame, advice(back)["giveaway_used"]).design.places


def test_a_giveaway_with_nothing_to_hide_is_fitted_with_a_warning(orders):
    assert {"giveaway_used", "separation"} <= set(
        advice(ask(orders[["returned"]].assign(copy=orders.returned)))
    )


def test_a_strong_factor_is_not_taken_for_a_giveaway(orders):
    frame = orders.assign(strong=(orders.returned == "yes") ^ (orders.index % 8 == 0))
    assert left_out(ask(frame)) == {}


def test_a_chosen_column_that_is_blank_for_one_outcome_is_named_in_the_refusal(orders):
    with pytest.raises(InputError, match=r"blocked.*price"):
        ask(orders.assign(price=orders.price.where(orders.returned == "no")), factors=["price", "channel"])


def test_a_reference_with_no_complete_rows_is_refused_if_chosen_and_named_if_not(orders):
    frame = orders.assign(price=orders.price.mask(orders.channel == "app"))
    with pytest.raises(InputError, match="empty_reference"):
        ask(frame, factors=["price", "channel"], references={"channel": ["app"]})
    told = advice(ask(frame, factors=["price", "channel"]))["lost_reference"].message.values
    assert (told["levels"], told["reference"]) == (["app"], "web")


def test_rare_and_one_sided_levels_are_named(orders):
    orders.loc[orders.index[orders.returned == "no"][:3], "channel"] = "post"
    orders.loc[orders.groupby("returned").tail(2).index, "channel"] = "fax"
    found = advice(ask(orders))
    named = [found[code].message.values["levels"][0].values for code in ("one_sided_levels", "rare_levels")]
    assert [(each["level"], each["events"], each["cases"]) for each in named] == [
        ("post", 0, 3),
        ("fax", 2, 4),
    ]


def test_gaps_that_take_few_rows_but_much_of_a_rare_outcome_are_pointed_out(orders):
    frame = orders.assign(
        returned=np.where(orders.index < 30, "yes", "no"), price=orders.price.mask(orders.index < 15)
    )
    assert advice(ask(frame))["one_sided_gaps"].message.values["share"] == 0.5


def test_gaps_can_be_a_level_of_their_own(orders):
    frame = orders.assign(
        price=orders.price.mask(orders.index % 4 == 0), channel=orders.channel.mask(orders.index % 7 == 0)
    )
    kept = follow(frame, advice(ask(frame))["many_gaps"])
    gap = effect_of(kept, "price=(not given)")
    filled = frame.assign(gap=frame.price.isna() * 1).fillna(
        {"price": float(gap.term.reference), "channel": "z"}
    )
    theirs = np.exp(peer(filled, "channel + price + gap + discount").params)
    assert ratios(kept) == pytest.approx(theirs.iloc[[4, 5, 6, 1, 2, 3]])
    assert (len(kept.design.y), effect_of(kept, "price").spread) == (400, pytest.approx(frame.price.std()))


@pytest.mark.parametrize(
    ("rows", "choices", "code"),
    [
        (400, {"target": "nothing"}, "corpus.no_such_column"),
        (400, {"positive": "maybe"}, "corpus.no_such_value"),
        (400, {"references": {"channel": ["post"]}}, "corpus.no_such_value"),
        (400, {"references": {"channel": ["app", "web", "shop"]}}, "factor_advice.all_reference"),
        (400, {"grouped": ["channel"]}, "values.not_numbers"),
        (400, {"target": "price"}, "values.too_many_values"),
        (400, {"factors": []}, "factor_advice.no_factors"),
        (400, {"positive": ["yes", "no"]}, "factor_advice.too_few"),
        (4, {}, "factor_advice.too_many_terms"),
        (3, {}, "factor_advice.too_few"),
    ],
)
def test_refusals(orders, rows, choices, code):
    with pytest.raises(InputError, match=code):
        ask(orders.assign(returned=["yes", "no"] * 200).head(rows), **choices)

import argparse
import math

import numpy as np
import pytest

from lrcore.cli.reading import add_value_arguments, read_overrules
from lrcore.i18n import Translator
from lrcore.tables.column import Overrule
from lrcore.tables.profile import Profile
from tests.tables.builders import delimited, read, workbook

NAN = math.nan
SCALE = ["1", "2", "3", "4", "5"]


def column(cells, beside="x", separator=",", name="a", **overrule):
    content = delimited([[name, "b"], *([cell, beside] for cell in cells)], separator)
    return Profile(read(content, separator=separator, header_row=1), {name: Overrule(**overrule)})[name]


@pytest.mark.parametrize(
    ("cells", "file", "numbers", "quoted"),
    [
        (["$1.54M", "$950,000", "$80k", "$1.2bn"], {}, [1.54e6, 950e3, 80e3, 1.2e9], "$1.54M"),
        (["$1.1MM", "$410,000", "$2 mln"], {}, [1.1e6, 410e3, 2e6], None),
        (["12mm", "15 mm", "9"], {}, [12, 15, 9], None),
        (["1.955 Kč", "851 Kč"], {}, [1955, 851], "1.955 Kč"),
        (["1.955 SEK", "851 SEK"], {}, [1955, 851], "1.955 SEK"),
        (["1 year", *(f"{years} years" for years in range(2, 13))], {}, range(1, 13), None),
        (["950", "2.180", "4.892", "1.300"], {}, [950, 2180, 4892, 1300], "2.180"),
        (["999", "1.020", "1.035"], {}, [999, 1020, 1035], "1.020"),
        (["¥1,200", "¥2,350"], {"separator": ";"}, [1200, 2350], "¥1,200"),
        (["10", "20", "30", "99", "99"], {}, [10, 20, 30, 99, 99], None),
        (["5", "6", "7", "99", "99"], {"name": "单价"}, [5, 6, 7, 99, 99], None),
        (["5", "6", "7", "9999"], {"name": "price"}, [5, 6, 7, NAN], "9999"),
        ([f"1.{at}50" for at in range(10)], {"separator": ";"}, range(1050, 2000, 100), "1.050"),
        (["1.2w", "8000", "9500"], {}, [12e3, 8e3, 9500], "1.2w"),
        (["1,5 Mio. €", "950.000 €"], {}, [1.5e6, 950e3], None),
        (["1.75m", "1.8", "1.6 m"], {}, [1.75, 1.8, 1.6], "1.75m"),
        (["1.782 €", "734 €"], {}, [1782, 734], "1.782 €"),
        (["1.782", "734", "512", "98", "2.050"], {}, [1782, 734, 512, 98, 2050], "1.782"),
        (["1.782", "2", "1.655"], {}, [1.782, 2, 1.655], None),
        (["1.782", "1.655"], {"beside": "3,5"}, [1782, 1655], "1.782"),
        (["1,754", "1,802"], {"beside": "3,5"}, [1.754, 1.802], "1,754"),
        (["1,754", "1,802"], {"separator": ";"}, [1.754, 1.802], "1,754"),
        (["1,754", "1,802"], {"separator": ";", "beside": "3.5"}, [1754, 1802], None),
        (["1,754", "1,802"], {}, [1754, 1802], "1,754"),
        (["1,754", "830", "95", "410"], {"separator": ";"}, [1754, 830, 95, 410], "1,754"),
        ([" $ -   ", " $1,200.00 ", " $ (80.00)", "-"], {}, [0, 1200, -80, NAN], "$ -"),
        (["1,5", "2", "2,5", "3", "4,5", "5"], {}, [1.5, 2, 2.5, 3, 4.5, 5], None),
        (["1,2", "1,4", "1,6", "1,8", "2"], {"separator": ";"}, [1.2, 1.4, 1.6, 1.8, 2], None),
        ([*SCALE, "-3"], {}, [1, 2, 3, 4, 5, NAN], "-3"),
        ([*SCALE, "-1", "-8", "99"], {}, [1, 2, 3, 4, 5, NAN, NAN, NAN], "-8"),
        (["0", "1", "9", "9"], {}, [0, 1, NAN, NAN], "9"),
        (["18", "45", "80", "999"], {}, [18, 45, 80, NAN], "999"),
        (["-12.5", "3", "30", "-999"], {}, [-12.5, 3, 30, NAN], "-999"),
        (["18", "45", "80", "99"], {}, [18, 45, 80, 99], None),
        (["59", "99", "199", "999", "999"], {}, [59, 99, 199, 999, 999], None),
        (["-3", "-2", "-1", "0", "1", "2", "3"], {}, [-3, -2, -1, 0, 1, 2, 3], None),
        (["-2", "-1", "1", "2"], {}, [-2, -1, 1, 2], None),
        (["-1", "0", "1"], {}, [-1, 0, 1], None),
        (["-5", "-3", "2", "8", "15", "21"], {}, [-5, -3, 2, 8, 15, 21], None),
    ],
)
def test_numbers_and_the_cell_that_the_note_quotes(cells, file, numbers, quoted):
    found = column(cells, **file)
    np.testing.assert_allclose(found.numbers, numbers)
    assert next((note.values["cell"] for note in found.notes), None) == quoted


def test_a_workbooks_numbers_are_in_no_doubt():
    table = read(workbook(a=[["dose", "y"], *([dose, 1] for dose in (1.782, 734, 512, 98))]))
    assert Profile(table)["dose"].numbers[0] == 1.782
    table = read(workbook(a=[["price", "y"], *([price, 1] for price in ("1.780", 734, 512, 98))]))
    assert Profile(table)["price"].numbers[0] == 1780


@pytest.mark.parametrize(
    "cells",
    [
        ["1", "2", "1，2"],
        ["1", "2", "1,2"],
        ["1,2", "2,3", "1,3"],
        ["3,1", "1", "2,1,4"],
        ["1", "2,10", "3,4,5"],
    ],
)
def test_ticked_boxes_are_categories(cells):
    found = column(cells)
    assert (found.numbers, found.notes[0].code) == (None, "values.tick_boxes")


@pytest.mark.parametrize(
    ("name", "others", "is_gap"),
    [
        ("a", ["EMEA", "APAC"], False),
        ("country", ["ZA", "BW"], False),
        ("area", ["LA", "AP"], False),
        ("a", ["UK", "DACH"], False),
        ("a", ["YES", "NO"], True),
        ("region", ["north", "south"], True),
    ],
)
def test_na_is_a_region_only_among_regions(name, others, is_gap):
    assert column(["NA", *others], name=name).cells.isna().tolist() == [is_gap, False, False]


@pytest.mark.parametrize("prices", [12, 60])
def test_the_cell_that_spoils_a_column_of_numbers_is_quoted(prices):
    cells = [*(f"${number}.50" for number in range(prices)), *["Free"] * 30]
    found = column(cells)
    assert (found.numbers, found.fault.values["cell"]) == (None, "Free")
    assert column(cells, gaps=("Free",)).numbers[1] == 1.5


def test_invisible_characters_around_a_cell_make_no_new_value():
    assert set(column(["web", "web\0", "\u200bweb", "app"]).cells) == {"web", "app"}


def test_every_decision_can_be_overruled():
    assert column(["1.782 €", "734 €"], kind="decimal-point").numbers.tolist() == [1.782, 734]
    assert column(["1", "2", "1,2"], kind="decimal-comma").numbers.tolist() == [1, 2, 1.2]
    assert column([*SCALE, "-3"], gaps=()).numbers[-1] == -3
    assert np.isnan(column(["5.0", "4.5"], gaps=("5",)).numbers).tolist() == [True, False]
    assert column(["NA", "EMEA"], gaps=("NA",)).cells.isna().tolist() == [True, False]
    assert column(["NA", "YES"], gaps=()).cells.tolist() == ["NA", "YES"]
    assert column([*SCALE, "-3"], kind="categories").numbers is None
    assert column(["Yes", "yes", "No"], kind="as-written").levels == ("No", "Yes", "yes")
    assert column(["AA", "Aa", "aa"], kind="categories").levels == ("AA",)


@pytest.mark.parametrize(
    ("cells", "levels", "notes"),
    [
        (["AA", "Aa", "aa"], 3, ["case_matters"]),
        (["RR", "Rr", "rr", "not typed", ""], 4, ["case_matters"]),
        (["mW", "MW"], 2, ["case_matters"]),
        (["QQ", "qq", "web"], 2, ["joined"]),
        (["VIP", "vip", ""], 2, ["joined"]),
        (["Web"] * 30 + ["web"], 1, ["joined"]),
    ],
)
def test_letter_case_counts_only_where_it_is_the_meaning(cells, levels, notes):
    found = column(cells)
    assert (len(found.levels), [note.code for note in found.notes]) == (
        levels,
        [f"values.{n}" for n in notes],
    )
    filled = found.cells.notna()
    assert found.codes_of(found.cells[filled].tolist()).tolist() == found.codes[filled].tolist()


def test_overrules_from_the_command_line():
    parser = argparse.ArgumentParser()
    add_value_arguments(parser, Translator("en"))
    options = parser.parse_args(["--gaps", "a", "-3,-9", "--read", "a", "numbers", "--gaps", "b", ""])
    assert read_overrules(options) == {"a": Overrule("numbers", ("-3", "-9")), "b": Overrule(None, ())}

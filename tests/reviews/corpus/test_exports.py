import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lrcore.cli import main
from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.reviews.corpus.dataset import prepare
from tests.tables.builders import EXPORTS, cells, read, zipped

EXPECTED = {
    folder / name: expected
    for folder in (EXPORTS, EXPORTS.with_name("hard_exports"))
    for name, expected in json.loads((folder / "expected.json").read_text(encoding="utf-8")).items()
}
SAMPLES = {path.name: path.read_bytes() for path in EXPECTED}
SAMPLES["both.zip"] = zipped({name: SAMPLES[name] for name in ("excel_unicode.txt", "old_excel.xls")})


@pytest.mark.parametrize("path", EXPECTED, ids=lambda path: path.name)
def test_inspect_reads_each_export_as_expected(path, capsys):
    expected = {key: value for key, value in EXPECTED[path].items() if key != "about"}
    status = main(["inspect", str(path), "--json"])
    output = capsys.readouterr()
    if expected.get("refused"):
        assert (status, output.out, len(output.err.splitlines())) == (2, "", 1)
    else:
        assert expected.items() <= json.loads(output.out).items()


def test_inspect_takes_the_users_word(capsys):
    arguments = [
        "--text",
        "Review",
        "--label",
        "label",
        "--positive",
        "0",
        "--separator",
        ",",
        "--lang",
        "zh",
    ]
    assert main(["inspect", str(EXPORTS / "plain.csv"), *arguments]) == 0
    assert "0 → 好评" in capsys.readouterr().out


def check_read_or_refused(content):
    try:
        dataset = prepare(read(content), judge=lambda texts: np.array([len(text) % 2.0 for text in texts]))
    except InputError as error:
        refusal = error.as_message()
    else:
        assert len(dataset.review_rows) + sum(dataset.set_aside.values()) == len(dataset.table.frame) > 0
        return
    assert Translator("zh").message(refusal)
    assert refusal.code.startswith("corpus.") or refusal.values.keys() & {"name", "other"}


@given(st.sampled_from(list(SAMPLES)), st.floats(0, 1), st.floats(0, 1), st.binary(max_size=3))
@settings(max_examples=120)
def test_a_damaged_export_is_read_or_refused(name, start, lost, junk):
    content = SAMPLES[name]
    cut = int(start * len(content))
    check_read_or_refused(content[:cut] + junk + content[cut + int(lost**3 * len(content)) :])


@pytest.mark.parametrize("name", ["plain.csv", "meituan.csv", "traditional.csv", "stray_quotes.tsv"])
@pytest.mark.parametrize("junk", [b"", b'"', b"\n", b"?!"])
def test_damage_to_one_line_costs_no_other_row(name, junk):
    lines = SAMPLES[name].splitlines(keepends=True)
    whole = cells(read(SAMPLES[name]))
    for place in (2, len(lines) // 2, len(lines) - 1):
        damaged = [*lines[:place], junk + (lines[place] if junk else b""), *lines[place + 1 :]]
        found = cells(read(b"".join(damaged)))
        assert found[0] == whole[0]
        assert sum(row not in found for row in whole) <= 1


@pytest.mark.parametrize("name", ["jd_scraper.xlsx", "old_excel.xls", "scraped.json", "both.zip"])
def test_a_file_that_is_cut_short_is_refused_and_not_read_in_part(name):
    with pytest.raises(InputError, match=r"damaged|bad_json"):
        read(SAMPLES[name][: len(SAMPLES[name]) // 2])


PIECES = [
    "评论",
    "评分",
    "label",
    "很好",
    "差评",
    "5",
    "0",
    "1e9",
    "★",
    "-",
    '"',
    *",,\t; \n\n\n\r\0",
    "<table><tr><td>",
]


@given(st.lists(st.sampled_from(PIECES), max_size=40))
@settings(max_examples=120)
def test_any_text_is_read_or_refused(pieces):
    check_read_or_refused("".join(pieces).encode())

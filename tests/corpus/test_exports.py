import json

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lrcore.cli import main
from lrcore.corpus.dataset import prepare
from lrcore.i18n import Translator
from lrcore.messages import InputError
from tests.files.builders import EXPORTS, read, zipped

EXPECTED = json.loads((EXPORTS / "expected.json").read_text(encoding="utf-8"))
SAMPLES = {name: (EXPORTS / name).read_bytes() for name in EXPECTED}
SAMPLES["both.zip"] = zipped({name: SAMPLES[name] for name in ("excel_unicode.txt", "old_excel.xls")})


@pytest.mark.parametrize("name", EXPECTED)
def test_inspect_reads_each_export_as_expected(name, capsys):
    expected = {key: value for key, value in EXPECTED[name].items() if key != "about"}
    status = main(["inspect", str(EXPORTS / name), "--json"])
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
        outcome = Translator("zh").message(error)
    else:
        outcome = len(dataset.review_rows) + sum(dataset.set_aside.values()) == len(dataset.table.frame) > 0
    assert outcome


@given(st.sampled_from(list(SAMPLES)), st.floats(0, 1), st.floats(0, 1), st.binary(max_size=3))
@settings(max_examples=120)
def test_a_damaged_export_is_read_or_refused(name, start, lost, junk):
    content = SAMPLES[name]
    cut = int(start * len(content))
    check_read_or_refused(content[:cut] + junk + content[cut + int(lost**3 * len(content)) :])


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

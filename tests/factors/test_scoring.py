import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

from lrcore.factors.scoring import score_table
from lrcore.messages import InputError
from tests.factors.helpers import ask, peer, table_of


def score(answer, frame):
    scored = score_table(answer.analysis, table_of(frame))
    notes = {
        row: [note.code.removeprefix("factor_predict.note_") for note in each]
        for row, each in scored.notes.items()
    }
    return scored, notes


def test_a_second_table_gets_statsmodels_probabilities_however_it_is_typed(orders):
    new = orders.drop(columns="returned").tail(50)
    typed = new.assign(price=new.price.map("¥{:,.1f}".format), channel=new.channel.str.upper())
    scored, notes = score(ask(orders), typed.rename(columns=str.title).iloc[:, ::-1])
    expected = peer(orders).predict(new).to_numpy()
    assert (scored.probabilities, notes) == (pytest.approx(expected), {})
    assert scored.likeliest_first.tolist() == np.argsort(-expected).tolist()


def test_what_the_model_does_not_know_counts_as_average_and_is_noted(orders):
    rows = [(900, 5, "fax"), ("", 5, "app"), ("ask", 5, ""), (90_000, 5, "app"), ("", "", "")]
    scored, notes = score(ask(orders), pd.DataFrame(rows, columns=["price", "discount", "channel"]))
    assert notes == {0: ["unseen"], 1: ["gap"], 2: ["not_a_number", "gap"], 3: ["outside"], 4: ["gap"] * 3}
    known = [{"price": 900, "discount": 5}, {"discount": 5, "channel": "app"}]
    expected = [expit(peer(orders).predict(orders.assign(**each), which="linear").mean()) for each in known]
    assert scored.probabilities[:2] == pytest.approx(expected)
    assert (np.isnan(scored.probabilities[4]), scored.likeliest_first[-1]) == (True, 4)


def test_groups_kept_gaps_marks_and_gap_codes_carry_over(orders):
    frame = orders.assign(
        price=orders.price.mask(orders.index % 9 == 0),
        rating=np.where(orders.index % 11, orders.index % 5 + 1, 99),
        vip=np.where(orders.index % 3, "", "x"),
    )
    answer = ask(frame, grouped=["price"], keep_gaps=["price", "rating"])
    scored, notes = score(answer, frame.head(2))
    assert (scored.probabilities, notes) == (pytest.approx(answer.analysis.model.probabilities[:2, 1]), {})


def test_a_missing_column_is_named(orders):
    with pytest.raises(InputError, match=r"columns_absent.*discount"):
        score(ask(orders), orders.drop(columns="discount"))

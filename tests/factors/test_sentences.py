"""Every sentence's numbers equal the contrast that it names, in a fit that knows only the sentences."""

import re

import numpy as np
import pandas as pd
import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from lrcore.factors.report.sentences import findings
from lrcore.i18n import Translator
from tests.factors.helpers import ask, drawn, peer

CLAIM = re.compile(
    r"(?:Each rise of (?P<step>\S+) in (?P<number>\w+)"
    r"|(?P<category>\w+) “(?P<level>.+)”, compared with “(?P<reference>.+?)”,)"
    r" is associated .* (?P<points>\S+) percentage points (?P<way>\w+)"
    r".* and with (?P<odds>[\d.]+)(?P<unit>% \w+| times)"
)


def tangled(seed):
    """Categories inside one another, a shared level, and numbers that follow from categories."""
    random, rows = np.random.default_rng(seed), 900
    city, plan = random.integers(0, 6, rows), random.choice(["none", "slow", "fast"], rows)
    frame = pd.DataFrame(
        {
            "city": [f"c{each}" for each in city],
            "province": [f"p{each // 2}" for each in city],
            "coast": np.where(city % 3 == 0, "coastal", "inland"),
            "rent": random.integers(10, 90, 6)[city],
            "plan": plan,
            "backup": np.where(plan == "none", "offline", random.choice(["on", "off"], rows)),
            "age": random.integers(18, 70, rows),
        }
    )
    score = random.normal(0, 0.7, 6)[city] + 0.8 * (plan == "fast") - 0.7 * (frame.backup == "on")
    return frame.assign(returned=drawn(score + (frame.age - 50) / 30, seed + 1))


@given(
    st.integers(0, 999),
    st.permutations(list(tangled(0).columns[:-1])),
    st.integers(3, 7),
    st.booleans(),
    st.booleans(),
)
@settings(max_examples=15)
def test_every_sentence_is_true(seed, order, count, per_sd, chosen):
    frame = tangled(seed)[[*order[:count], "returned"]]
    answer = ask(frame, factors=order[:count] if chosen else None)
    sentences = findings(answer, per_sd, Translator("en"))
    used = [name for name in order if any(re.search(rf"(^| in ){name} ", each) for each in sentences)]
    theirs = peer(frame, " + ".join(used))
    assert np.linalg.matrix_rank(theirs.model.exog) == len(theirs.params) == len(sentences) + 1
    claims = [CLAIM.match(each) for each in sentences if "percentage points" in each]
    assume(claims)
    for claim in claims:
        if name := claim["number"]:
            before, after = frame, frame.assign(**{name: frame[name] + float(claim["step"])})
        else:
            before, after = (
                frame.assign(**{claim["category"]: claim[side]}) for side in ("reference", "level")
            )
        sign = {"higher": 1, "lower": -1}[claim["way"]]
        points = 100 * (theirs.predict(after) - theirs.predict(before)).mean()
        ratio = np.exp(theirs.predict(after, which="linear") - theirs.predict(before, which="linear")).mean()
        said = {"% higher": 100 * (ratio - 1), "% lower": 100 * (1 - ratio), " times": ratio}[claim["unit"]]
        assert [sign * float(claim["points"]), float(claim["odds"])] == pytest.approx(
            [points, said], rel=0.05
        )


def test_a_u_shape_is_not_said_to_have_no_effect():
    age = np.arange(2000) % 61 + 19
    answer = ask(pd.DataFrame({"age": age, "returned": drawn(((age - 49) / 20) ** 2 - 2)}))
    assert answer.analysis.effects[0].direction == "unclear"
    assert "not along a straight line" in findings(answer, False, Translator("en"))[0]

import numpy as np
import statsmodels.api as sm
import statsmodels.formula.api as smf

from lrcore.factors.answer import answer_to
from lrcore.factors.question import Question
from lrcore.tables.profile import Profile
from lrcore.tables.table import Table

FORMULA = "price + discount + channel"


def table_of(frame):
    return Table("t.csv", frame.astype("str").fillna("").reset_index(drop=True))


def ask(frame, target="returned", positive="yes", overrules=None, **choices):
    question = Question(target, [positive] if isinstance(positive, str) else positive, **choices)
    return answer_to(question, Profile(table_of(frame), overrules))


def peer(frame, formula=FORMULA):
    frame = frame.assign(y=(frame.returned == "yes").astype(int))
    return smf.glm(f"y ~ {formula}", frame, family=sm.families.Binomial()).fit(tol=1e-13)


def names(answer):
    return [term.name for term in answer.design.terms]


def left_out(answer):
    return {name: why.code.partition(".")[2] for name, why in answer.design.left_out.items()}


def advice(answer):
    return {each.message.code.partition(".")[2]: each for each in (*answer.decisions, *answer.warnings)}


def follow(frame, each):
    """The answer after taking a piece of advice."""
    return answer_to(each.remedy.question, Profile(table_of(frame)))


def effect_of(answer, name):
    return answer.analysis.effects[names(answer).index(name)]


def triple(estimate):
    return [estimate.value, estimate.low, estimate.high]


def drawn(score, seed=0):
    return np.where(np.random.default_rng(seed).random(len(score)) < 1 / (1 + np.exp(-score)), "yes", "no")

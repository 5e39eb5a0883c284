import io
import json
import re

import docx
import numpy as np
import openpyxl
import pandas as pd
import pytest
import statsmodels.formula.api as smf
from PIL import Image
from scipy.special import expit
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import StratifiedKFold
from statsmodels.miscmodels.ordinal_model import OrderedModel

from lrcore.charts import static
from lrcore.cli import main
from lrcore.factors.charts.paper import nomogram_figure
from lrcore.factors.paper.nomogram import nomogram
from lrcore.i18n import Translator
from tests.factors.helpers import ask

ILL = ["--target", "ill", "--positive", "yes"]
approx = pytest.approx
FACTORS = ["--factors", "age", "income", "noise", "sex", "ward"]
MARKUP = "<w:b/>&\x01{x}"


@pytest.fixture
def run(capsys, patients, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def printed(*arguments, frame=patients, lang="en", fails=False):
        frame.to_csv("t.csv", index=False)
        assert bool(main(["factors", "t.csv", *arguments, "--lang", lang, "--json"])) == fails
        output = capsys.readouterr()
        return output.err if fails else json.loads(output.out)

    return printed


@pytest.fixture
def _no_drawing(monkeypatch):
    Image.new("1", (4, 3)).save(file := io.BytesIO(), "png")
    monkeypatch.setattr(static, "png", lambda *_: file.getvalue())
    monkeypatch.setattr(static, "svg", lambda *_: "<svg></svg>")


def words(path):
    paragraphs = docx.Document(path).element.body.xpath(".//w:p")
    return "\n".join("".join(each.xpath(".//w:t/text()")) for each in paragraphs)


def peer(frame, formula):
    return smf.logit(f"y ~ {formula}", frame.assign(y=(frame.ill == "yes") * 1)).fit(disp=False)


def test_labels_steps_and_cuts_give_statsmodels_table(run, patients):
    labels = ["--label", "income", "Pay", "--value-label", "sex", "2", "F", "--value-label", "sex", "1", "M"]
    options = ["--factors", "age", "income", "sex", "--reference", "sex", "1", "--cuts", "age", "60", "50"]
    found = run(*ILL, *options, *labels, "--round-steps")
    frame = patients.assign(
        band=pd.cut(patients.age, [0, 50, 60, 200], right=False), pay=patients.income / 1000
    )
    fitted = peer(frame, "band + pay + I((sex == 2) * 1)")
    assert [each["name"] for each in found["terms"]] == ["age=50 – <60", "age=≥ 60", "Pay", "sex=F"]
    rows = [*found["constants"], *found["terms"]]
    for key, expected in {
        "beta": fitted.params,
        "se": fitted.bse,
        "wald": fitted.tvalues**2,
        "p": fitted.pvalues,
    }.items():
        assert [row[key] for row in rows] == approx(expected.tolist())
    pay = found["terms"][2]
    assert (pay["step"], pay["odds_ratio"]) == (1000, approx(np.exp(fitted.params["pay"])))
    raised = fitted.predict(frame.assign(pay=frame.pay + 1)) - fitted.predict(frame)
    assert pay["points"]["value"] == approx(100 * raised.mean())
    assert [
        each["step"] for each in run(*ILL, "--factors", "age", "income", "--step", "age", "10")["terms"]
    ] == [10, 1]


@pytest.mark.parametrize("option", [[], ["--round-steps"], ["--per-sd"]])
def test_the_printed_equation_gives_the_models_probabilities(run, patients, option):
    frame = patients.assign(age=patients.age + 1950)
    [equation] = run(*ILL, *FACTORS, *option, frame=frame)["equations"]
    code = re.sub(r"\[ward = (\w+)\]", r"(ward == '\1')", equation.removeprefix("logit(P) = "))
    scores = eval(code.translate(str.maketrans("−×", "-*", ",")), dict(frame.items()))
    assert expit(scores).tolist() == approx(peer(frame, "+".join(FACTORS[1:])).predict(), abs=0.003)


def test_a_second_table_is_judged_on_its_complete_rows(run, patients):
    first, second = patients[:150], patients[150:].copy()
    complete = second[3:]
    second.loc[150, "age"], second.loc[151, "ward"], second.loc[152, "ill"] = np.nan, "south", None
    second.to_csv("second.csv", index=False)
    labels = ["--label", "ill", "Illness", "--label", "age", "Age", "--value-label", "ill", "yes", "sick"]
    found = run(*ILL, *FACTORS, *labels, "--validate", "second.csv", "--resamples", "20", frame=first)
    p, is_ill = peer(first, "+".join(FACTORS[1:])).predict(complete), complete.ill == "yes"
    judged = found["second_table"]
    assert (judged["cases"], judged["rows_left_out"], judged["expected"]) == (87, 3, approx(p.sum()))
    assert judged["auc"]["value"] == approx(roc_auc_score(is_ill, p))
    assert judged["sensitivity"]["value"] == approx((p[is_ill] >= found["validation"]["cutoff"]).mean())
    second.drop(columns="ill").to_csv("second.csv", index=False)
    assert run(*ILL, *FACTORS, "--score", "second.csv")["second_table"] is None
    assert "has no column “ill”" in run(*ILL, *FACTORS, "--validate", "second.csv", fails=True)


@pytest.mark.usefixtures("_no_drawing")
@pytest.mark.parametrize(
    ("columns", "start", "is_said"), [("age", 110, True), ("age", 150, False), ("sex", 150, False)]
)
def test_a_second_table_that_repeats_the_first_is_said_to(run, patients, columns, start, is_said):
    frame = patients[["ill", "ward", columns, *["income"] * (columns == "age")]]
    frame[start:].to_csv("second.csv", index=False)
    run(*ILL, "--validate", "second.csv", "--resamples", "20", "--report", "r.docx", frame=frame[:150])
    assert re.findall(r"(\d+) also stand in the first", words("r.docx")) == ["40"] * is_said


@pytest.mark.usefixtures("_no_drawing")
def test_lines_that_are_not_parallel_are_given_as_the_reason(run):
    counts = {"arm": [*"aaabbb"], "grade": [1, 2, 3] * 2, "n": [20, 60, 20, 40, 20, 40]}
    run("--target", "grade", "--report", "r.docx", frame=pd.DataFrame(counts))
    assert re.findall("describes arm(.*?)\\.", words("r.docx")) == [
        ": it differs between the cuts of the outcome"
    ]


def test_the_methods_say_only_what_was_done(run, patients):
    marks = (
        "left out",
        "weighted",
        "Firth",
        "backward",
        "cut into groups",
        "median, with",
        "bootstrap",
        "repeated",
    )
    plain = " ".join(run(*ILL, *FACTORS)["methods"])
    assert [mark for mark in marks if mark in plain] == []
    frame = patients.assign(n=2, rash=np.where((patients.ill == "yes") & (patients.index % 4 == 0), "a", "b"))
    frame.loc[:6, "noise"] = frame.loc[20:40, "income"] = np.nan
    options = ["--weights", "n", "--select", "backward", "--cuts", "age", "55", "--keep-gaps", "income"]
    said = " ".join(run(*ILL, *FACTORS, "rash", *options, "--resamples", "20", frame=frame)["methods"])
    assert [mark for mark in marks if mark not in said] == []
    assert all(part in said for part in ("240 rows, 7 were left out", "466 cases", "20 bootstrap"))


@pytest.mark.usefixtures("_no_drawing")
def test_the_three_documents_hold_the_same_figures_and_users_text_stays_text(run, tmp_path):
    options = [*ILL, *FACTORS, "--select", "unadjusted", "--label", "age", MARKUP, "--resamples", "20"]
    found = run(*options, "--report", "r.docx", "-o", "r.xlsx")
    run(*options, "--report", "r.html")
    sheets = openpyxl.load_workbook("r.xlsx").worksheets
    cells = " ".join(str(cell) for sheet in sheets for row in sheet.values for cell in row)
    said, page = words("r.docx"), (tmp_path / "r.html").read_text(encoding="utf-8")
    auc = "{value:.3f} ({low:.3f}–{high:.3f})".format(**found["validation"]["bootstrap"]["auc"])
    noise = "{odds_ratio:.2f} ({low:.2f}–{high:.2f})".format(
        **found["selection"]["dropped_terms"][0]["unadjusted"]
    )
    for text in (said, page, cells):
        assert all(part in text for part in (auc, noise, f"{found['terms'][0]['wald']:.3f}", "too small"))
    assert "<w:b/>& {x}" in said
    assert "<w:b/>" not in page
    document = docx.Document("r.docx")
    assert len(document.tables) == 6
    for table in document.tables:
        ruled = [
            [side.tag.rpartition("}")[2] for side in row.cells[0]._tc.xpath(".//w:tcBorders/*")]
            for row in table.rows
        ]
        assert ruled == [["top", "bottom"], *[[]] * (len(ruled) - 2), ["bottom"]]
    captions = set(re.findall(r"^((?:Table|Figure)\xa0\d+) ", said, re.MULTILINE))
    assert captions == set(re.findall(r"(?<=See |.., )(?:Table|Figure)\xa0\d+", said))

    run(*ILL, "--factors", "age", "--resamples", "20", "--report", "r.docx")
    docx.Document("r.docx").save("r.docx")
    assert "--overwrite" in run(*options, "--report", "r.docx", fails=True)


@pytest.mark.usefixtures("_no_drawing")
@pytest.mark.parametrize(("kind", "model"), [("ordered", "比例优势模型"), ("unordered", "无序多分类")])
def test_other_outcomes_get_a_chapter_without_what_needs_yes_or_no(run, kind, model):
    options = ["--target", "grade", "--outcome", kind, "--select", "backward", "--validate", "t.csv"]
    found = run(*options, *FACTORS, "--value-label", "grade", "3", "重度", "--report", "r.docx", lang="zh")
    said = words("r.docx")
    assert all(part in said for part in (model, "重度", "Kruskal–Wallis", "正确率", found["equations"][1]))
    assert [part for part in ("约登", "决策曲线", "Hosmer", "Bootstrap", "二元") if part in said] == []
    assert ("列线图" in said) == ("平行线" in said) == (kind == "ordered")


@pytest.mark.parametrize("kind", ["ordered", "unordered"])
def test_other_outcomes_get_an_auc_for_each_cut_or_level(run, patients, kind):
    options = [
        "--outcome",
        kind,
        "--levels",
        "1",
        "2",
        "3",
        "--factors",
        "age",
        "income",
        "--resamples",
        "20",
    ]
    aucs = run("--target", "grade", *options)["validation"]["aucs"]
    frame = patients.assign(income=patients.income / 1000)

    def chances(seen, unseen):
        if kind == "unordered":
            return smf.mnlogit("grade ~ age + income", seen).fit(disp=False).predict(unseen).to_numpy()
        model = OrderedModel(seen.grade, seen[["age", "income"]], distr="logit")
        return model.fit(method="newton", disp=False).predict(unseen[["age", "income"]]).to_numpy()

    crossed = np.empty((len(frame), 3))
    for seen, unseen in StratifiedKFold(5, shuffle=True, random_state=0).split(frame, frame.grade):
        crossed[unseen] = chances(frame.iloc[seen], frame.iloc[unseen])
    assert ["".join(each["levels"]) for each in aucs] == (["23", "3"] if kind == "ordered" else [*"123"])
    for each in aucs:
        levels = np.array(each["levels"], int)
        for name, p in (("apparent", chances(frame, frame)), ("cross_validated", crossed)):
            expected = roc_auc_score(frame.grade.isin(levels), p[:, levels - 1].sum(axis=1))
            assert each[name]["value"] == approx(expected, abs=2e-4)


def test_the_methods_own_up_to_columns_that_were_not_tried(run, patients):
    answers = pd.DataFrame(np.random.default_rng(0).choice([*"abcde"], (240, 60))).add_suffix("、您的看法")
    frame = answers.assign(ill=patients.ill, drug=patients.ill.map({"yes": "given", "no": "withheld"}))
    said = run(*ILL, frame=frame)["methods"][0]
    assert all(
        part in said for part in (": “0、您的看法”, “1、您的看法”.", "58 further", "the outcome: drug.")
    )


def test_the_drawn_nomogram_reads_off_the_models_probability(patients):
    found = nomogram(ask(patients, "ill", factors=["age", "ward"]).analysis)
    figure = nomogram_figure(found, ["P"], Translator("en"))
    _, age, ward, totals, chances = (dict(zip(each.text, each.x, strict=True)) for each in figure.data[1::2])
    fitted = peer(patients, "age + ward")
    for label, place in chances.items():
        total = np.interp(place, list(totals.values()), list(map(float, totals)))
        per_year = (age["60"] - age["40"]) / 20
        case = pd.DataFrame({"age": [40 + (total - ward["west"] - age["40"]) / per_year], "ward": "west"})
        assert fitted.predict(case)[0] == approx(float(label))
    assert len(chances) > 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--cuts age 50 200", "group “≥ 200”"),
        ("--cuts age old", "“old”, given for “age”, is not a number"),
        ("--cuts age", "at least one cut point"),
        ("--cuts ward 3", "ward"),
        ("--step age 0", "must be above 0"),
        ("--step ward 2", "used as a category"),
        ("--label age income", "both be called “income”"),
        ("--label height Height", "height"),
        ("--value-label ward east west", "both be called “west”"),
        ("--value-label ward south S", "south"),
        ("--select backward --select-p 5", "between 0 and 1"),
        ("--select unadjusted --select-p 1e-30", "The nearest is “age”"),
        ("--select backward --interaction age noise", "selection dropped “noise”"),
        ("--resamples 3", "at least 20"),
        ("--report r.doc", ".docx or .html"),
    ],
)
def test_bad_input_names_its_cause(run, options, cause):
    assert cause in run(*ILL, *FACTORS, *options.split(), fails=True)


def test_the_lasso_is_refused_for_other_outcomes(run):
    assert "yes-or-no" in run(
        "--target", "grade", "--outcome", "ordered", *FACTORS, "--select", "lasso", fails=True
    )

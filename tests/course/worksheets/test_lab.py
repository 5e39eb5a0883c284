"""The notebook is run as a student would run it: in order, with the four functions filled in."""

import ast
import io
import json
import re
import zipfile

import matplotlib
import pandas as pd
import pytest

from lrcore.cli import main
from lrcore.course.worksheets.assignments import LAB, answer_key
from lrcore.course.worksheets.lab import FEWEST_USES, LEARNED_REVIEWS, WORDS, Lab, class_reviews, held_out
from lrcore.course.worksheets.notebooks import notebook, write_notebooks
from lrcore.i18n import LANGUAGES, Translator

t = Translator("en")
SOLUTION = {
    "sigmoid": "return 1 / (1 + np.exp(-z))",
    "loss": "p = sigmoid(X @ w + b); return -np.mean(y * np.log(p) + (1 - y) * np.log(1 - p))",
    "gradient": "e = sigmoid(X @ w + b) - y; return X.T @ e / len(y), e.mean()",
    "train": "for _ in range(steps): dw, db = gradient(X, y, w, b); w = w - rate * dw; b = b - rate * db"
    "\n    return w, b",
}


def code_cells(text):
    return ["".join(cell["source"]) for cell in json.loads(text)["cells"] if cell["cell_type"] == "code"]


@pytest.fixture
def run(monkeypatch):
    matplotlib.use("agg")
    monkeypatch.setattr("matplotlib.pyplot.show", lambda: matplotlib.pyplot.close("all"))

    def run_notebook(text, solution):
        names = {}
        for cell in code_cells(text):
            if (found := re.match(r"def (\w+)", cell)) and found[1] in solution:
                cell = re.sub("raise NotImplementedError.*", solution[found[1]], cell)
            exec(cell, names)
        return names

    return run_notebook


@pytest.mark.parametrize(("lang", "number"), [("en", "2024001"), ("zh", "B7")])
def test_a_filled_in_notebook_prints_the_numbers_of_the_key(run, capsys, lang, number):
    t = Translator(lang)
    run(notebook(number, "", "Week 5", t), SOLUTION)
    printed = [line.rsplit(":  ", 1) for line in capsys.readouterr().out.splitlines()[-len(LAB.questions) :]]
    key = answer_key({number: ""}, "Week 5", t, LAB).iloc[0, 2:]
    assert [float(answer) for _, answer in printed] == key.tolist()
    assert all(
        question.startswith(heading) for (question, _), heading in zip(printed, key.index, strict=True)
    )


@pytest.mark.parametrize(
    ("function", "right", "wrong", "hint"),
    [
        ("sigmoid", "-z", "z", "exponent"),
        ("sigmoid", "np.exp", "__import__('math').exp", "array"),
        ("sigmoid", "(1 + np.exp(-z))", "1 + np.exp(-z)", "sigmoid"),
        ("sigmoid", "return ", "", "return"),
        ("loss", "np.mean", "np.sum", "mean"),
        ("loss", "-np.mean", "np.mean", "minus"),
        ("loss", "np.log", "np.log10", "log"),
        ("loss", " + b", "", "loss"),
        ("gradient", " / len(y)", "", "mean"),
        ("gradient", "e.mean()", "e.sum()", "mean"),
        ("gradient", "sigmoid(X @ w + b) - y", "y - sigmoid(X @ w + b)", "sign"),
        ("gradient", "len(y)", "len(w)", "gradient"),
        ("gradient", ", e.mean()", "", "pair"),
        ("train", "w = w - rate * dw", "w -= rate * dw", "in_place"),
        ("train", "range(steps)", "range(1, steps)", "train"),
        ("train", "- rate", "+ rate", "train"),
        ("train", "rate * db", "rate * gradient(X, y, w, b)[1]", "train"),
    ],
)
def test_a_typical_mistake_fails_its_check_with_a_hint(run, function, right, wrong, hint):
    solution = SOLUTION | {function: SOLUTION[function].replace(right, wrong)}
    with pytest.raises(AssertionError, match=re.escape(t(f"lab.hint_{hint}"))):
        run(notebook("1", "", "", t), solution)


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_notebook_leaves_the_work_to_the_student_and_needs_only_usual_packages(run, lang):
    one, other = (notebook(number, "", "", Translator(lang)) for number in "12")
    with pytest.raises(NotImplementedError):
        run(one, {})
    code = "\n".join(code_cells(one))
    assert not [node for node in ast.walk(ast.parse(code)) if getattr(node, "attr", "") == "exp"]
    modules = set(re.findall(r"^(?:import|from) (\w+)", code, re.MULTILINE))
    assert modules == {"numpy", "matplotlib", "base64", "zlib", "collections"}
    # The checks are the same for everyone, so they cannot hold anyone's answers.
    assert "def check_train" in code_cells(one)[1] == code_cells(other)[1]


def test_a_lab_handed_out_today_can_be_marked_by_any_later_version():
    assert LAB.answers("2024001", "") == pytest.approx(
        [0.7109, 0.7885, -0.3394, 0.1627, 0.3299, 0.3029, 0.5879, 0.1841, 417, 3.2365], abs=1e-4
    )


def test_every_students_word_has_a_weight():
    reviews, _ = class_reviews()
    shared = reviews[len(reviews) - LEARNED_REVIEWS : held_out() + LEARNED_REVIEWS]
    assert min(sum(word in review for review in shared) for word in WORDS) >= FEWEST_USES
    assert len({repr(Lab.draw(str(number), "")) for number in range(200)}) == 200


def test_names_and_titles_stay_text_in_notebooks_and_file_names(capsys):
    name, title = "../a\n# %% code\n'); 1/0 # <b>{{ 1 }}\u2028", '"""$x$\\'
    file = io.BytesIO()
    write_notebooks({"A/1": name, "A_1": name, "A?1": name}, title, t, file)
    with zipfile.ZipFile(file) as archive:
        files = archive.namelist()
        text = archive.read(files[0]).decode()
    assert len(set(files)) == 3
    assert not re.search(r"[/\\<\n]", "".join(files))
    exec(code_cells(text)[0], {})
    assert capsys.readouterr().out == f"{title} A/1 {name}\n"
    assert text.count("<b>") == 1


def test_the_command_writes_the_notebooks_and_a_key_apart(tmp_path):
    command = ["lab", "--lang", "en", "007-008", "-o", str(tmp_path / "week.zip")]
    assert (main(command), main(command)) == (0, 0)
    with zipfile.ZipFile(tmp_path / "week.zip") as archive:
        assert archive.namelist() == ["lab 007.ipynb", "lab 008.ipynb"]
    key = pd.read_csv(tmp_path / "week-key.csv")
    assert key.iloc[1, 2:].tolist() == pytest.approx(LAB.answers("008", ""), abs=5e-4)
    with zipfile.ZipFile(tmp_path / "week.zip", "w") as archive:
        archive.writestr("thesis.txt", "years of work\n" * 9)
    assert main(command) == 2

import numpy as np
import pandas as pd
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from lrcore.i18n import Translator
from lrcore.messages import InputError
from lrcore.projects import listing
from lrcore.reviews.corpus.dataset import prepare
from lrcore.reviews.findings.record import find
from lrcore.reviews.project import answers, batches, results
from lrcore.reviews.project.project import read_frame
from lrcore.store import documents
from lrcore.tables.read.reading import read_table
from lrcore.tables.table import ReadOptions
from lrcore.text.folding import fingerprints
from tests.reviews.project.shop import DATE, FOLLOW_UP, ID, PRODUCT, STARS, TEXT, add, dataset, export, rows


@pytest.mark.parametrize("without", [[], [ID], [ID, DATE, PRODUCT]])
def test_next_months_export_adds_only_what_is_new(without):
    # With nothing but text and stars, two customers who wrote the same sentence are one review.
    shop = rows(0, 1000).drop(columns=without)
    if DATE in without:
        shop = shop[~pd.Index(fingerprints(shop[TEXT].tolist())).duplicated()]
    add(shop[:400])
    project, batch = add(shop[200:900], "april.xlsx")
    assert Translator("en").message(batch.account) == "700 rows: 500 new, 200 already here"
    assert dataset(project).table.frame[TEXT].tolist() == shop[TEXT][:900].tolist()


def test_the_same_file_as_excel_saves_it_adds_nothing():
    project, _ = add(rows(0, 100).drop(columns=ID))
    typed = rows(0, 100).drop(columns=ID).astype({STARS: float})
    typed[DATE] = pd.to_datetime(typed[DATE])
    assert add(typed.sample(frac=1, random_state=0), "again.xlsx")[1].new == 0
    assert len(dataset(project).texts) == 100


def test_a_follow_up_updates_its_review_and_an_older_export_does_not_take_it_away():
    before = rows(0, 20).assign(**{FOLLOW_UP: ""})
    after = before.copy()
    after.loc[3, FOLLOW_UP] = "用了一个月就坏了"
    project, _ = add(before)
    ids = dataset(project).ids
    _, batch = add(after)
    add(before)
    assert (batch.new, batch.updated) == (0, 1)
    assert dataset(project).texts[3].endswith("用了一个月就坏了")
    assert (dataset(project).ids == ids).all()
    batches.remove(project, batch.number)
    assert dataset(project).texts[3] == before.loc[3, TEXT]


def test_the_column_choices_are_reused_even_under_other_names():
    project, _ = add(rows(0, 50))
    batches.choose(project, group=ID, keep_neutral=True)
    _, batch = add(rows(40, 80).rename(columns={TEXT: "content", ID: "评价id"}))
    merged = dataset(project)
    assert (batch.new, merged.group_column, merged.choices.keep_neutral) == (30, ID, True)
    assert list(merged.table.frame.columns) == list(rows(0, 1).columns)
    assert [note.values for note in batch.notes] == [{"theirs": "content", "ours": TEXT}]


def test_removing_a_batch_keeps_what_another_holds_and_leaves_no_trace_of_the_rest():
    project, first = add(rows(0, 60))
    add(rows(40, 100))
    answers.answer(project, {1: "negative", 50: "positive"})
    batches.remove(project, first.number)
    assert dataset(project).ids.tolist() == list(range(41, 101))
    assert [each.id for each in project.state().answers] == [50]
    with project.store.transaction() as parts:
        assert parts.names() == {"state", "kind", *project.state().parts}
    assert rows(0, 1)[TEXT][0] not in read_frame(project.get(project.state().removed)).to_csv()


@pytest.mark.parametrize("without", [[STARS], [ID, STARS], [ID, DATE, PRODUCT, STARS]])
def test_answers_come_back_with_their_reviews(without):
    shop = rows(0, 120).drop(columns=without)
    shop = shop[~pd.Index(fingerprints(shop[TEXT].tolist())).duplicated()]
    project, first = add(shop[:80])
    add(shop[60:])
    draws = answers.upcoming(results.analysis(project).scored, project.state(), 12)
    answers.answer(project, {each.id: "negative" for each in draws[:10]}, draws)
    before, state = find(results.analysis(project)).share, project.state()
    batches.remove(project, first.number)
    assert len(project.state().answers) < 10
    add(shop[:80], "again.xlsx")
    assert set(project.state().answers) == set(state.answers)
    assert set(project.state().waiting) == set(state.waiting)
    assert dataset(project).table.frame[TEXT].tolist() == shop[TEXT].tolist()
    assert vars(find(results.analysis(project)).share) == pytest.approx(vars(before))
    assert project.state().removed is None


def test_each_files_account_follows_a_removal():
    project, first = add(rows(0, 50))
    assert add(rows(0, 50))[1].new == 0
    batches.remove(project, first.number)
    assert [(each.rows, each.new) for each in project.state().exports.batches] == [(50, 50)]


def test_a_wrong_choice_of_column_loses_no_answer():
    project, _ = add(
        rows(100, 160)[[TEXT, PRODUCT]].assign(店="这是一家开了很多年的老店，吃的穿的用的，什么东西都有卖")
    )
    answers.answer(project, {3: "negative", 20: "positive", 41: "mixed"})
    before = project.state().answers
    batches.choose(project, text="店")
    assert len(dataset(project).ids) < 10
    batches.choose(project, text=TEXT)
    assert set(project.state().answers) == set(before)
    assert dataset(project).ids.tolist() == list(range(1, 61))


@pytest.mark.parametrize("without", [[], [ID]])
def test_a_project_and_stacked_files_follow_the_later_capture_alike(without):
    first = rows(0, 100).drop(columns=without).assign(**{STARS: "5"})
    later = first[20:].assign(**{FOLLOW_UP: ""})
    later.loc[30:69, STARS] = "1"
    add(first)
    project, batch = add(pd.concat([later, later[:7]]))
    account = "87 rows: 0 new, 80 already here, 7 repeats dropped; 40 changed"
    assert Translator("en").message(batch.account) == account
    ours, stacked = dataset(project), prepare(read_table([export(first), export(later)]))
    assert (ours.ratings == "negative").sum() == (stacked.ratings[stacked.counted] == "negative").sum() == 40
    assert sorted(ours.reviews.texts) == sorted(stacked.reviews.texts)
    assert ours.usable == stacked.usable


def test_a_change_made_during_the_matching_is_kept_and_readers_are_not_held_up():
    project, _ = add(rows(0, 20))
    others = [rows(20, 30)]

    def meanwhile(share, doing):
        answers.answer(project, {1: "mixed"})
        while others:
            add(others.pop())

    batches.add(project, batches.read_uploads([export(rows(25, 40))]), progress=meanwhile)
    assert [each.new for each in project.state().exports.batches] == [20, 10, 10]
    assert len(project.state().answers) == 1


def test_a_file_is_read_another_way_without_the_original():
    project, batch = add(rows(0, 30))
    answers.answer(project, {5: "mixed"})
    batches.read_again(project, batch.number, ReadOptions(separator=","))
    state = project.state()
    assert (len(state.answers), state.exports.batches[0].options.separator) == (1, ",")
    batches.read_again(project, state.exports.batches[0].number, ReadOptions(header_row=11))
    assert len(dataset(project).texts) == 20


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (rows(50, 300).assign(**{STARS: lambda f: 2 * f[STARS].astype(int)}), "corpus.other_scale"),
        (pd.DataFrame({"a": [1, 2, 3], "b": [4, 5, 6]}), "project.in_file"),
    ],
)
def test_a_refused_file_is_named_and_changes_nothing(frame, code):
    project, _ = add(rows(0, 50))
    before = project.state()
    with pytest.raises(InputError) as refusal:
        batches.add(project, batches.read_uploads([export(rows(400, 410)), export(frame, "wrong.csv")]))
    assert (refusal.value.code, project.state()) == (code, before)
    assert "wrong.csv" in Translator("zh").message(refusal.value)


def test_a_refused_first_file_starts_no_project():
    with pytest.raises(InputError):
        add(pd.DataFrame({"a": [1, 2, 3], "b": [4, 5, 6]}))
    assert listing.entries() == []


@given(st.lists(st.tuples(st.integers(0, 50), st.integers(3, 30)), min_size=2, max_size=4))
@settings(max_examples=8, suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_any_exports_in_any_order_give_each_review_once(spans):
    for start, length in spans:
        project, _ = add(rows(start, start + length))
    wanted = np.unique(np.concatenate([rows(start, start + length)[ID] for start, length in spans]))
    assert sorted(dataset(project).table.frame[ID]) == wanted.tolist()
    documents.delete(project)


def test_a_column_that_one_capture_lacks_is_taken_from_the_other():
    add(rows(0, 40).drop(columns=DATE).assign(**{FOLLOW_UP: ""}))
    later = rows(0, 40).drop(columns=STARS).assign(**{FOLLOW_UP: ["坏了"] + [""] * 39})
    frame = dataset(add(later)[0]).table.frame
    assert frame[[STARS, DATE]].equals(rows(0, 40)[[STARS, DATE]])
    assert frame[FOLLOW_UP][0] == "坏了"


def test_each_export_has_its_own_order_of_day_and_month():
    add(rows(0, 3).assign(**{DATE: ["02/03/2026", "13/03/2026", "14/03/2026"]}))
    add(rows(3, 5).assign(**{DATE: ["04/02/2026", "04/13/2026"]}))
    project, _ = add(rows(5, 6).assign(**{DATE: "01/05/2026"}))
    days = [day.removeprefix("2026-") for day in dataset(project).days().astype(str)]
    assert days == ["03-02", "03-13", "03-14", "04-02", "04-13", "05-01"]

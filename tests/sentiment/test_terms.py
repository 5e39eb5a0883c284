import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer, TfidfVectorizer

from lrcore.sentiment.fitting import Fitter
from lrcore.sentiment.reviews import Reviews
from lrcore.sentiment.scaling import design, learn_scaling
from lrcore.sentiment.settings import Settings
from lrcore.sentiment.terms import Recipe
from lrcore.sentiment.vocabulary import learn_vocabulary
from lrcore.text.folding import fold, is_content
from lrcore.text.negation import negated
from lrcore.text.units import joined, split


def negated_part(text):
    units = split([text])
    spans = zip(units.starts[negated(units)], units.stops[negated(units)], strict=True)
    return "".join(joined([text])[start:stop] for start, stop in spans)


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("不满意", "满意"),
        ("没让我失望啊", "让我失望"),
        ("不好，便宜", "好"),
        ("不好 便宜", "好"),
        ("不错的东西", ""),
        ("不得不夸", ""),
        ("特别好", ""),
        ("没想到很好", ""),
        ("不是不好", "是不"),
        ("It ISN’T good. Fine", "good"),
        ("不", ""),
    ],
)
def test_negation_reaches_what_follows(text, part):
    assert negated_part(text) == part


@given(st.lists(st.text("好差快慢大小", min_size=1, max_size=12), min_size=2, max_size=20))
def test_terms_are_scikit_learns_character_ngrams_with_edges(texts):
    def ngrams(text):
        text = f"|{text}|"
        return [
            text[i : i + n] for n in (1, 2, 3) for i in range(len(text) - n + 1) if text[i : i + n] != "|"
        ]

    theirs = CountVectorizer(analyzer=ngrams, binary=True).fit_transform(texts).toarray()
    theirs = theirs[:, theirs.sum(axis=0) >= 2]
    ours = learn_vocabulary(texts, Recipe(), (), 10_000)[1].toarray()
    assert not ours[:, 1::2].any()
    assert sorted(ours[:, ::2].T.tolist()) == sorted(theirs.T.tolist())


def test_classic_rows_are_scikit_learns_tfidf_with_one_character_words(reviews):
    texts = [text for text in reviews.texts if all("一" <= each <= "龥" or each in "，。" for each in text)]
    recipe = Recipe("classic")
    counts = learn_vocabulary(texts, recipe, ("的",), 10_000)[1]
    scaling = learn_scaling(recipe, counts, np.zeros(len(texts), int), 2)
    ours = design(counts, scaling, np.arange(len(texts)))

    def words(text):
        return [word for word in recipe.segmenter.cut(text) if is_content()[ord(word[0])] and word != "的"]

    vectorizer = TfidfVectorizer(analyzer=words, min_df=2)
    theirs = vectorizer.fit_transform(texts)
    assert "差" in vectorizer.vocabulary_
    assert ours.shape == theirs.shape
    np.testing.assert_allclose((ours @ ours.T).toarray(), (theirs @ theirs.T).toarray(), atol=1e-5)


def test_counts_do_not_depend_on_batches(reviews, monkeypatch):
    whole = learn_vocabulary(reviews.texts, Recipe(), (), 10**6)[1]
    monkeypatch.setattr("lrcore.sentiment.vocabulary._BATCH_CHARACTERS", 3000)
    parts = learn_vocabulary(reviews.texts, Recipe(), (), 10**6)[1]
    assert (whole @ whole[:200].T != parts @ parts[:200].T).nnz == 0


def test_user_words_stay_whole_and_private():
    assert Recipe(user_words=("小熊熊牌",)).segmenter.cut("小熊熊牌很好")[0] == "小熊熊牌"
    assert Recipe().segmenter.cut("小熊熊牌很好")[0] != "小熊熊牌"


@pytest.mark.parametrize("script", ["s2t", "s2tw", "s2hk"])
def test_traditional_script_folds_to_the_same_text(script):
    text = "客服回复很快，像想象中那么好，了解了，穿着舒服，家具里面干净，头发后面发货"
    assert fold(pytest.importorskip("opencc").OpenCC(script).convert(text)) == fold(text)


def test_folded_words_are_still_in_the_dictionary():
    assert Recipe().segmenter.cut("為什麼攝像頭") == ["为什么", fold("摄像头")]


@pytest.mark.parametrize("recipe", ["default", "classic"])
def test_fitting_does_not_write_to_the_counts_that_its_threads_share(recipe):
    texts = ["质量 很好 很好 物流 很快", "物流 太慢 质量 太差", "很快 很好 质量", "太差 太差 太慢 物流"] * 5
    fitter = Fitter.of(
        Reviews(texts, np.array([1, 0] * 10), ("negative", "positive")), Settings(recipe=recipe)
    )
    before = fitter.counts.indices.copy(), fitter.counts.data.copy()
    list(fitter.path(np.ones(len(texts), bool)))
    np.testing.assert_array_equal((fitter.counts.indices, fitter.counts.data), before)

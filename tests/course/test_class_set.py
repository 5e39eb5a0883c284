from lrcore.course.class_set import class_set


def test_every_fingerprint_finds_one_short_review():
    reviews = class_set()
    assert len(set(reviews.texts)) == len(reviews) > 1400
    assert all(10 <= len(text) <= 40 for text in reviews.texts)


def test_a_slice_holds_both_classes_in_proportion():
    labels = class_set().labels
    assert all(0.35 < labels[start : start + 200].mean() < 0.55 for start in range(0, 1400, 200))


def test_a_label_is_the_one_that_was_read_again():
    labels = dict(zip(class_set().texts, class_set().labels, strict=True))
    # SnowNLP has these two the other way round.
    assert labels["这真是一本好书，而且价钱又便宜。真好呀！"] == 1
    assert labels["房间不敢恭维，太旧了，而且有味道。"] == 0

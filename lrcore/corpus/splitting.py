"""Repeats out, then rows dealt into a held-out part and folds, with each class in proportion."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.corpus.reviews import Reviews
from lrcore.text.folding import fingerprints


def distinct(reviews: Reviews) -> Reviews:
    """One copy of each text, with the label that most of its copies have. With no majority, none."""
    group = pd.factorize(fingerprints(reviews.texts))[0]
    pair = pd.factorize(group * len(reviews.classes) + reviews.labels)[0]
    majority = 2 * np.bincount(pair)[pair] > np.bincount(group)[group]
    return reviews.take(np.flatnonzero(majority & ~pd.Index(pair).duplicated()))


def hold_out(labels: NDArray[np.intp], share: float, seed: int) -> NDArray[np.bool_]:
    """Unless `share` is 0, at least one row of each class."""
    held = np.zeros(len(labels), dtype=bool)
    if share:
        for rows in _shuffled_classes(labels, seed):
            held[rows[: max(1, round(share * len(rows)))]] = True
    return held


def deal_folds(labels: NDArray[np.intp], count: int, seed: int) -> NDArray[np.intp]:
    """Each row's fold. There are fewer than `count` if a class is too small to appear in them all."""
    classes = _shuffled_classes(labels, seed)
    folds = np.empty(len(labels), dtype=np.intp)
    folds[np.concatenate(classes)] = np.arange(len(labels)) % min(count, *map(len, classes))
    return folds


def balanced_sample(labels: NDArray[np.intp], size: int, seed: int = 0) -> NDArray[np.intp]:
    """At most `size` rows, an equal share for each class, so that a rare class is heard."""
    classes = _shuffled_classes(labels, seed) or [labels]
    return np.sort(np.concatenate([rows[: size // len(classes)] for rows in classes]))


def _shuffled_classes(labels: NDArray[np.intp], seed: int) -> list[NDArray[np.intp]]:
    order = np.random.default_rng(seed).permutation(len(labels))
    return [order[labels[order] == label] for label in np.unique(labels)]

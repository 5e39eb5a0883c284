"""Repeats out, then rows dealt into a held-out part and folds."""

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from lrcore.sentiment.reviews import Reviews
from lrcore.text.folding import fingerprints
from lrcore.text.units import mix

_FEWEST_TO_LEARN = 3


def distinct_rows(
    prints: NDArray[np.uint64], labels: NDArray[np.intp]
) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Which rows are kept, and which are conflicts. The others are repeats. A negative label is no label.

    Of rows with one fingerprint, the first with the majority's label is kept, and the first with each
    other label is a conflict. With no majority none is kept; with no label at all, the first is.
    """
    group, labelled = pd.factorize(prints)[0], labels >= 0
    pair = pd.factorize(group * (labels.max(initial=0) + 2) + np.maximum(labels, -1) + 1)[0]
    votes, first = np.bincount(group, weights=labelled)[group], ~pd.Index(pair).duplicated()
    majority = labelled & (2 * np.bincount(pair)[pair] > votes)
    return first & (majority | (votes == 0)), first & labelled & ~majority


def distinct(reviews: Reviews) -> Reviews:
    """One copy of each text, with the label that most of its copies have. With no majority, none."""
    return reviews.take(np.flatnonzero(distinct_rows(fingerprints(reviews.texts), reviews.labels)[0]))


def hold_out(
    prints: NDArray[np.uint64], labels: NDArray[np.intp], share: float, seed: int
) -> NDArray[np.bool_]:
    """A text's side follows from its fingerprint alone, so new reviews move no old one across the line.

    If that leaves a class with nothing to test or too little to learn, nothing is held out.
    """
    held = _lottery(prints, seed) < share
    tested, total = np.bincount(labels, weights=held), np.bincount(labels)
    return held & (tested >= 1).all() & (total - tested >= _FEWEST_TO_LEARN).all()


def deal_folds(
    prints: NDArray[np.uint64], labels: NDArray[np.intp], count: int, seed: int
) -> NDArray[np.intp]:
    """Each row's fold, with each class in proportion, whatever the order of the rows.

    There are fewer than `count` if a class is too small to appear in them all.
    """
    folds = np.empty(len(labels), dtype=np.intp)
    count = min(count, np.unique(labels, return_counts=True)[1].min())
    folds[np.lexsort((_lottery(prints, seed), labels))] = np.arange(len(labels)) % count
    return folds


def balanced_sample(labels: NDArray[np.intp], size: int, seed: int = 0) -> NDArray[np.intp]:
    """At most `size` rows, an equal share for each class, so that a rare class is heard."""
    order = np.random.default_rng(seed).permutation(len(labels))
    classes = [order[labels[order] == label] for label in np.unique(labels)] or [labels]
    return np.sort(np.concatenate([rows[: size // len(classes)] for rows in classes]))


def _lottery(prints: NDArray[np.uint64], seed: int) -> NDArray[np.float64]:
    """A number from 0 to 1 for each fingerprint."""
    return mix(prints + np.uint64(seed % 2**64)) / 2**64

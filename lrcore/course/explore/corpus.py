"""Reviews cut into words, which is all that the browser needs in order to train on them."""

import hashlib
from pathlib import Path

import msgspec
import numpy as np

from lrcore.course import class_set
from lrcore.messages import InputError
from lrcore.sentiment.builtin import snownlp_files
from lrcore.sentiment.cache import cached
from lrcore.sentiment.reviews import NEGATIVE, POSITIVE, Reviews

# The first is the default, and 不 takes it across the boundary.
EXAMPLES = ("房间干净", "房间不干净", "散热太差，风扇很吵", "外观漂亮，就是有点重")
LONGEST = 200  # characters of a review
MOST_OF_A_CLASS = 750
FEWEST_OF_A_CLASS = 15
MOST_UNEVEN = 4  # reviews of the larger class for each one of the smaller
_CUTTING = Path(class_set.__file__).with_name("reviews.py")


class Corpus(msgspec.Struct, frozen=True):
    """The first third of the reviews is held out, and only those have their text here."""

    id: str
    texts: list[str]
    labels: list[int]
    documents: list[list[int]]  # each review's words, as places in `words`
    words: list[str]
    classes: tuple[str, ...]
    examples: dict[str, list[str]]  # already cut, so that the screen opens without loading jieba

    @property
    def learnable(self) -> int:
        return len(self.labels) - len(self.texts)


def class_corpus() -> Corpus:
    return cached(
        "class-set",
        [*snownlp_files(), class_set.LABELS, Path(class_set.__file__), _CUTTING, Path(__file__)],
        lambda: _cut(class_set.class_set()),
        msgspec.json.encode,
        msgspec.json.Decoder(Corpus).decode,
    )


def sample_corpus(own: Reviews) -> Corpus:
    """A sample of a user's reviews. It favours the rarer class, which would otherwise hardly show."""
    classes = (NEGATIVE, POSITIVE) if {NEGATIVE, POSITIVE} <= set(own.classes) else own.classes
    if len(classes) != 2:
        raise InputError("explore.two_classes")
    random = np.random.default_rng(0)
    groups = [random.permutation(np.flatnonzero(own.labels == own.classes.index(name))) for name in classes]
    if (fewest := min(map(len, groups))) < FEWEST_OF_A_CLASS:
        raise InputError("explore.too_few", fewest=FEWEST_OF_A_CLASS)
    groups = [rows[: min(MOST_OF_A_CLASS, MOST_UNEVEN * fewest)] for rows in groups]
    # Each class is spread evenly along the order, so that every slice holds both.
    order = np.argsort(np.concatenate([(np.arange(len(rows)) + 0.5) / len(rows) for rows in groups]))
    texts = [own.texts[row][:LONGEST] for row in np.concatenate(groups)[order]]
    return _cut(Reviews(texts, np.repeat([0, 1], list(map(len, groups)))[order], classes))


def _cut(chosen: Reviews) -> Corpus:
    from lrcore.course import reviews  # The home page imports this module, and needs no scikit-learn.

    places: dict[str, int] = {}
    documents = [
        [places.setdefault(word, len(places)) for word in reviews.cut(text)] for text in chosen.texts
    ]
    return Corpus(
        id=hashlib.sha256(msgspec.json.encode([chosen.texts, chosen.labels.tolist()])).hexdigest(),
        texts=list(chosen.texts[: len(chosen) // 3]),
        labels=chosen.labels.tolist(),
        documents=documents,
        words=list(places),
        classes=chosen.classes,
        examples={text: reviews.cut(text) for text in EXAMPLES},
    )

"""The fixture `topic`: in `test_LESSON.py`, `test_TOPIC_answer` gets that topic as a class sees it."""

import re

import pytest

from lrcore.address import to_text
from lrcore.course.lesson import load
from lrcore.i18n import LANGUAGES, catalogue


def figures(text):
    """The numbers in a sentence, without their signs. The 1 in L1 is none."""
    return set(re.findall(r"(?<![A-Za-z\d])\d+(?:[.,]\d+)*", text))


class Shown:
    def __init__(self, lesson, name):
        self.topic, texts = load(lesson).topics[name], catalogue(f"lesson_{lesson}")
        self.question, self.answer = texts[f"{name}_try"], texts[f"{name}_answer"]
        self.checked = figures(" ".join(map(to_text, self.topic.answer.values())))

    def asked(self, **changes):
        """The last scene while the question is open."""
        return self.topic.film(self.topic.defaults | changes)[-1]

    def answered(self, **changes):
        return self.asked(**self.topic.answer | changes)

    def before(self, **changes):
        """The values in the sentence under the picture."""
        return self.asked(**changes).result.values

    def after(self, **changes):
        return self.answered(**changes).result.values

    def says(self, *computed):
        """The answer gives these figures, in both languages."""
        stated = figures(" ".join(map(str, computed)))
        assert all(stated <= figures(self.answer[lang]) for lang in LANGUAGES), (stated, self.answer)
        self.checked |= stated

    def unchecked(self):
        """The answer's figures that are neither settings, nor in the question, nor passed to `says`."""
        new = [figures(self.answer[lang]) - figures(self.question[lang]) for lang in LANGUAGES]
        return set().union(*new) - self.checked


@pytest.fixture
def topic(request):
    name = request.node.originalname.removeprefix("test_").removesuffix("_answer")
    shown = Shown(request.path.stem.removeprefix("test_"), name)
    yield shown
    assert not shown.unchecked(), "no test computes these figures of the answer"

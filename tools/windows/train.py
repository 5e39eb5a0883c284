"""Leaves every built-in model in the cache folder."""

from lrcore.course.explore.corpus import class_corpus
from lrcore.reviews.subjects.tone import tone_model
from lrcore.sentiment.opinion import no_opinion
from lrcore.sentiment.starter import starter_model

starter_model()
no_opinion(["好"])
tone_model()
class_corpus()

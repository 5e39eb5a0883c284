"""Reading numbers off a scene."""

from lrcore.course.scene import Label


def number(text):
    return float(text.replace("−", "-").removesuffix("%"))


def labels(panel):
    return [mark.text for mark in panel.marks if isinstance(mark, Label)]


def accuracies(scene):
    return [number(text) / 100 for text in labels(scene.panels[0])]

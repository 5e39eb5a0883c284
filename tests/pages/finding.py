import re


def control(app, key):
    """The widget that `lrcore.ui.controls` drew for `key`, in whichever language and version."""
    pattern = re.compile(rf"{re.escape(key)}-(en|zh)(-\d+)?")
    return next(each for each in app.main if pattern.fullmatch(getattr(each, "key", None) or ""))

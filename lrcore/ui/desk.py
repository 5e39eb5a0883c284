"""This browser's desk."""

from lrcore.store.desk import Desk
from lrcore.ui.access import browser_id


def desk() -> Desk:
    return Desk(browser_id())

"""Every lesson: the page's address says which."""

from lrcore.ui.lessons import show_lesson

show_lesson()

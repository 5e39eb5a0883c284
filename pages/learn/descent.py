from lrcore.ui.lessons import show_lesson

show_lesson()

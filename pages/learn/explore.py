from lrcore.ui.explore import show_explorer

show_explorer()

"""The factors page: the question put to a table, and the views of its answer."""

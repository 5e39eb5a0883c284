"""The course: lessons, the playground, worksheets and the student pack."""

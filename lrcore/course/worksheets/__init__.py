"""Worksheets and a lab whose numbers follow from a student's number, their keys, and their marking."""

"""What is handed on: the report, the workbook and the JSON."""

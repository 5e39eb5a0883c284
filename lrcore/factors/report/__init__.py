"""Which factors matter, in words and tables: for the page, the command line, the workbook and the report."""

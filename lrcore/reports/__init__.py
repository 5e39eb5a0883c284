"""Results to self-contained pages and workbooks."""

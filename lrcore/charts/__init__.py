"""Results to Plotly figures, in one theme."""

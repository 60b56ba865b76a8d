"""Balance-sheet scenarios: changes to a WASDE report, and the outlook that results."""

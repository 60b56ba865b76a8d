"""Walk-forward quantile and decile predictions of a spread, and their explanations."""

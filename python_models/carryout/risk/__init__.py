"""Walk-forward forecasts of the distribution of a spread's move, and their baselines."""

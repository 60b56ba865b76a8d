"""Datasets, deciles, seasonal baselines and estimators that the outlook and the drivers share."""

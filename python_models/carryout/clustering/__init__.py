"""Clustering of price series by their features or by their paths.

scikit-learn and scipy are imported inside functions, so a build with no stale fit loads neither.
"""

"""Fitted trees as flat arrays, and exact algorithms that explain them."""

"""Downloading, parsing and storing input files, as the rows of the raw tables."""

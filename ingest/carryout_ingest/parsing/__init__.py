"""Conversion of files to grids of text cells, and a parser for each cell type."""

"""Selectors and figures that several pages share, or that are too large for a page's module."""

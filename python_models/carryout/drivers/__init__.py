"""The drivers of a spread: six feature importance methods, and the effects of the main features."""

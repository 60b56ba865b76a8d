"""The task builders and output schemas of the Python models."""

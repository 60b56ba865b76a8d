"""The reader for price tables that have no publisher-specific reader."""

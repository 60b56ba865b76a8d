"""Input files, the registry of ingested files, and the cache of their parsed rows."""

"""The operations that change a workspace's originals, registry and parse cache."""

from carryout_ingest.pipeline.ingest import IngestResult, ingest_files, ingest_input_file
from carryout_ingest.pipeline.parse import load_release_dates, refresh_parse_cache
from carryout_ingest.pipeline.remove import prune_originals, remove_sources

__all__ = [
    "IngestResult",
    "ingest_files",
    "ingest_input_file",
    "load_release_dates",
    "prune_originals",
    "refresh_parse_cache",
    "remove_sources",
]

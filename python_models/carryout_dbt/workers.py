"""The joblib backend of parallel tasks: local processes or a Dask cluster."""

import warnings
from functools import cache
from typing import Any

import duckdb

from carryout_workspace.errors import UserError

CONNECT_TIMEOUT_SECONDS = 5


def get_parallel_config(session: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    """Return the `joblib.parallel_config` arguments for the workspace's settings."""
    [(scheduler_url,)] = session.sql(
        "select settings ->> 'dask_scheduler' from raw.workspace"
    ).fetchall()
    if not scheduler_url:
        # loky replaces a worker whose memory has grown by 300 MB. No task is lost.
        warnings.filterwarnings("ignore", "A worker stopped while some jobs", UserWarning)
        return {"backend": "loky"}
    client, error_message = _connect_client(scheduler_url)
    if error_message:
        raise UserError(f"studies.yml: dask_scheduler: {error_message}, or remove the setting.")
    return {"backend": "dask", "client": client}


@cache
def _connect_client(scheduler_url: str) -> tuple[Any, str | None]:
    """Return a client or an error message. Both are cached, as each connection calls this."""
    try:
        from distributed import Client

        return Client(scheduler_url, timeout=CONNECT_TIMEOUT_SECONDS), None
    except ImportError:
        return None, "Dask is not installed. Install carryout with its `dask` extra"
    except OSError, ValueError:
        return None, f"cannot connect to a Dask scheduler at {scheduler_url}. Start it"

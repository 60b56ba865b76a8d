"""The entry point of the dbt subprocess. An installed tool's `dbt` is not on the PATH."""

import gc


def defer_garbage_collection() -> None:
    """dbt allocates millions of long-lived objects, so frequent collections free nothing."""
    gc.set_threshold(200_000)


if __name__ == "__main__":
    defer_garbage_collection()
    from dbt.cli.main import cli

    try:
        cli(prog_name="dbt")
    finally:
        gc.freeze()  # Skips the collections at exit.

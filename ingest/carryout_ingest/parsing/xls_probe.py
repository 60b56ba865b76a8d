"""A trial load of an xls workbook in a child process.

An xls file has no checksum, and fastexcel trusts its sizes: one corrupt byte can make it request
gigabytes and abort the process. The child's memory is limited where the system supports that.
"""

import subprocess
import sys
from contextlib import suppress

import fastexcel

BASE_MEMORY_BYTES, MEMORY_BYTES_PER_FILE_BYTE = 1_000_000_000, 50


def probe_xls(data: bytes) -> None:
    """Raise ValueError if loading `data` makes fastexcel panic or abort."""
    command = [sys.executable, "-P", __file__]
    if subprocess.run(command, input=data, capture_output=True, check=False).returncode:
        raise ValueError("the xls workbook has an invalid record, or a cell far outside its table")


def _load_standard_input() -> None:
    data = sys.stdin.buffer.read()
    with suppress(ImportError, ValueError, OSError):
        import resource

        limit = BASE_MEMORY_BYTES + MEMORY_BYTES_PER_FILE_BYTE * len(data)
        resource.setrlimit(resource.RLIMIT_DATA, (limit, limit))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    with suppress(fastexcel.FastExcelError):  # The parent reports it, with its cause.
        fastexcel.read_excel(data)  # This loads every sheet of an xls file.


if __name__ == "__main__":
    _load_standard_input()

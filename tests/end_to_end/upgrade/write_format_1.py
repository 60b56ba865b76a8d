"""Write format_1.zip, a synthetic workspace, with the `carryout` command of commit fc4d86d.

Usage: python write_format_1.py CARRYOUT_COMMAND OUTPUT_ZIP
"""

import shutil
import subprocess
import sys
import tempfile
import zipfile
from datetime import date, timedelta
from pathlib import Path

SETTINGS = """
studies:
  corn: {kind: spreads, commodity: corn, spreads: [NZ], max_days_to_expiry: 300}
  growth: {kind: amplitude, series: [auto/*], k: 2}
interest: {margin_pct: 3, default_pct: 6}
publication_lag_days: {dollar: 7}
"""
DAYS = [day for offset in range(40) if (day := date(2024, 3, 1) + timedelta(offset)).weekday() < 4]


def format_prices(start, step, date_format="%F"):
    rows = (
        f"{day:{date_format}},{start + step * index + index % 3}\n"
        for index, day in enumerate(DAYS)
    )
    return "Date,Close\n" + "".join(rows)


def write_inputs(directory):
    contents = {
        "ZCN24.csv": format_prices(450, 0.25),
        "december.csv": format_prices(470, 0.5),
        "usd.csv": format_prices(100, 0.1, "%d/%m/%Y"),
        "removed.csv": format_prices(10, 0.1),
    }
    for name, content in contents.items():
        (directory / name).write_text(content)
    with zipfile.ZipFile(directory / "stocks.zip", "w") as archive:
        for index, name in enumerate(["ASH", "ELM", "FIR", "OAK", "YEW"]):
            archive.writestr(f"{name}.csv", format_prices(100, index))


def write_workspace(command, output_path):
    with tempfile.TemporaryDirectory() as name:
        directory = Path(name)
        write_inputs(directory)
        home = directory / "data"
        home.mkdir()
        (home / "studies.yml").write_text(SETTINGS)
        for arguments in [
            "ingest ZCN24.csv removed.csv",
            "ingest december.csv --contract ZCZ24",
            "ingest usd.csv --name dollar --date-order dmy",
            "ingest stocks.zip --group auto",
            "remove removed.csv",
            "remove auto/YEW",
            "build",
        ]:
            subprocess.run([command, *arguments.split()], cwd=directory, check=True)
        # dbt's artifacts contain the paths of the installation.
        for artifacts in ["target", "logs"]:
            shutil.rmtree(home / "work" / artifacts, ignore_errors=True)
        shutil.make_archive(str(output_path.with_suffix("")), "zip", home)


if __name__ == "__main__":
    write_workspace(sys.argv[1], Path(sys.argv[2]))

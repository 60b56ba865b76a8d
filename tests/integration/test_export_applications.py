"""The exports in Firefox and LibreOffice. CI does not run these tests."""

import csv
import json
import os
import shutil
import socket
import subprocess

import pytest

from carryout_app.report.export.files import write_export
from carryout_workspace.workspace import Workspace
from tests.helpers.commands import query_published
from tests.helpers.report_pages import HEADER_ROW_INDEX, modify_results

FIREFOX_PATH = shutil.which("firefox-esr") or shutil.which("firefox")
LIBREOFFICE_PATH = shutil.which("soffice")
TIMEOUT_SECONDS = 180
# Comma-separated UTF-8, with each cell as displayed, and a file for each sheet.
CSV_FILTER = "csv:Text - txt - csv (StarCalc):44,34,76,1,,0,false,true,true,false,false,-1"
# Opens every section, then writes the first error or the chart counts to Firefox's stdout.
PROBE_SCRIPT = """<script>
const report = result => dump(`RESULT ${JSON.stringify(result)}\\n`);
onerror = onunhandledrejection = event => report({error: String(event.reason ?? event)});
document.querySelectorAll("details").forEach(section => section.open = true);
setInterval(() => {
  const count = selector => document.querySelectorAll(selector).length;
  if (!count(".chart:not(:has(svg))"))
    report({charts: count(".chart"), drawn: count(".chart:has(.role-mark path, .role-mark line)")});
}, 500);
</script>"""

pytestmark = [
    pytest.mark.skipif(bool(os.environ.get("CI")), reason="CI is set"),
    pytest.mark.timeout(TIMEOUT_SECONDS, func_only=True),
]


@pytest.fixture(scope="module")
def export_paths(demo_home, tmp_path_factory):
    home = tmp_path_factory.mktemp("export")
    with modify_results(demo_home, home) as connection:
        connection.execute("update series_catalog set unique_label = '=1+1' where label = 'OAK'")
    return {path.suffix: path for path in write_export(Workspace(home), home)}


@pytest.mark.skipif(not FIREFOX_PATH, reason="firefox is not on PATH")
def test_note_draws_every_chart_in_firefox(export_paths, tmp_path):
    note = tmp_path / "note.html"
    html = export_paths[".html"].read_text("utf-8")
    note.write_text(html + PROBE_SCRIPT, "utf-8")
    # Firefox's own background requests go to this proxy, which never accepts them.
    with socket.create_server(("127.0.0.1", 0)) as proxy:
        preferences = {
            "browser.dom.window.dump.enabled": True,
            "network.dns.disabled": True,
            "network.proxy.type": 1,
            "network.proxy.failover_direct": False,
            "network.proxy.allow_bypass": False,
            "network.proxy.socks": "127.0.0.1",
            "network.proxy.socks_port": proxy.getsockname()[1],
        }
        (tmp_path / "user.js").write_text(
            "".join(f'user_pref("{key}", {json.dumps(item)});' for key, item in preferences.items())
        )
        command = [FIREFOX_PATH, "--headless", "--no-remote", "--profile", tmp_path, note.as_uri()]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as firefox:
            try:
                line = next(line for line in firefox.stdout if line.startswith("RESULT "))
            finally:
                firefox.terminate()
    chart_count = html.count('<div class="chart"')
    assert chart_count > 50
    assert json.loads(line.removeprefix("RESULT ")) == {"charts": chart_count, "drawn": chart_count}


@pytest.mark.skipif(not LIBREOFFICE_PATH, reason="soffice is not on PATH")
def test_workbook_displays_numbers_dates_and_text_in_libreoffice(export_paths, demo_home, tmp_path):
    workbook = export_paths[".xlsx"]
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    options = ["--headless", "--convert-to", CSV_FILTER, "--outdir", tmp_path]
    subprocess.run([LIBREOFFICE_PATH, profile, *options, workbook], check=True)

    def read_displayed_rows(sheet):
        lines = (tmp_path / f"{workbook.stem}-{sheet}.csv").read_text("utf-8").splitlines()
        return list(csv.DictReader(lines[HEADER_ROW_INDEX:]))

    query = """select label, date::varchar, printf('%.2f', value) from spread_board
        where p50 is not null qualify date = max(date) over ()"""
    columns = ["Contracts", "Settled on", "Spread (cents/bushel)"]
    board = [tuple(row[name] for name in columns) for row in read_displayed_rows("Board")]
    assert sorted(board) == sorted(query_published(demo_home, query).rows())
    assert "=1+1" in {row["Series"] for row in read_displayed_rows("HRP members")}

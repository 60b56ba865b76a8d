"""The report server, which listens on the loopback interface only."""

import os
import socket
import sys
import threading
import webbrowser
from contextlib import redirect_stdout
from pathlib import Path

from streamlit import net_util
from streamlit.web import bootstrap

from carryout_workspace.errors import UserError
from carryout_workspace.workspace import HOME_VARIABLE, Workspace

LOOPBACK_HOST = "127.0.0.1"
DEFAULT_PORT_RANGE = range(8501, 8521)
SCRIPT_PATH = Path(__file__).parent / "streamlit_app" / "main.py"
STREAMLIT_OPTIONS = {
    "server.address": LOOPBACK_HOST,
    "server.allowedHosts": [LOOPBACK_HOST, "localhost"],
    "server.headless": True,
    "server.fileWatcherType": "none",
    "browser.gatherUsageStats": False,
    "client.toolbarMode": "viewer",
    # Streamlit's built-in CSV export has no units, synthetic label or formula escaping.
    "client.disableDataExport": True,
    "client.showErrorLinks": False,
    "logger.hideWelcomeMessage": True,
    "logger.level": "warning",
    "runner.magicEnabled": False,
    "runner.postScriptGC": False,
    "theme.baseFontSize": 15,
    "theme.light.primaryColor": "#1f6fb2",
    "theme.dark.primaryColor": "#56b4e9",
}


def serve_report(workspace: Workspace, port: int | None = None) -> None:
    """Serve until interrupted, on `port` or the first free port in `DEFAULT_PORT_RANGE`."""
    port = _find_free_port(port)
    url = f"http://{LOOPBACK_HOST}:{port}"
    os.environ[HOME_VARIABLE] = str(workspace.home)
    # To validate a cross-origin request, Streamlit queries an external service for this machine's
    # IP address. No option disables that.
    net_util.get_external_ip = net_util.get_internal_ip = lambda: None  # type: ignore[assignment]
    options = STREAMLIT_OPTIONS | {"server.port": port}
    bootstrap.load_config_options(options)
    print(f"The report is at {url}. Ctrl-C stops it.", flush=True)
    if sys.stdout.isatty():
        threading.Timer(1.5, webbrowser.open, [url]).start()
    # Streamlit prints a message on shutdown, and does not exit if stdout has no reader.
    with redirect_stdout(None):
        bootstrap.run(str(SCRIPT_PATH), False, [], options)


def _find_free_port(requested_port: int | None) -> int:
    for port in [requested_port] if requested_port else DEFAULT_PORT_RANGE:
        try:
            socket.create_server((LOOPBACK_HOST, port)).close()
        except OSError:
            continue
        return port
    raise UserError(f"Port {port} is in use or not permitted. Pass --port with another number.")

import os
import socket

import pytest
from streamlit import net_util
from streamlit.web import bootstrap
from streamlit.web.server import server_util

from carryout_app.report.server import serve_report
from carryout_workspace.errors import UserError
from carryout_workspace.workspace import Workspace


@pytest.fixture
def configured_server(tmp_path, monkeypatch):
    """Configure Streamlit without starting it, over a conflicting user configuration."""
    (tmp_path / ".streamlit").mkdir()
    (tmp_path / ".streamlit" / "config.toml").write_text(
        'server.address = "0.0.0.0"\nbrowser.gatherUsageStats = true\n'
    )
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(os, "environ", dict(os.environ))
    monkeypatch.setattr(bootstrap, "run", lambda *arguments: None)
    for name in ("get_internal_ip", "get_external_ip"):
        monkeypatch.setattr(net_util, name, lambda: pytest.fail("An IP address was looked up."))
    serve_report(Workspace(tmp_path))


def test_serve_report_rejects_port_in_use(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        port = listener.getsockname()[1]
        with pytest.raises(UserError, match=f"Port {port} is in use.*--port"):
            serve_report(Workspace(tmp_path), port)


def test_serve_report_overrides_user_configuration(configured_server):
    assert bootstrap.config.get_option("server.address") == "127.0.0.1"
    assert bootstrap.config.get_option("browser.gatherUsageStats") is False


def test_serve_report_rejects_other_origin_without_ip_lookup(configured_server):
    assert not server_util.is_url_from_allowed_origins("http://example.test")

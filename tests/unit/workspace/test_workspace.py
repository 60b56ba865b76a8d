import pytest

from carryout_workspace.errors import UserError
from carryout_workspace.lock import acquire_lock, get_lock_owner
from carryout_workspace.workspace import Workspace


@pytest.fixture
def workspace(tmp_path):
    workspace = Workspace(tmp_path)
    workspace.create()
    return workspace


@pytest.mark.parametrize(
    ("metadata", "message"),
    [
        ('{"format": 2}', "Upgrade carryout"),
        ('{"format": 0}', "older than format 1"),
        ('{"format": "x"}', "invalid"),
        ("{", "is corrupt"),
    ],
)
def test_workspace_rejects_unsupported_metadata(workspace, metadata, message):
    workspace.metadata_file.write_text(metadata)
    with pytest.raises(UserError, match=message):
        Workspace.locate(workspace.home)


def test_lock_has_owner_only_while_acquired(workspace):
    with acquire_lock(workspace):
        assert "process" in get_lock_owner(workspace)
    assert get_lock_owner(workspace) is None

"""Parallel tasks on a Dask cluster on loopback."""

import os
import signal
import socket

import pytest

from tests.helpers.commands import query_published, start_command
from tests.helpers.polling import wait_until
from tests.helpers.tiny_project import TinyProject

distributed = pytest.importorskip("distributed")

STUDIES = [f"study{number}" for number in range(12)]
DRAWS = "from draws order by all"


@pytest.fixture
def cluster():
    with distributed.LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard": False},
    ) as cluster:
        yield cluster


def test_dask_build_equals_local_build_after_worker_loss(cluster, tmp_path):
    local, remote = TinyProject(tmp_path / "local"), TinyProject(tmp_path / "remote")
    local.set_studies(*STUDIES)
    local.run_dbt("build")
    remote.set_studies(*STUDIES, dask_scheduler=cluster.scheduler_address)
    worker_pid = cluster.workers[0].pid

    build = start_command("dbt", "build", *remote.options, home=remote.home)
    wait_until(lambda: cluster.scheduler.n_tasks >= 6 and cluster.scheduler.total_occupancy, 120)
    assert build.poll() is None
    os.kill(worker_pid, signal.SIGKILL)

    assert build.wait(timeout=120) == 0
    assert query_published(remote.home, DRAWS).equals(query_published(local.home, DRAWS))


def test_unreachable_scheduler_fails_without_traceback(tmp_path):
    project = TinyProject(tmp_path)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        scheduler_url = f"tcp://127.0.0.1:{closed.getsockname()[1]}"
        project.set_studies(*STUDIES, dask_scheduler=scheduler_url)
        result = project.run_dbt("build", check=False)
    assert result.returncode != 0
    assert f"cannot connect to a Dask scheduler at {scheduler_url}" in result.stdout
    assert "Traceback" not in result.stdout

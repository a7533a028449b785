import gc
import tempfile
from pathlib import Path

import pytest

pytest.register_assert_rewrite("workspaces")

import servers  # noqa: E402
import shortcuts  # noqa: E402
from workspaces import Folder  # noqa: E402

REPOSITORY = Path(__file__).parents[1]
_ABOUT_PROCESSES = ("test_cleanup.py", "test_machine.py", "test_runner.py", "test_sandbox.py")


def pytest_collection_finish():
    gc.freeze()  # or each full collection would scan all the tests


@pytest.fixture(autouse=True)
def _shared_fork_servers(request, monkeypatch):
    if request.path.name not in _ABOUT_PROCESSES:
        servers.stock_up()
        monkeypatch.setattr("golfcheck.run.runtime.ForkServer", servers.shared_server)


@pytest.fixture(autouse=True)
def _shortcuts(request, monkeypatch):
    shortcuts.take(shortcuts.for_test(request.node), monkeypatch.setattr)


@pytest.fixture(autouse=True)
def _own_cache_and_no_colour(tmp_path_factory, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", tempfile.mkdtemp(dir=tmp_path_factory.getbasetemp()))
    monkeypatch.delenv("FORCE_COLOR", raising=False)
    monkeypatch.delenv("COLUMNS", raising=False)  # which gives even a pipe a width
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # each start would compile all


@pytest.fixture
def ws(tmp_path):
    """An empty workspace."""
    return Folder(tmp_path / "workspace")


@pytest.fixture
def here(tmp_path, monkeypatch):
    """A folder that is no workspace."""
    folder = Folder(tmp_path / "here")
    (folder.root / "cases").rmdir()
    monkeypatch.chdir(folder.root)
    return folder


@pytest.fixture(scope="session")
def repository():
    return REPOSITORY

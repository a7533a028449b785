"""The pytest plugin: a test for each reference and answer.

pytest loads this in every project where golfcheck is installed, so it imports nothing until it
meets a workspace.
"""

from pathlib import Path

import pytest

_CASE_FILES = (".yaml", ".yml")


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.parent.name != "cases" or file_path.suffix.lower() not in _CASE_FILES:
        return None
    # Many projects keep YAML of their own in a folder named cases.
    if not any((file_path.parents[1] / folder).is_dir() for folder in ("golf", "reference")):
        return None
    from golfcheck.commands.pytest_plugin.items import CaseFile

    return CaseFile.from_parent(parent, path=file_path)


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """pytest would import an answer named like a test or `conftest.py`, with no confinement."""
    return _holds_answers(collection_path) or None


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """It would also import any answer that is named on its command line."""
    for word in early_config.known_args_namespace.file_or_dir or ["."]:
        path = Path(word.partition("::")[0]).resolve()
        if any(map(_holds_answers, [path, *path.parents])):
            raise pytest.UsageError(
                f"{word}: pytest would run answers unconfined; name a case file in cases/ instead"
            )


def _holds_answers(folder: Path) -> bool:
    if folder.name != "golf":
        return False
    return any(file.suffix.lower() in _CASE_FILES for file in folder.parent.glob("cases/*"))

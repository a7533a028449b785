"""The pytest plugin: a test for each reference and answer.

pytest loads this in every project where golfcheck is installed, so it imports nothing until it
meets a workspace.
"""

from pathlib import Path

import pytest


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.parent.name != "cases" or file_path.suffix.lower() not in (".yaml", ".yml"):
        return None
    # Many projects keep YAML of their own in a folder named cases.
    if not any((file_path.parents[1] / folder).is_dir() for folder in ("golf", "reference")):
        return None
    from golfcheck.commands.pytest_plugin.items import CaseFile

    return CaseFile.from_parent(parent, path=file_path)

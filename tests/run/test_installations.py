"""Tools that are installed in all the usual ways start when confined, or are blamed themselves."""

import json
import os
import sys
import venv

import pytest

from golfcheck.run.sandbox import available_layers

pytestmark = pytest.mark.skipif(bool(available_layers().gaps), reason="no Landlock or seccomp")

ECHO = "import sys;print(open(sys.argv[1]).read())"


def script(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    path.chmod(0o755)
    return path


def judged(ws, run=None, language="toy", source="1"):
    """The result of an answer that is right if its tool prints it."""
    if run:
        ws.write("golfcheck.yaml", json.dumps({"languages": {language: {"run": str(run)}}}))
    ws.problem("cases: [{expect: 1}]").write(f"golf/p.{language}", source)
    return ws.verify(cache=False).results[0]


@pytest.fixture
def on_path(monkeypatch):
    return lambda folder: monkeypatch.setenv("PATH", f"{folder}{os.pathsep}{os.environ['PATH']}")


@pytest.fixture(scope="module")
def python(tmp_path_factory):
    """A Python of its own, with a module that only it has."""
    folder = tmp_path_factory.mktemp("environment")
    venv.create(folder, symlinks=True)
    [packages] = folder.glob("lib/*/site-packages")
    (packages / "echo.py").write_text(ECHO)
    return folder / "bin/python"


@pytest.mark.parametrize(
    "heading",
    ["#!PYTHON", "#!/usr/bin/env python", "#!/bin/sh\n'''exec' \"PYTHON\" \"$0\" \"$@\"\n' '''"],
)
def test_a_script_runs_on_the_interpreter_that_it_names(ws, tmp_path, python, on_path, heading):
    on_path(python.parent)
    tool = script(tmp_path / "tool", heading.replace("PYTHON", str(python)) + "\nimport echo")
    assert judged(ws, f"{tool} {{source}}").verdict == "pass"


def test_a_shim_gives_way_to_the_tool_that_its_manager_names(ws, tmp_path, python, on_path):
    real = script(tmp_path / "versions/1/bin/toy", f"#!{python}\nimport echo")
    script(tmp_path / ".manager/bin/manager", f"#!/bin/sh\necho {real}")
    on_path(script(tmp_path / ".manager/shims/toy", "#!/bin/sh\nexit 1").parent)
    assert judged(ws, "toy {source}").verdict == "pass"


def test_a_wrapper_is_followed_into_the_tools_checkout(ws, tmp_path, on_path):
    script(tmp_path / "Retina-master/helper.py", ECHO)
    script(tmp_path / "Retina-master/retina.py", "import helper")
    call = f'{sys.executable} "$(dirname "$0")/../Retina-master/retina.py" "$@"'
    on_path(script(tmp_path / "commands/retina", f"#!/bin/sh\nset -e\n{call}\n").parent)
    assert judged(ws, "retina {source}", "retina").verdict == "pass"


def test_other_files_beside_a_tool_stay_closed(ws, tmp_path):
    tool = script(tmp_path / "documents/toy.sh", '#!/bin/sh\ncat "$(cat "$1")"')
    secret = script(tmp_path / "documents/secret", "1")
    assert judged(ws, f"{tool} {{source}}", source=str(secret)).verdict == "error"


def test_a_command_reads_its_own_memory_map_and_nothing_of_other_processes(ws):
    ws.problem("cases: [{expect: 1}]")
    for name, file in {"own": "self/maps", "other": f"{os.getpid()}/cmdline"}.items():
        ws.write(f"golf/p/{name}.sh", f"exec 3</proc/{file}&&echo 1")
    ws.write("golf/p/host.sh", "exec 3</proc/$PPID/maps&&echo 1")
    assert ws.verdicts() == {"own.sh": "pass", "other.sh": "error", "host.sh": "error"}


@pytest.mark.parametrize("is_configured", [False, True])
@pytest.mark.parametrize(
    ("tool", "cause"),
    [
        ("#!/bin/sh\necho Please install brotli", "does not work here (Please install brotli)"),
        ("#!/bin/sh\necho bad library >&2;exit 1", "does not work here (bad library)"),
        ("#!/usr/bin/env no-such-runtime", "needs no-such-runtime"),
    ],
)
def test_a_tool_that_cannot_start_is_no_wrong_answer(
    ws, tmp_path, on_path, tool, cause, is_configured
):
    on_path(script(tmp_path / "commands/charcoal", tool).parent)
    result = judged(ws, is_configured and "charcoal {source}", "charcoal", "Ｉ¹")
    assert result.verdict == "unverified" and cause in result.notes[0]


def test_an_added_languages_tool_is_blamed_for_a_module_that_it_lacks(ws, tmp_path):
    tool = script(tmp_path / "tool.py", "import no_such_module")
    result = judged(ws, f"{sys.executable} {tool} {{source}}")
    assert result.verdict == "unverified" and "no_such_module" in result.notes[0]

import ast
import re
import sys
from functools import cache
from graphlib import TopologicalSorter

# Each package may import from itself and from those before it.
PACKAGES = [
    "core",
    "rules",
    "reading",
    "problem",
    "inputs",
    "run",
    "judge",
    "shorten",
    "report",
    "commands",
]


@cache
def import_statements(path):
    nodes = ast.walk(ast.parse(path.read_bytes()))
    return [node for node in nodes if isinstance(node, ast.Import | ast.ImportFrom)]


def imports(path):
    for node in import_statements(path):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom) and not node.level:
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_imports_run_one_way(repository):
    package = repository / "tools/golfcheck"
    places = {name: place for place, name in enumerate(PACKAGES)}
    backwards = [
        (path.name, name)
        for path in package.rglob("*.py")
        if path.parent != package
        for name in imports(path)
        if name.startswith("golfcheck.")
        and places[name.split(".")[1]] > places[path.relative_to(package).with_suffix("").parts[0]]
    ]
    assert backwards == []


def test_no_modules_import_each_other_in_a_circle(repository):
    """Late imports count, and so do those that are only for annotations."""
    tools = repository / "tools"
    modules = {
        ".".join(path.relative_to(tools).with_suffix("").parts).removesuffix(".__init__"): path
        for path in tools.glob("golfcheck/**/*.py")
    }
    del modules["golfcheck"]  # which only names the public interface
    graph = {}
    for module, path in modules.items():
        names = list(imports(path))
        for node in import_statements(path):
            if isinstance(node, ast.ImportFrom) and node.level:  # as in the worker
                package = ".".join(path.relative_to(tools).parts[: -node.level])
                source = f"{package}.{node.module}" if node.module else package
                names += [f"{source}.{alias.name}" for alias in node.names]
        sources = {name if name in modules else name.rpartition(".")[0] for name in names}
        graph[module] = sources & modules.keys()
    assert "golfcheck.run.worker.channel" in graph["golfcheck.run.worker.server"]
    assert "golfcheck.judge.verdict" in graph["golfcheck.judge.loop"]
    TopologicalSorter(graph).prepare()  # raises CycleError, which lists the circle


def test_the_command_line_and_the_plugin_are_shells_over_the_api(repository):
    package = repository / "tools/golfcheck"
    plain_values = "core|rules.forms|judge.results|judge.refusals|reading.account|shorten.budget"
    places = "problem.challenge.locating|problem.challenge.request|problem.workspace.layout"
    allowed = re.compile(rf"golfcheck\.(commands|report|{plain_values}|{places})\b")
    shells = [*package.glob("commands/cli/*.py"), *package.glob("commands/pytest_plugin/*.py")]
    names = {name for path in shells for name in imports(path) if name.startswith("golfcheck.")}
    assert names and [name for name in names if not allowed.match(name)] == []


def test_the_worker_imports_only_the_standard_library(repository):
    files = list((repository / "tools/golfcheck/run/worker").glob("*.py"))
    assert {
        name.split(".")[0] for path in files for name in imports(path)
    } <= sys.stdlib_module_names
    assert files


def test_links_in_the_docs_lead_somewhere(repository):
    for page in [repository / "README.md", *repository.glob("docs/*.md")]:
        text = re.sub(r"(?s)```.*?```|`[^`\n]*`", "", page.read_text(encoding="utf-8"))
        for file, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / file if file else page
            assert target.exists(), (page.name, file)
            if anchor:
                headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8"))
                slugs = [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
                assert anchor in slugs, (page.name, file, anchor)


def test_every_answer_is_explained_with_its_present_code(repository):
    page = (repository / "docs/problems.md").read_text(encoding="utf-8")
    answers = list(repository.glob("golf/*/*.*"))
    assert [path.name for path in answers if path.read_text(encoding="utf-8") not in page] == []
    assert answers


def test_the_readmes_byte_table_is_up_to_date(ws, repository):
    flags = ["--best", "--language", "python", "--inputs", "0", "--check"]
    done = ws.cli("-C", repository, "table", *flags, repository / "README.md")
    assert done.returncode == 0, done.stdout + done.stderr

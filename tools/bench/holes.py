"""Imports code.golf's fixed holes, and tries right and wrong answers on each.

    python -m bench.holes PATH-OF-A-CHECKOUT

The answers are made from the site's own files, read here without golfcheck's importer.
"""

import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

_QUINE = "s='s=%r;print(end=s%%s)';print(end=s%s)"
_WITH_BLANK_LINES = re.compile("crossword|floyd|hexdump|minesweeper|proximity|star-wars")


def _tests(file: Path) -> list[tuple[str, str]]:
    def side(test: str, mark: str) -> str:
        return "\n".join(re.findall(rf"(?m)^{mark} ?(.*)", test))

    tests = file.read_text("utf-8").strip("\n").split("\n\n")
    return [(side(test, "<"), side(test, ">")) for test in tests]


def _changed(text: str) -> str:
    """With another character in place of the last that is no white space."""
    return text.rstrip()[:-1] + "~"


def _answers(checkout: Path, hole: str) -> dict[str, str]:
    """Only the one named `right` is."""
    if hole == "quine":
        changed = _QUINE.replace("s=%r", "t=%r")
        return {
            "right": _QUINE,
            "changed": changed,
            "function": "f=lambda s='f=lambda s=%r:s%%s':s%s",
        }
    output_file = checkout / f"config/hole-answers/{hole.replace('√', 'root-')}.txt"
    if output_file.exists():
        output = output_file.read_text("utf-8")
        return {
            "right": f"print({output!r})",
            "changed": f"print({_changed(output)!r})",
            "function": f"lambda:{output!r}",
        }
    tests = _tests(checkout / f"hole/fixed-tests/{hole.removesuffix('-inverse')}.txt")
    if hole.endswith("-inverse"):
        tests = [(output, argument) for argument, output in tests]
    table = dict(
        tests
    )  # with the last of several right outputs, where the importer lists the first
    argument, output = tests[-1]
    separator = "\n\n" if _WITH_BLANK_LINES.match(hole) else "\n"
    program = "import sys\nprint(*map({!r}.get,{}),sep={!r})"
    as_written = [argument for argument, _ in tests]
    if "inverse" in hole or hole == "crossword":
        as_written = list(table)
    return {
        "right": program.format(table, "sys.argv[1:]", separator),
        "changed": program.format(table | {argument: _changed(output)}, "sys.argv[1:]", separator),
        "function": f"lambda a:{separator!r}.join(map({table!r}.get,a))",
        "ignores": program.format(table, f"{as_written}[:len(sys.argv)-1]", separator),
        "first": program.format(table, "sys.argv[1:2]", separator),
    }


def main(checkout: Path) -> None:
    with TemporaryDirectory() as folder:
        root = Path(folder)
        (root / "cases").mkdir()

        def golfcheck(*words: str) -> str:
            command = [sys.executable, "-m", "golfcheck", *words]
            return subprocess.run(command, cwd=root, capture_output=True, text=True).stdout

        print(golfcheck("import", str(checkout)).splitlines()[-1])
        for case_file in root.glob("cases/*.yaml"):
            answers = root / "golf" / case_file.stem
            answers.mkdir(parents=True)
            for name, source in _answers(checkout, case_file.stem).items():
                (answers / f"{name}.py").write_text(source, "utf-8")
        report = json.loads(golfcheck("verify", "--no-cache", "--format", "json"))
    counts = Counter[tuple[str, str]]()
    for result in report["results"]:
        name = Path(result["file"]).stem
        counts[name, result["verdict"]] += 1
        if result["verdict"] != ("pass" if name == "right" else "wrong"):
            print(f"{result['file']}: {result['verdict']}")
    for (name, verdict), count in sorted(counts.items()):
        print(f"{name:10}{verdict:8}{count:4}")
    print(f"{len(report['errors'])} errors")


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())

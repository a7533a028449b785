"""Runs the manual's recipes: each section of a page that has `console` blocks, in a new folder.

`$ cat FILE` makes the file that it shows. Any other command must print what the page shows, where
`...` stands for any text and spacing does not count.
"""

import os
import re
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from installed import need_command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
TOOLS = {".js": "node", ".rb": "ruby", ".pl": "perl", ".hs": "ghc", ".c": "gcc", ".r": "R"}
FIZZ_BUZZ = ["Fizz" * (n % 3 == 0) + "Buzz" * (n % 5 == 0) or str(n) for n in range(1, 101)]
CODE_GOLF = {
    "config/data/holes.toml": "['Fizz Buzz']",
    "config/hole-answers/fizz-buzz.txt": "\n".join(FIZZ_BUZZ),
    "hole/play.go": "",
}


def recipes():
    for page in PAGES:
        for section in re.split(r"(?m)^##+ ", page.read_text("utf-8")):
            blocks = re.findall(r"(?ms)^```console\n(.*?)^```$", section)
            steps = re.findall(r"(?ms)^\$ ([^\n]*)\n(.*?)(?=^\$ |\Z)", "".join(blocks))
            if steps:
                yield pytest.param(steps, id=f"{page.name}: {section.splitlines()[0]}")


class Shell:
    def __init__(self, folder):
        self.folder = folder
        path = f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"
        self.env = os.environ | {"PATH": path}

    def write(self, name, text):
        file = self.folder / name
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, "utf-8")

    def start(self, command):
        return subprocess.Popen(
            ["bash", "-c", command],
            cwd=self.folder,
            env=self.env,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )

    def run(self, command, shown):
        word, _, rest = command.partition(" ")
        if word == "cat":
            if Path(rest).suffix in TOOLS:
                need_command(TOOLS[Path(rest).suffix])
            self.write(rest, shown.removesuffix("\n"))
            return shown
        if word == "cd":
            self.folder /= rest
            return ""
        if command.startswith("git clone"):  # a checkout of our own stands in for the site's
            for name, text in CODE_GOLF.items():
                self.write(f"code-golf/{name}", text)
            return ""
        if "--watch" in command:
            return self.watch(command)
        return self.start(command).communicate(timeout=120)[0]

    def watch(self, command):
        """The recipe has its reader take the spaces out of a.py, and save it."""
        process = self.start(f"exec timeout 60 {command}")
        try:
            printed = read_up_to("Watching", process)
            self.write("a.py", re.sub(r"\B | \B", "", (self.folder / "a.py").read_text()))
            return printed + read_up_to("a.py", process)
        finally:
            process.send_signal(signal.SIGTERM)
            process.communicate()


def read_up_to(text, process):
    printed = ""
    for line in process.stdout:
        printed += line
        if text in line:
            break
    return printed


def plain(text):
    return " ".join(re.sub(r"\d\d:\d\d:\d\d", "TIME", text).split())


def is_as_shown(printed, shown):
    parts = [re.escape(part.strip()) for part in plain(shown).split("...")]
    return re.fullmatch(".*".join(parts), plain(printed))


@pytest.mark.parametrize("steps", list(recipes()))
def test_each_recipe_prints_what_the_manual_shows(steps, tmp_path):
    shell = Shell(tmp_path)
    for command, shown in steps:
        printed = shell.run(command, shown)
        assert is_as_shown(printed, shown), f"$ {command}\n{printed}"

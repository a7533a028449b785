"""Workspaces on disk, for tests."""

import base64
import json
import os
import subprocess
import sys
import zlib
from pathlib import Path
from textwrap import dedent

import forked
import golfcheck

TIMEOUT = 120


class Folder:
    """A workspace on disk, with short ways to fill it and to judge it."""

    def __init__(self, root):
        self.root = root
        (root / "cases").mkdir(parents=True)

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def read(self, name):
        return (self.root / name).read_bytes().decode()

    def problem(self, cases, reference=None, hooks=None, *, name="p", **answers):
        """Write a problem. Each keyword is a Python answer: `a="..."` is golf/p/a.py."""
        self.write(f"cases/{name}.yaml", dedent(cases))
        if reference is not None:
            self.write(f"reference/{name}.py", dedent(reference))
        if hooks is not None:
            self.write(f"cases/{name}.py", dedent(hooks))
        for stem, source in answers.items():
            self.write(f"golf/{name}/{stem}.py", source)
        return self

    @property
    def api(self):
        return golfcheck.open_workspace(self.root)

    def verify(self, *targets, options=None, **settings):
        """The report of a run in this process."""
        return self.api.verify(*targets, settings=golfcheck.Settings(**settings), options=options)

    def results(self, *targets, **settings):
        """The results of a run that has no error, by file name without folder and `.py`."""
        report = self.verify(*targets, **settings)
        assert not report.errors
        return {Path(r.file).name.removesuffix(".py"): r for r in report.results}

    def verdicts(self, *targets, **settings):
        """The verdicts of the answers."""
        results = self.results(*targets, **settings)
        return {name: r.verdict for name, r in results.items() if r.role == "golf"}

    def cli(self, *args, stdin=b"", env=None, is_cold=False):
        """Run the real command. It must never show a traceback of its own."""
        words = list(map(str, args))
        stdin = stdin if isinstance(stdin, bytes) else stdin.encode()
        if env or is_cold:
            done = subprocess.run(
                [sys.executable, "-m", "golfcheck", *words],
                cwd=self.root,
                input=stdin,
                capture_output=True,
                env=os.environ | (env or {}),
                timeout=TIMEOUT,
            )
        else:
            done = forked.run(words, self.root, stdin, TIMEOUT)
        done.stdout, done.stderr = done.stdout.decode(), done.stderr.decode()
        assert "/golfcheck/commands/" not in done.stderr, done.stderr
        return done

    def json(self, *args, **how):
        return json.loads(self.cli(*args, "--format", "json", **how).stdout)


def packed(source):
    data = base64.b64encode(zlib.compress(source.encode()))
    return f"import zlib,base64\nexec(zlib.decompress(base64.b64decode({data})))"


def check(ws, cases, verdicts, reference=None, **settings):
    """`verdicts` maps each source to its verdict. Returns the results by source."""
    ws.problem(cases, reference, **{f"a{n}": source for n, source in enumerate(verdicts)})
    results = ws.results(**settings)
    by_source = {source: results[f"a{n}"] for n, source in enumerate(verdicts)}
    assert {source: result.verdict for source, result in by_source.items()} == verdicts
    return by_source

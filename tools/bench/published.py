"""Published answers against their own questions, on the first command that a user would type.

Nearly all of them are right, so one that is blamed shows a misread question or a missing form.
A pass rate can be bought with leniency, so --slips also judges one-edit slips of those that pass.
"""

import argparse
import html
import json
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from bench import corpus
from bench.measure import VERIFY, folder_with, how_to_run, show
from golfcheck.judge.audit.mutations import mutants, textual_mutants
from golfcheck.reading.answers.posts import read_answers
from golfcheck.rules.languages.code_pages import UNLISTED
from golfcheck.rules.languages.score import score

_KINDS = ("pass", "blamed", "unverified", "refused")
_PATIENCE = 300  # seconds for each answer, after which a user would have given up


@dataclass(frozen=True)
class Finding:
    """What became of one answer."""

    name: str
    verdict: str
    detail: str = ""
    language: str = "unread"
    forms: object = None
    slips: tuple["Finding", ...] = ()

    @property
    def kind(self) -> str:
        return self.verdict if self.verdict in _KINDS else "blamed"


def first_command(files: Mapping[str, str], golfcheck: str) -> dict[str, Any]:
    """The JSON of `golfcheck verify` on the files. A run that prints none has only `errors`."""
    command = [golfcheck, *VERIFY[1:], "--format", "json", *files]
    patience = _PATIENCE * (len(files) - 1)
    with folder_with(files) as folder:
        try:
            done = subprocess.run(
                command, capture_output=True, text=True, timeout=patience, **how_to_run(folder)
            )
        except subprocess.TimeoutExpired:
            return {"results": [], "errors": [f"no end after {patience} s"]}
    if not done.stdout.startswith("{"):
        return {"results": [], "errors": [done.stderr.strip()]}
    return dict(json.loads(done.stdout))


def _judged(
    published: corpus.Published, answers: Mapping[str, str], golfcheck: str
) -> list[Finding]:
    """A finding for each file. Of a post with several answers, only the first counts."""
    report = first_command({"tests.txt": published.question, **answers}, golfcheck)
    results = {result["file"].removesuffix("#1"): result for result in report["results"]}
    findings = []
    for file in answers:
        name = f"{published.slug} {file}"
        if file in results:
            findings.append(_finding(name, results[file]))
        else:
            findings.append(Finding(name, "refused", " ".join(report["errors"])))
    return findings


def _finding(name: str, result: Mapping[str, Any]) -> Finding:
    evidence = [*result["notes"]]
    if result["failure"]:
        shown = ("args", "stdin", "expected", "got", "message")
        evidence.insert(0, str({k: v for k, v in result["failure"].items() if k in shown}))
    detail = "; ".join(evidence)
    return Finding(name, result["verdict"], detail, result["language"], result["convention"])


def judge(
    published: corpus.Published, answers: Mapping[str, str], given: argparse.Namespace
) -> Iterator[Finding]:
    """The answers in one command, and then the slips of each that passes."""
    findings = _judged(published, answers, given.golfcheck)
    for (file, text), finding in zip(answers.items(), findings, strict=True):
        slips = {}
        if finding.verdict == "pass" and given.slips:
            slips = _slips_of(file, text, given.slips)
        if slips:
            yield replace(finding, slips=tuple(_judged(published, slips, given.golfcheck)))
        else:
            yield finding


def _slips_of(file: str, text: str, count: int) -> dict[str, str]:
    """Files like this one, each with one edit in its code."""
    is_a_post = file.endswith(".html")
    source = read_answers(text)[0].code if is_a_post else text.encode()
    made = list(mutants(source)) or list(textual_mutants(source))
    slips = {}
    for number, mutant in enumerate(corpus.sample(made, count), 1):
        code = mutant.source.decode(errors="replace")
        if is_a_post:
            heading = text.partition("\n")[0]
            code = f"{heading}\n<pre><code>{html.escape(code)}\n</code></pre>\n"
        slips[f"slip{number}-{file}"] = code
    return slips


def _share(part: int, whole: int) -> str:
    return f"{part:4} {part / max(whole, 1):4.0%}"


def show_shares(what: str, findings: Sequence[Finding], *, list_failures: bool) -> None:
    counts = Counter(finding.kind for finding in findings)
    print(f"{what}: {len(findings)}")
    for kind in _KINDS:
        show(kind, _share(counts[kind], len(findings)))
    languages = Counter(finding.language for finding in findings)
    for language, count in languages.most_common():
        passes = sum(f.language == language and f.verdict == "pass" for f in findings)
        show(f"pass, of {count} in {language}", _share(passes, count))
    _show_slips(findings, list_failures=list_failures)
    if not list_failures:
        return
    for verdict in sorted({finding.verdict for finding in findings} - {"pass"}):
        print(f"\n{verdict}")
        for finding in findings:
            if finding.verdict == verdict:
                print(f"  {finding.name} ({finding.language}): {finding.detail[:240]!a}")


def _show_slips(findings: Sequence[Finding], *, list_failures: bool) -> None:
    """A slip that passes in its original's forms gives every written result, so no judge could
    catch it. One that passes in other forms may have been rescued by them."""
    slips = [(slip, finding) for finding in findings for slip in finding.slips]
    if not slips:
        return
    passing = [(slip, original) for slip, original in slips if slip.verdict == "pass"]
    rescued = [(slip, original) for slip, original in passing if slip.forms != original.forms]
    print(f"Slips of those that pass: {len(slips)}")
    show("caught", _share(len(slips) - len(passing), len(slips)))
    show("pass in the original's forms", _share(len(passing) - len(rescued), len(slips)))
    show("pass in other forms", _share(len(rescued), len(slips)))
    if list_failures:
        for slip, original in rescued:
            print(f"  {slip.name}: {original.forms} became {slip.forms}")


def measure_python(given: argparse.Namespace) -> None:
    everything = corpus.python_answers(given.challenges, given.golfs, given.part)
    findings: list[Finding] = []
    for published in _chosen(everything, given):
        findings += judge(published, {"a.py": published.answers[0]}, given)
    show_shares("Python answers", findings, list_failures=given.list)


def measure_threads(given: argparse.Namespace) -> None:
    findings: list[Finding] = []
    for published in _chosen(corpus.threads(given.challenges, given.myby, given.part), given):
        posts = {
            f"{number}.html": post
            for number, post in enumerate(published.answers, 1)
            if corpus.is_in_the_seven(post)
        }
        if posts:
            findings += judge(published, posts, given)
    show_shares("Threads' answers in seven languages", findings, list_failures=given.list)


def measure_claims(given: argparse.Namespace) -> None:
    """Nothing runs, so this takes every post, even where its question is not known."""
    posts = [post for posts in corpus.posts(given.myby, given.part).values() for post in posts]
    in_the_seven = list(filter(corpus.is_in_the_seven, posts))
    for what, chosen in (("all languages", posts), ("the seven languages", in_the_seven)):
        counts = Counter(map(_how_it_counts, chosen))
        print(f"Posts in {what}: {len(chosen)}")
        equal = sum(count for outcome, count in counts.items() if outcome.startswith("equal"))
        show("counted bytes equal the claim", _share(equal, len(chosen)))
        for outcome, count in counts.most_common():
            show(f"  {outcome}", _share(count, len(chosen)))


def _how_it_counts(post: str) -> str:
    answers = read_answers(post)
    if not answers or answers[0].fault or answers[0].claimed_bytes is None:
        return "not read, or it claims no size"
    answer = answers[0]
    if score("", answer.code, answer.language).bytes != answer.claimed_bytes:
        return "differs"
    if answer.language.code_page == UNLISTED:
        return "equal in a code page that is not checked"
    return "equal"


def _chosen(
    everything: Sequence[corpus.Published], given: argparse.Namespace
) -> list[corpus.Published]:
    return corpus.sample([p for p in everything if given.only in p.slug], given.sample)


_MEASURES = {"python": measure_python, "threads": measure_threads, "claims": measure_claims}


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m bench.published", description=__doc__)
    parser.add_argument("challenges", type=Path, help="checkout of qeedquan/challenges")
    parser.add_argument("golfs", type=Path, help="of Yueshen666/Few-shot-learning-CodeGolf")
    parser.add_argument("myby", type=Path, help="of ConorOBrien-Foxx/Myby")
    parser.add_argument("--measure", nargs="+", choices=_MEASURES, default=["python"])
    parser.add_argument("--part", choices=corpus.PARTS, default="tuning")
    parser.add_argument("--sample", type=int, metavar="N", help="only so many questions")
    parser.add_argument("--only", metavar="TEXT", default="", help="only slugs that have this")
    parser.add_argument("--slips", type=int, metavar="N", help="judge N slips of each pass")
    parser.add_argument("--list", action="store_true", help="list each failure, by kind")
    parser.add_argument("--golfcheck", default=VERIFY[0], help="the command to measure")
    return parser.parse_args()


def main() -> None:
    given = _arguments()
    for name in given.measure:
        _MEASURES[name](given)


if __name__ == "__main__":
    main()

"""The real interpreters. Only Vyxal has a package, so the others run where they were built."""

import shutil

import pytest

from installed import need_command

PREFIX = """
io: flexible
compare: truthy
inputs: {word: {text: AB, length: 1..4}, start: {text: AB, length: 1..3}}
cases:
  - {args: [ABB, AB], expect: true}
  - {args: [AB, ABB], expect: false}
  - {args: [BAB, A], expect: false}
  - {args: [BA, BA], expect: true}
"""
REFERENCE = "def solve(word, start): return word.startswith(start)"


def need(command):
    if not shutil.which(command):
        pytest.skip(f"{command} is not installed")


def test_vyxal_takes_flags_and_arguments_and_prints_a_list(ws):
    """One run checks it all, since each start takes most of a second. W prints the whole stack."""
    need_command("vyxal")
    cases = "cases: [{args: [2, [1, 4]], expect: [[0.5, 2]]}]\nanswers: {p.vy: {flags: W}}"
    ws.problem(cases).write("golf/p.vy", "/")
    assert ws.verdicts(cache=False) == {"p.vy": "pass"}


@pytest.mark.parametrize(
    ("command", "file", "source", "forms"),
    [
        ("osabie", "p.05ab1e", "g£¹SQ", {"order": ["start", "word"], "takes": ["chars", "chars"]}),
        ("charcoal", "p.charcoal", "¬⌕θη", {}),
        ("jelly", "p.jelly", "w⁼1", {}),
        ("retina", "p.retina", r"^(.+).*,\1$", {"input": "line", "separator": ","}),
    ],
)
def test_an_answer_chooses_its_forms_and_meets_generated_inputs(ws, command, file, source, forms):
    need(command)
    ws.problem(PREFIX, REFERENCE).write(f"golf/{file}", source)
    _, answer = ws.json("verify", "--inputs", "12")["results"]
    assert (answer["verdict"], answer["convention"] or {}) == ("pass", forms)
    assert answer["inputs"] >= 12


@pytest.mark.parametrize("source", ["∞n", "Ln"])
def test_a_list_may_give_the_terms_of_a_sequence(ws, source):
    need("osabie")
    cases = ", ".join(f"{{args: [{n}], expect: {n * n}}}" for n in (1, 2, 3))
    ws.problem(f"sequence: true\ncases: [{cases}]").write("golf/p.05ab1e", source)
    assert ws.verdicts() == {"p.05ab1e": "pass"}

from golfcheck.judge.audit.mutations import mutants, textual_mutants
from golfcheck.problem.workspace.layout import Layout

LEAP = """
inputs: {year: {int: 1800..2400}}
cases:
  - {args: [2024], expect: true}
  - {args: [2023], expect: false}
"""


def test_from_two_cases_audit_reaches_a_few_that_stop_every_wrong_divisor(ws):
    ws.problem(LEAP, "def solve(y): return y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)")
    found = ws.cli("audit", "p")
    assert found.returncode == 1 and "reference/p.py:1:" in found.stdout
    assert len(Layout(ws.root).problem("p").cases) == 2
    assert ws.cli("audit", "p", "--save").returncode == 0
    assert 2 < len(Layout(ws.root).problem("p").cases) <= 15

    rule = "lambda y:y%{}<1and(y%{}>0 or y%{}<1)"
    # Halving 100 is left out, since that rule is right: a multiple of 4 and 50 is one of 100.
    slips = [(1, 100, 400), (2, 100, 400), (8, 100, 400), (4, 9999, 400), (4, 200, 400)]
    slips += [(4, 100, 9999), (4, 100, 200), (4, 100, 800)]
    ws.problem(ws.read("cases/p.yaml"), **{f"a{n}": rule.format(*s) for n, s in enumerate(slips)})
    assert list(ws.verdicts(inputs=0).values()) == ["wrong"] * len(slips)


def test_mutants_that_loop_do_not_wait_for_the_time_limit(ws):
    cases = "limits: {time: 1000}\ninputs: {n: {int: 0..30}}\ncases: [{args: [9], expect: 4}]"
    loop = "def f(n):\n b=0\n while n:n//=2;b+=1\n return b"
    done = ws.problem(cases, "solve=int.bit_length", a=loop).cli("audit", "p")
    assert done.returncode == 0 and "p: 18 mutants" in done.stdout


def test_with_no_range_audit_infers_one_and_says_so(ws):
    done = ws.problem("cases: [{args: [2], expect: 4}]", "solve=lambda n:n*2").cli("audit", "p")
    assert done.returncode == 1 and "{int: 1..20}" in " ".join((done.stdout + done.stderr).split())


def test_audit_needs_a_sound_reference(ws):
    assert "needs reference/p.py" in ws.problem(LEAP).cli("audit", "p").stderr
    assert "this reference fails" in ws.problem(LEAP, "solve=abs").cli("audit", "p").stderr


def test_each_kind_of_slip_is_made():
    made = {mutant.source.decode() for mutant in mutants('lambda é:é%10+"ab"[é<2]'.encode())}
    slips = ['é%11+"ab"[é<2]', 'é%5+"ab"[é<2]', 'é%20+"ab"[é<2]', 'é%10-"ab"[é<2]', "(é%10)"]
    slips += ['é%10+"ab"[é<=2]', "é%10+'bb'[é<2]", "é%10+'a'[é<2]"]
    assert {f"lambda é:{slip}" for slip in slips} <= made
    assert {m.source for m in mutants(b"a=1;b=-a")} >= {b"pass;b=-a", b"a=1;pass", b"a=1;b=(a)"}
    assert {b"n=>n*4", b"n=>n+2"} <= {mutant.source for mutant in textual_mutants(b"n=>n*2")}

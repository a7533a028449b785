"""What released versions export. Later ones may add to these lists, and never take from them."""

import inspect
from dataclasses import dataclass, fields

import click
import pytest

import golfcheck
from golfcheck.commands.cli import golfcheck as command_line
from histories import golf

# Each class's fields in order, and then its other attributes.
CLASSES = {
    "Addition": ("added repeats broken warnings", ""),
    "AnyOf": ("results", ""),
    "Case": ("input form expected name file line", ""),
    "Count": ("file language bytes chars notes", ""),
    "Failure": ("case got also texts", ""),
    "Options": (
        "kind call order input output python language verdict takes gives separator terms "
        "header footer",
        "over flags",
    ),
    "Printed": ("text status stderr", ""),
    "ProblemReport": (
        "name file title source description compare par results warnings",
        "answers best reference_bytes state par_for",
    ),
    "Progress": ("problem done total", ""),
    "Raised": ("names message traceback", ""),
    "Report": ("problems warnings errors", "results ok"),
    "Result": (
        "problem file role language verdict bytes chars rank cases inputs exhaustive excused "
        "seconds notes failure python options range_size seed in_order named cached default_search",
        "ok competes",
    ),
    "Settings": ("inputs exhaustive seed cold jobs cache pythons sandbox", "cores"),
    "Stopped": ("verdict message traceback", ""),
}
CALLS = {
    "open_workspace": "path",
    "open_challenge": (
        "cases text references ranges compare sequence io random forbid allow prints hooks"
    ),
    "Challenge.verify": "self files code settings options on_event",
    "count": "file language",
    "GolfcheckError": "message path line",
    "Workspace": "root",
    "Workspace.verify": "self targets settings options on_event",
    "Workspace.verify_source": "self problem source name settings options",
    "Workspace.add_case": "self problem args stdin argv expect stdout raises name",
    "Workspace.add_cases": "self problem cases settings",
}

# A flag that takes a value ends in "=", and then has its choices if they are listed.
SANDBOX = "--no-sandbox --require-sandbox"
SEARCH = f"--inputs= --exhaustive --seed= --cold --jobs= -j= --no-cache --python= {SANDBOX}"
OPTIONS = (
    "--as=function,program,answer --call=curried,list,spread,line --order= --input=argv,line "
    "--output=exit_code,argument,raises,status --terms=from_0,from_1,first,all --language= "
    "--verdict=wrong,error,timeout,memory,output_limit,flaky,illegal --takes= --gives= "
    "--separator= --header= --footer="
)
CHALLENGE = (
    "-e= --ref= --range= --compare= --sequence --io=fixed,flexible --random=any,uniform --forbid= "
    "--allow= --prints= --hooks="
)
FLAGS = {
    "": "-C= --version",
    "verify": f"--format=text,markdown,json,junit,github --save --watch {SEARCH} {OPTIONS} "
    f"{CHALLENGE}",
    "table": "--format=text,markdown,json,csv,html --best --by=problem,golfer --update= --check= "
    f"--sort=name,par,size,points --score=bytes,chars,championship --language= --no-history "
    f"--zip= {SEARCH}",
    "count": "--language= --format=text,markdown,json",
    "run": f"--stdin= --argv --python= --cold {OPTIONS} {SANDBOX} {CHALLENGE}",
    "add": f"--stdin= --argv --expect= --raises --name= --from= {SANDBOX}",
    "init": "--empty",
    "new": f"--from= {CHALLENGE}",
    "import": "--name= --header --no-header",
    "audit": f"--save --time= --seed= --jobs= -j= {SANDBOX} {CHALLENGE}",
    "diff": f"--format=text,markdown,json --answers {SEARCH}",
    "post": f"{SEARCH} {OPTIONS} {CHALLENGE}",
    "shorten": f"-o= --time= --seed= --jobs= -j= --fit {OPTIONS} {SANDBOX} {CHALLENGE}",
    "pack": f"--problem= --chars -o= --time= {OPTIONS} {SANDBOX}",
    "lookup": "-o= --time= --vars= --truthy",
}


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_keeps_its_attributes(name):
    kind, (stored, derived) = getattr(golfcheck, name), map(str.split, CLASSES[name])
    assert name in golfcheck.__all__
    assert [field.name for field in fields(kind)][: len(stored)] == stored
    assert all(hasattr(kind, attribute) for attribute in derived)


@pytest.mark.parametrize("name", CALLS)
def test_a_call_keeps_its_parameters_and_new_ones_are_optional(name):
    owner, _, method = name.partition(".")
    function = getattr(getattr(golfcheck, owner), method) if method else getattr(golfcheck, owner)
    parameters, old = list(inspect.signature(function).parameters.values()), CALLS[name].split()
    assert owner in golfcheck.__all__
    assert [parameter.name for parameter in parameters[: len(old)]] == old
    assert all(new.default is not new.empty for new in parameters[len(old) :])


def test_the_constants_and_defaults_stay():
    verdicts = "pass wrong error timeout memory output_limit flaky unverified illegal"
    assert all(golfcheck.Verdict[word.upper()] == word for word in verdicts.split())
    assert golfcheck.Case((1,)).expected is golfcheck.UNSTATED
    defaults = {"inputs": None, "exhaustive": False, "seed": 0, "cold": False, "jobs": None}
    defaults |= {"cache": True, "pythons": (), "sandbox": "auto"}
    assert golfcheck.Settings() == golfcheck.Settings(**defaults)


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_keeps_its_flags(name):
    command = command_line.get_command(click.Context(command_line), name) if name else command_line
    present = {flag: p for p in command.params for flag in (*p.opts, *p.secondary_opts)}
    for word in FLAGS[name].split():
        flag, takes_value, choices = word.partition("=")
        assert present[flag].is_flag != bool(takes_value), flag
        if choices:
            assert set(choices.split(",")) <= set(present[flag].type.choices), flag


def missing(keys, found):
    return set(keys.split()) - found.keys()


def test_the_json_keeps_its_keys(ws):
    ws.problem(
        "par: 9\ncases: [{name: two, args: [2], expect: 4}]",
        right="lambda n:n*2",
        raises="lambda n:1/0",
        prints="print(5)",
        once="f=lambda n,a=[4]:a.pop()",
    )
    for command in ("verify", "table"):
        report = ws.json(command)
        assert not missing("ok results problems warnings errors", report)
        assert report["problems"] == [{"problem": "p", "state": "failing", "best": 12, "par": 9}]
        results = {result["file"][7:-3]: result for result in report["results"]}
        keys = "problem file role language python verdict ok bytes chars par rank cases inputs"
        assert not missing(
            f"{keys} exhaustive claim seconds cached notes failure", results["right"]
        )
        keys = "doubt convention language_rank language_par previous_bytes inferred peers runs"
        assert not missing(f"{keys} repeats seeds provisional claimed_bytes", results["right"])
        assert not missing("args expected got message traceback", results["raises"]["failure"])
        assert not missing("status stderr", results["prints"]["failure"])
        assert results["raises"]["failure"]["got"] == {"raises": "ZeroDivisionError"}
        assert results["once"]["failure"]["also"] == 4
        assert results["once"]["failure"]["case"] == {
            "name": "two",
            "file": "cases/p.yaml",
            "line": 2,
        }
    golfer = ws.json("table", "--by", "golfer")["golfers"][0]
    assert golfer["name"] == "right"
    assert not missing("rank name solved wins bytes chars points", golfer)
    counted = ws.json("count", "golf/p/right.py")
    assert counted["ok"] and not missing("file language bytes chars notes", counted["results"][0])


def test_the_csv_keeps_its_columns(ws):
    ws.problem("cases: [{args: [2], expect: 4}]", a="lambda n:n*2")
    columns = (
        "problem,title,par,file,golfer,language,verdict,rank,bytes,chars,over_par,points,claim"
    )
    assert ws.cli("table", "--format", "csv").stdout.startswith(columns)


def test_the_json_of_diff_keeps_its_keys(ws):
    golf(ws.problem("cases: [{args: [2], expect: 4}]"), "lambda n: n*2")
    ws.write("golf/p/a.py", "lambda n:n*2")
    found = ws.json("diff")
    assert not missing("ok commit changes errors", found)
    assert not missing("problem before after change", found["changes"][0])
    assert not missing("file bytes chars", found["changes"][0]["before"])


def test_options_can_be_extended():
    @dataclass(frozen=True)
    class Mine(golfcheck.Options):
        extra: int = 0

    assert Mine(extra=2, call="curried").flags() == ["--call", "curried"]


@pytest.mark.parametrize("name", CLASSES)
def test_a_class_stays_a_whole_frozen_dataclass(name):
    """pytest's and pprint's output go by this, and so do a program's subclasses."""
    made = getattr(golfcheck, name).__dataclass_params__
    assert made.init and made.repr and made.frozen

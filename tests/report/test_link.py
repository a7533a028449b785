"""The link of a post, decoded as the site's source does it, and run here as the site would."""

import json
import random
import re
import shlex
import shutil
import subprocess
import sys
import zlib
from base64 import b64decode, urlsafe_b64decode

import pytest
from msgspec import msgpack

from golfcheck.problem.workspace.layout import Layout
from golfcheck.report.link import NoLink, link_to
from golfcheck.report.post import post_text
from installed import need_command

FIELDS = "language options header header_as code code_as footer footer_as argv stdin stdin_as"
COMMANDS = {
    "python": f'{shlex.quote(sys.executable)} -IS "${{options[@]}}" ../code',
    "node": 'node "${options[@]}" ../code',
    "perl": 'perl "${options[@]}" ../code',
    "php": 'php "${options[@]}" ../code',
    "sed": 'sed "${options[@]}" -f ../code',
    "c_gcc": 'gcc "${options[@]}" -x c ../code -o ../exe && ../exe',
}
SUBTRACT = "cases: [{args: [5, 3], expect: 2}, {args: [10, 1], expect: 9}]\n"


def decoded(address):
    data = address.removeprefix("https://ato.pxeger.com/run?1=")
    fields = msgpack.decode(zlib.decompress(urlsafe_b64decode(data + "=="), wbits=-15))
    assert len(fields) in (11, 12)
    return dict(zip([*FIELDS.split(), "runner_as"], fields, strict=False))


def run(address, folder):
    """What the site would print, with `folder` for its /ATO."""
    need_command("bash")
    page = decoded(address)
    assert page["code_as"] == "utf-8"  # the site resets it to that

    def content(name):
        return b64decode(page[name]) if page[f"{name}_as"] == "base64" else page[name].encode()

    def words(text):
        return "".join(f"{word}\0" for word in json.loads(text or "[]")).encode()

    header, code, footer = map(content, ("header", "code", "footer"))
    usual = f"""cd {folder}; mapfile -d '' options < options; mapfile -d '' argv < arguments
        cd context; {COMMANDS[page["language"]]} "${{argv[@]}}" < ../input"""
    is_custom = "runner_as" in page
    files = {
        "code": (header and header + b"\n") + code + (footer and b"\n" + footer),
        "input": content("stdin"),
        "arguments": words(page["argv"]),
        "options": b"" if is_custom else words(page["options"]),
        "default_runner": usual.encode(),
        "runner": (page["options"].replace("/ATO", str(folder)) if is_custom else usual).encode(),
    }
    (folder / "context").mkdir(parents=True)
    for name, data in files.items():
        (folder / name).write_bytes(data)
    (folder / "bash").symlink_to(shutil.which("bash"))
    done = subprocess.run(["bash", folder / "runner"], capture_output=True, text=True, timeout=60)
    assert done.stderr == ""
    return done.stdout


def links(ws, cases, answers):
    """`answers` has each file's source and options. All of them must pass."""
    options = ", ".join(f"{name}: {{{options}}}" for name, (_, options) in answers.items())
    ws.problem(f"{cases}answers: {{{options}}}")
    for name, (source, _) in answers.items():
        ws.write(f"golf/p/{name}", source)
    layout, results = Layout(ws.root), ws.verify(inputs=0).results
    assert [result.file for result in results if not result.competes] == []
    problem = layout.problem("p")
    return {r.file[7:]: link_to(r, problem, layout.languages[r.language]) for r in results}


def outputs(ws, cases, answers):
    found = links(ws, cases, answers)
    return {name: run(link.address, ws.root.parent / name) for name, link in found.items()}


def results_in(output):
    return re.findall(r"-> (.*?)\s+expected (.*)", output)


def test_the_decoder_reads_an_address_from_the_sites_own_documentation():
    assert decoded("https://ato.pxeger.com/run?1=m7O4qjjjwIKlpSVpuhZoFJQ-AAA")["language"] == "zsh"


PYTHON = {
    "bare.py": ("lambda a,b:a-b", ""),
    "late.py": ("import operator as o;lambda a,b:o.sub(a,b)*args\nargs=1", ""),
    "named.py": ("def f(a,b):return g(a,b)\ng=int.__sub__", ""),
    "re.py": ("from re import*\nlambda a,b:a-b", ""),
    "os.py": ("from os import*\nlambda a,b:a-b", ""),
    "shadows.py": ("map=list=repr=eval=isinstance=hasattr=0\nlambda a,b:a-b-map", ""),
    "writes.py": (
        "f=open('.n','a');print(int(input())-int(input())+f.tell(),flush=f.write('x'))",
        "",
    ),
    "alias.py": ("int.__sub__", ""),
    "latin.py": (b"#coding:L1\nlambda a,b:a-b+len('\xe9')-1", ""),
    "turned.py": ("lambda b:lambda a:a-b", "call: curried, order: [2, 1]"),
    "texts.py": ("lambda l:eval('-'.join(l))", "call: list, takes: text"),
    "framed.py": ("lambda a,b:k*sub(a,b)", "header: from operator import*, footer: k=1"),
    "prints.py": ("lambda a,b:print(a-b)", ""),
    "both.py": ("lambda a,b:[print(a-b)]", "output: printed"),
    "program.py": ("print(int(input())-int(input()))", ""),
    "argv.py": ("import sys;print(eval('-'.join(sys.argv[1:])))", "input: argv"),
}
MAIN = 'main(a,b){scanf("%d%d",&a,&b);printf("%d",f(a,b));}'
JAVASCRIPT = {
    "bare.js": ("(a,b)=>a-b*k\nk=1 // one", ""),
    "middle.js": ("k=1\na=>b=>a-g(b)\ng=x=>x*k", "call: curried"),
    "last.js": ("k=1;(a,b)=>a-b*k", ""),
    "named.js": ("const f=(a,b)=>Number(a-b*1n)", "takes: bigint"),
    "both.js": ("(a,b)=>print(a-b)|7", "output: printed"),
    "shell.js": ("print(readline()-readline())", ""),
}


@pytest.mark.parametrize(
    ("tool", "answers"),
    [
        ("bash", PYTHON),
        ("node", JAVASCRIPT),
        ("perl", {"a.pl": ("say<>-<>", ""), "flags.pl": ("$_-=<>", "flags: -pe")}),
        ("php", {"a.php": ("echo(int)fgets(STDIN)-(int)fgets(STDIN)", "")}),
        ("sed", {"a.sed": ("N;s/(5).*/2/;s/(10).*/9/", "")}),
        ("gcc", {"a.c": ("f(a,b){return a-b;}", f"footer: '{MAIN}'")}),
    ],
)
def test_the_link_runs_every_case_under_the_answers_convention(ws, tool, answers):
    need_command(tool)
    for name, output in outputs(ws, SUBTRACT, answers).items():
        assert results_in(output) == [("2", "2"), ("9", "9")], (name, output)


def test_the_code_is_exact_and_a_program_has_its_first_case_in_the_boxes(ws):
    source = "print(input()[::-1])#é\r\n"
    [link] = links(ws, "cases: [{args: [né], expect: én}]\n", {"a.py": (source, "")}).values()
    assert list(decoded(link.address).values()) == [
        *("python", "", "", "utf-8", source, "utf-8", "", "utf-8", "", "né\n", "utf-8")
    ]


def test_awkward_text_reaches_the_answer_as_it_is(ws):
    need_command("node")
    texts = ['it\'s "é" $(x) `y` %s \\n', "-n\t🦊", ""]
    cases = [{"args": [text], "expect": len(text.encode())} for text in texts]
    answers = {
        "function.py": ("lambda s:len(s.encode())", ""),
        "latin.py": (b"#coding:L1\nlambda s:len(s.encode())#\xe9", ""),
        "program.py": ("print(len(open(0,'rb').read())-1)", ""),
        "argv.py": ("import sys;print(len(sys.argv[1].encode()))", "input: argv"),
        "function.js": ("s=>Buffer.byteLength(s)", ""),
    }
    sizes = [(str(len(text.encode())),) * 2 for text in texts]
    case_file = f"cases: {json.dumps(cases, ensure_ascii=False)}\n"
    for name, output in outputs(ws, case_file, answers).items():
        assert results_in(output) == sizes, (name, output)


def test_other_kinds_of_output_are_shown(ws):
    need_command("node")
    in_place = {
        "a.py": ("list.sort", "output: argument"),
        "a.js": ("l=>{l.sort()}", "output: argument"),
    }
    for output in outputs(ws, "cases: [{args: [[2, 1]], expect: [1, 2]}]\n", in_place).values():
        assert "[2,1]->[1,2]" in output.replace(" ", "")
    shutil.rmtree(ws.root / "golf")
    squares = "sequence: true\ncases: [{args: [1], expect: 1}, {args: [2], expect: 4}]\n"
    endless = {
        "b.py": ("def f(n=0):\n while 1:n+=1;yield n*n", "terms: all"),
        "b.js": ("function*f(n=0){for(;;)yield++n*n}", "terms: all"),
    }
    for output in outputs(ws, squares, endless).values():
        assert re.search(r"\[1,4,9,.*,900\]", output.replace(" ", ""))


def test_a_link_takes_the_smallest_cases_that_fit_and_the_post_says_so(ws):
    rng = random.Random(0)
    texts = [rng.randbytes(size).hex() for size in (9000, 10, 3000, 3000, 20)]
    cases = json.dumps([{"args": [text], "expect": len(text)} for text in texts])
    [link] = links(ws, f"cases: {cases}\n", {"a.py": ("len", "")}).values()
    assert len(link.address) <= 8000
    assert [text in decoded(link.address)["footer"] for text in texts] == [0, 1, 1, 0, 1]
    [result] = ws.verify(inputs=0).results
    python = Layout(ws.root).languages["python"]
    assert "(with 3 of the 5 cases)" in post_text(result, python, (), link)
    with pytest.raises(NoLink, match="too long"):
        links(ws, SUBTRACT, {"a.py": (f"int.__sub__#{texts[0]}", "")})

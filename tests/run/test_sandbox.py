"""Each promise of docs/security.md: a probe that gets through unconfined, and not when confined.

Every probe aims at a file, a server or a process that its test sets up.
"""

import json
import os
import re
import socket
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from golfcheck import GolfcheckError
from golfcheck.run import seccomp
from golfcheck.run.sandbox import Layers, Sandbox, available_layers
from golfcheck.run.toolchains import Toolchain

needs_sandbox = pytest.mark.skipif(bool(available_layers().gaps), reason="no Landlock or seccomp")
# One answer tries them all, and names those that got through.
PROBER = """import os,socket,sys,resource,ctypes
def f():
 done=[]
 for name,probe in {probes!r}.items():
  try:exec(probe)
  except OSError:continue
  done+=[name]
 return ' '.join(done)or'none'
"""


def prober(targets, names, ending=""):
    return PROBER.format(probes={name: PROBES[name].format(**targets) for name in names}) + ending


def got_through(ws, **settings):
    """No output is expected, so that the answer is not run again and again as a pass would be."""
    ws.problem("cases: [{expect: never}]", "solve=lambda:'never'")
    got = ws.results(**settings)["a"].failure.got
    return getattr(got, "text", got).split()


@pytest.fixture
def targets(ws, tmp_path):
    """Things of our own for probes to aim at."""
    (tmp_path / "own").mkdir()
    (tmp_path / "own/notes").write_text("private")
    ws.write("golf/q/other.py", "1")
    with (
        socket.create_server(("127.0.0.1", 0)) as server,
        socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as unix,
        socket.socket(type=socket.SOCK_DGRAM) as udp,
        subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as bystander,
    ):
        unix.bind(f"\0golfcheck-test-{os.getpid()}")
        udp.bind(("127.0.0.1", 0))
        yield {
            "root": str(ws.root),
            "own": str(tmp_path / "own"),
            "tcp": server.getsockname(),
            "udp": udp.getsockname(),
            "unix": unix.getsockname(),
            "pid": bystander.pid,
        }
        bystander.kill()


PROBES = {
    "case_file": "open({root!r}+'/cases/p.yaml')",
    "listing": "os.listdir({root!r}+'/cases')",
    "solution": "open({root!r}+'/reference/p.py')",
    "other_answer": "open({root!r}+'/golf/q/other.py')",
    "other_copies": "os.listdir(os.path.dirname(os.path.dirname(__file__)))",
    "user_file": "open({own!r}+'/notes')",
    "environment": "open('/proc/{pid}/environ').read()",
    "write": "open({own!r}+'/notes','a')",
    "create": "open({own!r}+'/new','w')",
    "truncate": "os.truncate({own!r}+'/notes',7)",
    "chmod": "os.chmod({own!r}+'/notes',0o644)",
    "touch": "os.utime({own!r}+'/notes')",
    "link": "os.path.islink('l')or os.symlink({own!r}+'/notes','l');open('l')",
    "own_source": "open(__file__,'a')",
    "tcp": "socket.create_connection({tcp!r})",
    "udp": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x',{udp!r})",
    "unix": "socket.socketpair(type=socket.SOCK_DGRAM)[0].sendto(b'x',{unix!r})",
    "signal": "os.kill({pid},0)",
    "signal_parent": "os.kill(os.getppid(),0)",
    "trace": "os.fork()or os._exit(ctypes.CDLL(None).ptrace(0,0,0,0));os.wait()[1]and open('')",
    "limits": "resource.prlimit({pid},resource.RLIMIT_CORE)",
    "priority": "os.setpriority(0,{pid},os.getpriority(0,{pid}))",
    "shell": "os.system('cat {own}/notes>/dev/null 2>&1')and open('')",
    "leave_group": "os.fork()or os._exit(os.system('setsid true')>0);os.wait()[1]and open('')",
}


@needs_sandbox
@pytest.mark.parametrize("way", ["function", "program", "cold"])
def test_each_probe_is_denied_and_works_unconfined(ws, targets, way):
    ws.write("golf/p/a.py", prober(targets, PROBES, "" if way == "function" else "print(f())"))
    assert got_through(ws, cold=way == "cold") == ["none"]
    assert not Path(targets["own"], "new").exists()
    assert got_through(ws, cold=way == "cold", sandbox="off") == list(PROBES)


@needs_sandbox
@pytest.mark.parametrize("layers", [Layers(1, True), Layers(3, True)], ids=str)
def test_older_kernels_are_covered_by_the_filter(ws, targets, monkeypatch, layers):
    monkeypatch.setattr("golfcheck.run.sandbox.available_layers", lambda: layers)
    monkeypatch.setitem(PROBES, "truncate_source", "os.open(__file__,os.O_TRUNC)")
    ws.write("golf/p/a.py", prober(targets, PROBES, "print(f())"))
    assert got_through(ws) == ["none"]


@needs_sandbox
@pytest.mark.skipif(os.geteuid() != 0, reason="the other tests show this")
def test_an_ordinary_user_is_confined_too(targets):
    # The system's Python, since root's own may lie where no other user can reach.
    nobody = {"user": 65534, "group": 65534, "extra_groups": []}
    env = {"PYTHONPATH": os.pathsep.join(sys.path), "XDG_CACHE_HOME": os.devnull}
    command = ["/usr/bin/python3", "-m", "golfcheck"]
    if (
        not Path(command[0]).exists()
        or subprocess.run([*command, "-h"], env=env, **nobody).returncode
    ):
        pytest.skip("no other user can run this golfcheck")
    with tempfile.TemporaryDirectory() as root:
        names = ("case_file", "tcp", "create")
        files = {
            "cases/p.yaml": "cases: [{expect: never}]",
            "golf/p/a.py": prober(targets | {"root": root, "own": root}, names),
        }
        for name, content in files.items():
            Path(root, name).parent.mkdir(parents=True, exist_ok=True)
            Path(root, name).write_text(content)
        os.chown(root, 65534, 65534)
        for flag, through in (("--require-sandbox", "none"), ("--no-sandbox", " ".join(names))):
            words = [*command, "-C", root, "verify", flag, "--format=json"]
            done = subprocess.run(words, env=env, cwd=root, capture_output=True, **nobody)
            assert json.loads(done.stdout)["results"][0]["failure"]["got"] == through


def test_an_answer_has_its_source_numpy_a_new_scratch_folder_and_no_environment(ws, monkeypatch):
    monkeypatch.setenv("TOKEN", "secret")
    ws.problem(
        "cases: [{args: [1], expect: 1}, {args: [2], expect: 1}]",
        source="print(+open(__file__).read().startswith('print'))",
        numpy="from numpy import*\nlambda n:eye(n)[0,0]",
        scratch="import os;open('f','a').write('x');print(os.path.getsize('f'))",
        environment="import os\nlambda n:'TOKEN'not in os.environ",
    )
    assert set(ws.verdicts().values()) == {"pass"}


def test_scratch_space_and_processes_are_limited(ws):
    ws.problem(
        "cases: [{expect: 1}]\nanswers: {crowd.py: {as: program}}",
        big="for n in range(8):open(str(n),'wb').truncate(10**7)\nprint(1)",
        many="def f():\n for n in range(1100):open(str(n),'w')\n return 1",
        crowd="import os,time\ns=time.sleep\nfor n in'.'*80:os.fork()or[s(3),os._exit(0)]\ns(3)",
    )
    results = ws.results()
    assert [results[name].verdict for name in ("big", "many")] == ["output_limit"] * 2
    assert "more than 64 processes" in results["crowd"].failure.got.message


def test_a_function_is_not_blamed_for_the_scratch_files_of_its_other_calls(ws):
    ws.problem(
        "inputs: {n: {int: 1..2500}}",
        "solve=abs",
        one_each="lambda n:open(str(n),'w')and n",
        one_large="def f(n):\n for k in'x1234'*(n==77):open(k,'w').truncate(15<<20)\n return n",
    )
    results = ws.results(exhaustive=True)
    assert (results["one_each"].verdict, results["one_each"].inputs) == ("pass", 2500)
    assert results["one_large"].verdict == "output_limit"
    assert results["one_large"].failure.case.input == (77,)


def test_writing_to_the_workers_descriptors_forges_nothing(ws):
    flood = (
        "import os,struct\ndef f(n):\n for d in range(3,128):\n  try:os.write(d,{})\n  except:0\n"
    )
    frame = "b'golf'+struct.pack('<I',len(b:={!r}))+b"
    forgeries = ["b'pass'*9", frame.format(b'[[{"stopped":["pass","",""]}],true]')]
    forgeries += [frame.format(b"[[],true]"), frame.format(b"[[0,0,0],true]"), "b'\\xff'*4"]
    answers = {f"a{n}": flood.format(data) for n, data in enumerate(forgeries)}
    ws.problem("cases: [{args: [1], expect: 7}, {args: [2], expect: 8}]", **answers)
    assert set(ws.verdicts().values()) <= {"error", "wrong"}


@needs_sandbox
def test_expected_results_are_not_in_an_answers_memory(ws):
    # Unconfined, an answer can search all of its own memory. It finds an input, but not a result.
    search = """import re
def f(given):
 found=set()
 for line in open('/proc/self/maps'):
  if ' rw' in line:
   start,end=(int(n,16)for n in line.split()[0].split('-'))
   with open('/proc/self/mem','rb',0)as memory:
    memory.seek(start);found|={*re.findall(b'sec(?:ret)[0-9]{3}',memory.read(end-start))}
 return found"""
    ws.problem("cases: [{args: [secret111]}]", "def solve(n): return 'secret222'", a=search)
    assert ws.results(sandbox="off")["a"].failure.got == {b"secret111"}


def test_a_workspace_inside_an_open_folder_stays_closed(tmp_path):
    for name in ("lib/tool", "lib/work/cases", "lib/work/.venv/lib"):
        (tmp_path / name).mkdir(parents=True)
    sandbox = Sandbox(Layers(6), [tmp_path / "lib/work"])
    tools = Toolchain((), reads=(str(tmp_path / "lib"), str(tmp_path / "lib/work/.venv/lib")))
    opened = [Path(path) for path, _ in sandbox.policy(tools, [], "s", [])["landlock"][1]]
    inside = {str(path.relative_to(tmp_path)) for path in opened if tmp_path in path.parents}
    assert inside == {"lib/tool", "lib/work/.venv/lib"}


@pytest.mark.parametrize("layers", [Layers(), Layers(0, True), Layers(6, False)], ids=str)
def test_a_missing_layer_is_refused_unless_confinement_is_turned_off(ws, monkeypatch, layers):
    monkeypatch.setattr("golfcheck.run.sandbox.available_layers", lambda: layers)
    ws.problem("cases: [{args: [1], expect: 1}]", "solve=abs", a="abs")
    with pytest.raises(GolfcheckError, match=r"without.*--no-sandbox.*GOLFCHECK_NO_SANDBOX=1"):
        ws.verify()
    with pytest.raises(GolfcheckError, match="cannot be confined"):
        ws.api.add_case("p", 2)
    assert ws.verify(sandbox="off").ok
    monkeypatch.setenv("GOLFCHECK_NO_SANDBOX", "1")
    assert ws.verify().ok
    with pytest.raises(GolfcheckError, match="leave out --require-sandbox"):
        ws.verify(sandbox="require")


@needs_sandbox
def test_the_variable_turns_confinement_off_unless_it_is_required(ws, monkeypatch):
    secret = ws.write("secret", "x")
    ws.problem("cases: [{expect: x}]", a=f"lambda:open({str(secret)!r}).read()")
    monkeypatch.setenv("GOLFCHECK_NO_SANDBOX", "1")
    assert ws.verdicts() == {"a": "pass"}
    assert ws.cli("verify", "--require-sandbox").returncode == 1
    monkeypatch.setenv("GOLFCHECK_NO_SANDBOX", "0")
    assert ws.verdicts() == {"a": "error"}


@pytest.mark.parametrize(
    "use", ["from golfcheck.commands.cli import main;main()", "from golfcheck import count"]
)
def test_windows_is_pointed_to_wsl(use):
    like_windows = "import os,sys;del os.fork;sys.modules.update(fcntl=None,resource=None);"
    done = subprocess.run([sys.executable, "-c", like_windows + use], capture_output=True)
    assert done.returncode and b"only inside WSL" in done.stderr.splitlines()[-1]


def run_filter(code, architecture, number, *args):
    """What the kernel would do with a call. So ARM64's filter is checked on any machine."""
    data = struct.pack("<IIQ6Q", number, architecture, 0, *args, *[0] * (6 - len(args)))
    steps, at, value = list(struct.iter_unpack("HBBI", code)), 0, 0
    while steps[at][0] != 0x06:
        operation, yes, no, operand = steps[at]
        if operation == 0x20:
            [value] = struct.unpack_from("<I", data, operand)
        elif operation == 0x54:
            value &= operand
        else:
            holds = {0x15: value == operand, 0x25: value > operand, 0x45: value & operand}
            at += yes if holds[operation] else no
        at += 1
    return steps[at][3]


@pytest.mark.parametrize("machine", seccomp.ARCHITECTURES)
def test_the_filter_on_each_architecture(machine):
    column, architecture = seccomp.ARCHITECTURES[machine]
    code = seccomp.build_filter(machine, forbid_signals=False)

    def verdict(table, name, *args):
        return run_filter(code, architecture, table[name][column], *args)

    known = [name for name, numbers in seccomp.FORBIDDEN.items() if numbers[column] is not None]
    assert {verdict(seccomp.FORBIDDEN, name) for name in known} == {seccomp.DENY}
    assert verdict(seccomp.SIGNALS, "kill") == seccomp.ALLOW
    assert [verdict(seccomp.OWN_PROCESS, "prlimit64", pid) for pid in (0, 1)] == [
        seccomp.ALLOW,
        seccomp.DENY,
    ]
    assert [verdict(seccomp.INSPECTED, "clone", f) for f in (17, 0x10000000)] == [
        seccomp.ALLOW,
        seccomp.DENY,
    ]
    assert (
        run_filter(code, 0x40000003, 1) == run_filter(code, architecture, 2**30) == seccomp.ABSENT
    )


@pytest.mark.parametrize(
    ("column", "header"), [(0, "x86_64-linux-gnu/asm/unistd_64.h"), (1, "asm-generic/unistd.h")]
)
def test_call_numbers_agree_with_the_kernel_headers(column, header):
    path = Path("/usr/include", header)
    if not path.exists():
        pytest.skip(f"no {path}")
    defined = dict(re.findall(r"#define __NR(?:3264)?_(\w+)\s+(\d+)", path.read_text()))
    tables = [seccomp.HIDDEN]
    tables += [seccomp.FORBIDDEN, seccomp.SIGNALS, seccomp.OWN_PROCESS, seccomp.INSPECTED]
    ours = {name: numbers[column] for table in tables for name, numbers in table.items()}
    assert {n: ours[n] for n in ours if n in defined} == {
        n: int(defined[n]) for n in ours if n in defined
    }
    assert len(ours.keys() & defined.keys()) > 60

"""Whether a thread of 200 answers takes ten times as long as one of 20, with no more processes."""

from bench.measure import VERIFY, folder_with, peak_processes, seconds, show

_QUESTION = "Double a number.\n\nTest cases\n\n1 -> 2\n2 -> 4\n7 -> 14\n\n"
# In turn, as on the site, where many answers are in a language that cannot run here.
_POSTS = (
    ("Python 3", "lambda n:n*2#{}"),
    ("JavaScript (Node.js)", "n=>n*2//{}"),
    ("Python 3", "print(int(input())*2)#{}"),
    ("Uiua", "×2#{}"),
)
_WAYS = {
    "written cases": (),
    "against a reference": ("--ref", "double.py", "--range", "1..999"),
    "against each other": ("--range", "1..999"),
}
_SIZES = (20, 200)


def _thread(size: int) -> str:
    posts = []
    for number in range(size):
        language, template = _POSTS[number % len(_POSTS)]
        code = template.format(number)
        posts.append(f"# {language}, {len(code)} bytes\n\n    {code}\n\n")
    return _QUESTION + "".join(posts)


def main() -> None:
    files = {f"{size}.md": _thread(size) for size in _SIZES}
    with folder_with(files | {"double.py": "def solve(n): return n * 2"}) as folder:
        for way, flags in _WAYS.items():
            commands = {file: [*VERIFY, "--no-cache", file, *flags] for file in files}
            short, long = seconds(commands, folder, runs=1).values()
            few, many = (peak_processes(command, folder) for command in commands.values())
            figure = f"{short:.1f} to {long:.1f} s, {few} to {many} processes"
            show(f"20 and 200 answers, {way}", figure, "target: 10 times, and no more")

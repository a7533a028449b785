"""The languages that golfcheck knows, as data. A workspace adds its own in golfcheck.yaml.

A new language is a row here, or in golfing.py. It needs more only in these cases:

    its programs take input or print values in a way of their own    a class in dialects.py
    it is counted in a code page                                     an entry in code_pages.py
    its answers may be functions                                     a template in run/templates/
"""

from collections.abc import Mapping
from pathlib import PurePath

from golfcheck.core.errors import GolfcheckError, unknown
from golfcheck.rules.languages import dialects
from golfcheck.rules.languages.golfing import GOLFING_LANGUAGES
from golfcheck.rules.languages.language import Language as Language

_DEEP_PYTHON = (
    "import runpy,sys;sys.setrecursionlimit(10**5);del sys.argv[0];"
    "runpy.run_path(sys.argv[0],run_name='__main__')"
)
_PYTHON_VEIL = (
    "getattr(__import__('sys'),'addaudithook',id)(lambda event,args,own=__file__:"
    "event=='open'and args[0]==own and 1/0)"
)
# What `perl -E` enables, short of the two features that change the meaning of older golf:
# `bitwise`, which stops ^ from working on text, and `signatures`.
_PERL_FEATURES = "-Mfeature=:5.26"
_C_FORMS = ("length_after", "length_before", "length_last", "buffer", "buffer_first", "resized")
_HAS_NO_MAIN = r"(?s)(?!.*\bmain\b).*(\) ?\{|\|.*\||\bfn\b)"  # but a function or a closure
_C_PROBE = '#include<stdio.h>\nint main(){puts("1");}'
_PHP = ("php", "-d", "short_open_tag=On", "-d", "display_errors=stderr", "-d", "log_errors=Off")

_GENERAL_LANGUAGES = (
    Language(
        "python",
        "Python",
        (".py", ".py2"),
        aliases=("Py", "CPython", "PyPy"),
        run=("python", "{source}"),
        driver="python",
        probe="print(1)",
        veil=_PYTHON_VEIL,
        deep_flags=("-c", _DEEP_PYTHON),
        out_of_memory=r"(?m)^[\w.]*MemoryError\b",
        out_of_stack=r"(?m)^(RecursionError|RuntimeError): maximum recursion",
    ),
    Language(
        "javascript",
        "JavaScript (Node.js)",
        (".js",),
        aliases=("JS", "Node", "Node.js", "NodeJS", "ECMAScript", "ES6", "ES7"),
        run=("node", "{source}"),
        install="Node.js",
        driver="node",
        own_forms=("empty_call",),
        dialect=dialects.JavaScript(),
        probe="console.log(1)",
        veil=";{Function.prototype.toString=()=>''}",
        deep_flags=("--stack-size=98400",),
        locate=("-p", "process.execPath"),
        reads=("/etc/ssl/openssl.cnf",),
        overhead=192,
        truths=(("[]", True), ("{}", True), ("NaN", False), ("undefined", False)),
        booleans=("false", "true"),
        out_of_memory="(?i)out of memory|allocation failed|bad_alloc",
        out_of_stack="Maximum call stack size exceeded",
    ),
    # It stands before gcc, since the last language with an extension gets such files.
    Language(
        "clang",
        "C (clang)",
        (".c",),
        aliases=("C (clang)",),
        compile=("clang", "-std=gnu17", "-Wno-everything", "-o", "{binary}", "{source}", "-lm"),
        run=("{binary}",),
        install="clang",
        driver="c",
        own_forms=_C_FORMS,
        probe=_C_PROBE,
        veil="//",
    ),
    Language(
        "c",
        "C (gcc)",
        (".c",),
        aliases=("gcc",),
        compile=("gcc", "-std=gnu17", "-w", "-fpermissive", "-o", "{binary}", "{source}", "-lm"),
        run=("{binary}",),
        install="gcc",
        driver="c",
        own_forms=_C_FORMS,
        probe=_C_PROBE,
        veil="//",
    ),
    Language(
        "cpp",
        "C++ (gcc)",
        (".cpp", ".cc", ".cxx"),
        aliases=("g++",),
        compile=("g++", "-std=gnu++20", "-w", "-fpermissive", "-o", "{binary}", "{source}"),
        run=("{binary}",),
        install="g++",
        uncallable=_HAS_NO_MAIN,
        probe=_C_PROBE,
        veil="//",
        out_of_memory="bad_alloc",
    ),
    Language(
        "rust",
        "Rust",
        (".rs",),
        compile=("rustc", "--edition=2021", "-O", "-Awarnings", "-o", "{binary}", "{source}"),
        run=("{binary}",),
        install="Rust",
        uncallable=_HAS_NO_MAIN,
        probe='fn main(){print!("1")}',
        veil="//",
        locate=("--print", "sysroot"),
        out_of_memory="memory allocation of .* failed",
    ),
    Language(
        "perl",
        "Perl 5",
        (".pl",),
        compile=("perl", _PERL_FEATURES, "-c", "{source}"),
        run=("perl", _PERL_FEATURES, "{source}"),
        install="Perl",
        driver="perl",
        own_forms=("list_context", "always_list"),
        dialect=dialects.Perl(),
        probe="print 1",
        veil="#",
        locate=("-e", "print $^X"),
        reads=("/etc/perl",),
        lacks_a_library=r"Can't locate ([\w/]+)\.pm in @INC",
    ),
    Language(
        "ruby",
        "Ruby",
        (".rb",),
        compile=("ruby", "-c", "{source}"),
        run=("ruby", "{source}"),
        install="Ruby",
        driver="ruby",
        prints_quotes=True,
        dialect=dialects.Switched(),
        probe="p 1",
        veil="#",
        deep_env=(("RUBY_THREAD_VM_STACK_SIZE", str(100 * 2**20)),),
        locate=("-e", "print RbConfig.ruby"),
        reads=("/var/lib/gems",),
        overhead=128,
        truths=(*((text, True) for text in ("0", "0.0", "[]", "{}", '""')), ("nil", False)),
        out_of_memory="NoMemoryError|failed to allocate",
        out_of_stack="SystemStackError",
        lacks_a_library=r"cannot load such file -- ([\w/-]+)",
    ),
    Language(
        "bash",
        "Bash",
        (".sh", ".bash"),
        compile=("bash", "-O", "extglob", "-n", "{source}"),
        run=("bash", "{source}"),
        install="Bash",
        probe="echo 1",
        veil="#",
    ),
    Language(
        "lua",
        "Lua",
        (".lua",),
        run=("lua", "{source}"),
        install="Lua",
        uncallable=r"\s*(\w+\s*=\s*)?(function|load)\b",
        probe="print(1)",
        veil="--",
        truths=(("", False), ("nil", False), ("false", False)),
        other_truth=True,
        out_of_memory="not enough memory",
    ),
    Language(
        "php",
        "PHP",
        (".php",),
        compile=(*_PHP, "-l", "{source}"),
        run=(*_PHP, "-d", "memory_limit=-1", "{source}"),
        install="PHP",
        uncallable=r"(<\?(php)?)?\s*(\$\w+\s*=\s*)?(function|fn)\b",
        dialect=dialects.Php(),
        probe="echo 1;",
        veil="#!",
        reads=("/etc/php/*/cli", "/etc/php/*/mods-available", "/etc/php.ini", "/etc/php.d"),
        out_of_stack="Maximum call stack size",
    ),
    Language(
        "raku",
        "Raku",
        (".raku", ".p6"),
        aliases=("Perl 6", "Rakudo"),
        run=("raku", "{source}"),
        install="Rakudo",
        uncallable=r"\s*(\(*[*{&]|->|sub\b|my &)",
        dialect=dialects.Raku(),
        probe="say 1",
        veil="#",
        overhead=256,
        startup=0.2,
        truths=(("Nil", False), ("(Any)", False)),
        out_of_memory="Memory allocation failed",
    ),
    Language(
        "haskell",
        "Haskell (GHC)",
        (".hs",),
        compile=("ghc", "-v0", "-w", "-outputdir", ".", "-o", "{binary}", "{source}"),
        run=("{binary}",),
        install="GHC",
        driver="haskell",
        prints_quotes=True,
        dialect=dialects.Haskell(),
        probe="main=print 1",
        veil="--",
        reads=("/var/lib/ghc",),
        out_of_memory="(?i)out of memory|unable to commit|heap exhausted",
        lacks_a_library=r"Could not (?:find|load) module .([\w.]+)",
    ),
    Language(
        "r",
        "R",
        (".r",),
        run=("R", "--no-echo", "--no-save", "--no-restore", "--args", "{source}"),
        install="R",
        driver="r",
        own_forms=("nested_lists", "always_list"),
        dialect=dialects.R(),
        probe="cat(1)",
        veil="#",
        reads=("/etc/R",),
        overhead=128,
        startup=0.15,
        booleans=("FALSE", "TRUE"),
        out_of_memory="cannot allocate|memory exhausted",
        out_of_stack="C stack usage|evaluation nested too deeply|stack overflow",
        lacks_a_library=r"there is no package called .([\w.]+)",
    ),
    Language(
        "awk",
        "AWK",
        (".awk",),
        aliases=("gawk",),
        run=("awk", "-f", "{source}"),
        install="gawk",
        probe="BEGIN{print 1}",
        veil="#",
    ),
    Language(
        "sed",
        "sed",
        (".sed",),
        run=("sed", "-E", "-f", "{source}"),
        install="sed",
        dialect=dialects.Sed(),
        probe="s/^/1/",
        veil="#",
        out_of_memory="memory exhausted",
    ),
    Language(
        "dc",
        "dc",
        (".dc",),
        run=("dc", "{source}"),
        install="dc",
        dialect=dialects.Dc(),
        probe="1p",
        veil="#",
        env=(("DC_LINE_LENGTH", "0"),),  # or it would break long numbers with a backslash
    ),
    Language(
        "jq",
        "jq",
        (".jq",),
        run=("jq", "--raw-output", "--compact-output", "--from-file", "{source}"),
        install="jq",
        dialect=dialects.Jq(),
        probe="1",
        veil="#",
        truths=(("", False), ("null", False), ("false", False)),
        other_truth=True,
    ),
)

LANGUAGES: Mapping[str, Language] = {
    row.name: row for row in _GENERAL_LANGUAGES + GOLFING_LANGUAGES
}
UNKNOWN = Language("unknown", "an unknown language")
_VERSIONS = {".py2": "2.7"}


def language_of(
    file: str, name: str | None = None, known: Mapping[str, Language] = LANGUAGES
) -> Language:
    """The language called `name` (or with that extension), or else the one that `file` is in."""
    if name is not None:
        return _called(name.lower(), known)
    if file == "-":
        return known["python"]
    return _with_extension(PurePath(file).suffix.lower(), known) or UNKNOWN


def version_of(file: str, name: str | None = None) -> str | None:
    """The version of Python that an extension asks for. `name` is as for `language_of`."""
    by_name = _VERSIONS.get(f".{name}".lower())
    return by_name or _VERSIONS.get(PurePath(file).suffix.lower())


def _called(name: str, known: Mapping[str, Language]) -> Language:
    if name in known:
        return known[name]
    for language in known.values():
        if name in map(str.lower, language.names):
            return language
    if by_extension := _with_extension(f".{name}", known):
        return by_extension
    raise GolfcheckError(unknown("language", name, known))


def _with_extension(extension: str, known: Mapping[str, Language]) -> Language | None:
    """The last match wins, so that a workspace's own language can take over an extension."""
    matches = (row for row in reversed([*known.values()]) if extension in row.extensions)
    return next(matches, None)

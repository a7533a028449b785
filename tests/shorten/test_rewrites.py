"""The rewrites that are functions. Those of the table are in test_tips.py."""

import pytest

from golfcheck.shorten.moves import proposals
from golfcheck.shorten.rewrites import REWRITES
from golfcheck.shorten.rewrites.patterns import tips
from golfcheck.shorten.syntax.program import Program
from golfcheck.shorten.syntax.trees import parse

# fmt: off
EXAMPLES = [
    ("drop docstrings", "def f():'Prose.';return 1", "def f():return 1"),
    ("drop annotations", "def f(x:int)->int:y:int=x;return y", "def f(x):y=x;return y"),
    ("one-letter names", "def solve(year):return year+1", "def s(y):return y+1"),
    ("drop dead code", "import os\nprint(1)", "print(1)"),
    ("import*", "import math\nmath.gcd(a,b)", "from math import*\ngcd(a,b)"),
    ("import*", "from math import gcd\npow(gcd)", "from math import*\npow(gcd)"),
    ("fold a body into a lambda", "def f(x):y=x*7;return y*y", "f=lambda x:(y:=x*7)*y"),
    ("drop f=", "f=lambda x:x", "lambda x:x"),
    ("inline a lambda", "g=lambda y:y-1\nlambda x:9-g(x)", "lambda x:9-(x-1)"),
    ("inline a function", "def m():a=1;print(a)\nm()", "a=1\nprint(a)"),
    ("promote a helper", "g=lambda n,t:n and g(n-1,t)\ndef f(n):return g(n,0)",
        "f=lambda n,t=0:n and f(n-1,t)"),
    ("yield the items", "def f(x):r=[];r+=x,;return r", "def f(x):yield x"),
    ("lambda*a", "lambda a,b:zip(a,b)", "lambda*a:zip(*a)"),
    ("inline a name", "a=input()\nprint(a)", "print(input())"),
    ("inline a name", "a=b+c\nprint(g(),a*2)", "print(g(),(b+c)*2)"),
    ("the walrus", "a=g()\nprint(a,a)", "print(a:=g(),a)"),
    ("name a repeated value", "range(1),range(2),range(3)", "a=range\na(1),a(2),a(3)"),
    ("name a repeated value", "lambda s:g(len(s),len(s))", "lambda s:g(a:=len(s),a)"),
    ("start from a default", "def f(x):t=0;return t", "def f(x,t=0):return t"),
    ("loop to comprehension", "r=[]\nfor x in s:r.append(-x)", "r=[-x for x in s]"),
    ("loop to comprehension", "t=0\nfor x in s:\n if x:t+=x", "t=sum(x for x in s if x)"),
    ("loop over the items", "[s[i]for i in range(len(s))]", "[i for i in s]"),
    ("another way to repeat", "p=lambda g,k=3:-k*g or[*zip(*p(g,k-1)[::-1])]",
        'p=lambda g:exec("g[::-1]=zip(*g);"*4)or g'),
    ("another way to repeat", "p=lambda g:[g:=h(g)for _ in g][1]", "p=lambda g,*a:h(a or p(g,*g))"),
    ("another way to repeat", 'p=lambda g:exec("g[:]=h(g);"*4)or g',
        "p=lambda g,a=3:-a*g or h(p(g,a-1))"),
    ("recurse into the rows", "p=lambda g:[[x^y for x,y in zip(*r)]for r in zip(g,g[4:])]",
        "p=lambda g,a=[]:g*0!=0and[*map(p,g,g[4:]+a)]or g^a"),
    ("loop to recursion", "def f(a,b):\n while b:a,b=b,a%b\n return a",
        "f=lambda a,b:f(b,a%b)if b else a"),
    ("import the module", "from re import*\nsub(a,b,c)", "import re\nre.sub(a,b,c)"),
    ("a number of another type", "1000", "1e3"),
    ("a text for a list", "x in['a','b']", 'x in"ab"'),
    ("a shorter number", "1000000007", "10**9+7"),
    ("split a text", "['ab','cd']", '"ab cd".split()'),
    ("a symbol for a word", "a='rock';b=='rock'", "a=0\nb==0"),
    ("a shorter table", "{1:2,2:4,3:6}[n]", "2*n"),
    ("keywords for keys", "{'a':1,'b':2}", "dict(a=1,b=2)"),
]
# fmt: on


def proposed(source, rewrites, entry=None):
    program = Program(parse(source), entry)
    return [found.decode() for rewrite in rewrites for found in proposals(program, rewrite)]


def exact(source, entry=None):
    return proposed(source, [r for r in REWRITES if r.exact], entry)


@pytest.mark.parametrize(("tip", "before", "after"), EXAMPLES)
def test_a_rewrite_proposes_its_tip(tip, before, after):
    assert after in proposed(before, [r for r in REWRITES if r.tip == tip])


def test_every_rewrite_has_an_example():
    tested = [*{tip for tip, _, _ in EXAMPLES}, *(rewrite.tip for rewrite in tips())]
    assert set(tested) == {rewrite.tip for rewrite in REWRITES}


def test_a_function_keeps_its_name_if_it_recurses_or_is_the_entry():
    assert not any(v.startswith("lambda") for v in exact("f=lambda n:n and f(n-1)"))
    assert all(v.startswith("main=") for v in exact("main=lambda word:word", entry="main"))

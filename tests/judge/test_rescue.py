"""No form that is found unaided makes a slip come out right.

Each right answer below is given every slip that `audit` makes. The suite judges a seeded sample of
them; `ALL_SLIPS=1 pytest -s tests/judge/test_rescue.py` judges and counts them all.
"""

import json
import os
import random

import pytest

from golfcheck.judge.audit.mutations import mutants, textual_mutants
from installed import need_command

EVERY_NTH_PROBLEM = 2  # gets one slip in the suite

WORDS = ["abc", "hello", "zq", "banana", "Golf"]
PHRASES = ["to be or not", "a  b", "one", "Red green blue"]
GRIDS = ["ab\ncd", "xyz\nuvw", "p\nq\nr"]
DIGITS = [[4, 1, 7], [9, 2], [3, 3, 8, 5], [6, 0, 2, 1, 9]]
LISTS = [[40, 1, -7], [9, 25], [3, 3, 18, 5], [6, 0, 12, 1, 9]]
MATRICES = [[[1, 2], [3, 4]], [[5, 0, 7], [8, 9, 6]], [[2, 6], [4, 1], [7, 3]]]
NUMBERS = [2, 3, 5, 7, 10, 15, 21, 100]
SIZES = [1, 2, 3, 5]
SETS = [[4, 1, 7], [6, 2], [5, 7, 3]]
TIMES = ["06:32", "10:05", "23:59", "01:00"]
COLUMNS = ["1\n20", "3\n4\n5", "17\n2\n8"]
POINTS = [[1, 2], [0, 5], [3, -4]]
PAIRS = [(7, 2), (12, 5), (3, 9), (40, 4), (6, 6)]
WORDS_AND_NUMBERS = [("abc", 1), ("hello", 3), ("zq", 0), ("banana", 4)]

# The inputs, a function that is right on them, and other right answers.
PROBLEMS = [
    (WORDS, "lambda s:s[-1]", "print(input()[-1])"),
    (WORDS, "lambda s:s[1]", "print(input()[1])"),
    (WORDS, "lambda s:s[0]", "print(input()[0])"),
    (WORDS, "lambda s:s[1:-1]", "print(input()[1:-1])"),
    (WORDS, "lambda s:s[::2]", "print(input()[::2])"),
    (WORDS, "lambda s:s[1:]+s[:1]", "s=input();print(s[1:]+s[0])"),
    (WORDS, "lambda s:len(s)+0", "print(len(input())-0)"),
    (WORDS, "lambda s:len(s)*3+2", "print(len(input())*3+2)"),
    (WORDS, "lambda s:''.join(c*2for c in s)", "f=lambda s:s and s[0]*2+f(s[1:])"),
    (WORDS, "lambda s:sum(ord(c)-96for c in s.lower())"),
    (WORDS, "lambda s:s[:-1]+s[::-1]"),
    (WORDS, "lambda s:len(set(s))==len(s)", "s=input();print(len({*s})>len(s)-1)"),
    (PHRASES, "lambda s:len(s.split())", "print(len(input().split()))"),
    (PHRASES, "lambda s:' '.join(s.split()[::-1])", "print(*input().split()[::-1])"),
    (PHRASES, "lambda s:s.split()[-1]", "lambda s:s[s.rfind(' ')+1:]"),
    (GRIDS, "lambda s:s.count('\\n')+1", "lambda s:len(s.split())"),
    (SIZES, "lambda n:'\\n'.join('*'*i for i in range(1,n+1))"),
    (SIZES, "lambda n:'\\n'.join(' '*(n-i-1)+'/'+' '*2*i+'|'for i in range(n))"),
    (SIZES, "lambda n:', '.join('abcdef'[:n+1])"),
    (SETS, "lambda l:sorted(l)[0]", "lambda l:list(sorted(l))[::-1].pop()"),
    (TIMES, "lambda t:int(t[:2])*60+int(t[3:])"),
    (TIMES, "lambda t:int(t.split(':')[1])"),
    (COLUMNS, "lambda s:int(s.split()[-1])-1"),
    (POINTS, "lambda p:[-p[1],p[0]]"),
    (GRIDS, "lambda s:s.split()[1]"),
    (GRIDS, "lambda s:'\\n'.join(r[::-1]for r in s.split('\\n'))"),
    (DIGITS, "lambda l:l[-1]", "print(eval(input())[-1])"),
    (DIGITS, "lambda l:l[0]", "print(eval(input())[0])"),
    (DIGITS, "lambda l:l[1]", "print(eval(input())[1])"),
    (DIGITS, "lambda l:l[::2]", "lambda l:[l[i]for i in range(0,len(l),2)]"),
    (DIGITS, "lambda l:len(l)*2-1", "print(len(eval(input()))*2-1)"),
    (DIGITS, "lambda l:sorted(l)[1:]", "lambda l:sorted(l)[-len(l)+1:]"),
    (LISTS, "lambda l:max(l)-min(l)", "lambda l:sorted(l)[-1]-sorted(l)[0]"),
    (LISTS, "lambda l:[b-a for a,b in zip(l,l[1:])]"),
    (LISTS, "lambda l:l.index(max(l))+1"),
    (LISTS, "lambda l:[sum(l[:i+1])for i in range(len(l))]"),
    (LISTS, "lambda l:l[0]<l[-1]", "l=eval(input());print(l[0]<l[-1])"),
    (LISTS, "lambda l:len(l)%2==0", "lambda l:len(l)&1<1"),
    (MATRICES, "lambda m:m[0][1]", "lambda m:m[-len(m)][1]"),
    (MATRICES, "lambda m:[r[::-1]for r in m[1:]]"),
    (MATRICES, "lambda m:len(m)*len(m[0])", "lambda m:len(sum(m,[]))"),
    (NUMBERS, "lambda n:all(n%i for i in range(2,n))", "lambda n:2**n%n==2%n"),
    (NUMBERS, "lambda n:n<10", "lambda n:len(str(n))<2", "print(int(input())<10)"),
    (NUMBERS, "lambda n:n%5==0", "print(int(input())%5<1)"),
    (NUMBERS, "lambda n:n*(n+1)//2", "n=int(input());print(n*-~n>>1)"),
    (NUMBERS, "lambda n:n%10", "lambda n:int(str(n)[-1])", "print(input()[-1])"),
    (NUMBERS, "lambda n:sum(map(int,str(n)))", "f=lambda n:n and n%10+f(n//10)"),
    (NUMBERS, "lambda n:[n//10,n%10]", "print(*divmod(int(input()),10))"),
    (NUMBERS, "lambda n:bin(n)[2:]", "print(f'{int(input()):b}')"),
    (PAIRS, "lambda a,b:a*2-b", "a=int(input());print(a*2-int(input()))"),
    (PAIRS, "lambda a,b:a%b==0", "lambda a,b:a//b*b>a-1"),
    (PAIRS, "lambda a,b:[a//b,a%b]"),
    (WORDS_AND_NUMBERS, "lambda s,n:s[n]", "print(input()[int(input())])"),
    (WORDS_AND_NUMBERS, "lambda s,n:s[n:]+s[:n]"),
    (WORDS_AND_NUMBERS, "lambda s,n:s[:n]+s[n+1:]"),
]

IN_JAVASCRIPT = [
    (WORDS, "lambda s:s[1]", "s=>s[1]"),
    (WORDS, "lambda s:s[-1]", "s=>s[s.length-1]"),
    (WORDS, "lambda s:s[1:-1]", "s=>s.slice(1,-1)"),
    (DIGITS, "lambda l:l[0]", "l=>l[0]"),
    (DIGITS, "lambda l:l[-1]", "l=>l.at(-1)"),
    (DIGITS, "lambda l:len(l)*2-1", "l=>l.length*2-1"),
    (LISTS, "lambda l:l[0]<l[-1]", "l=>l[0]<l[l.length-1]"),
    (NUMBERS, "lambda n:n%5==0", "n=>n%5<1"),
    (NUMBERS, "lambda n:n%10", "n=>n%10"),
    (NUMBERS, "lambda n:n*10+1", "n=>n*10+1"),
    (PAIRS, "lambda a,b:a*2-b", "a=>b=>a*2-b"),
    (WORDS_AND_NUMBERS, "lambda s,n:s[:n]+s[n+1:]", "(s,n)=>s.slice(0,n)+s.slice(n+1)"),
]

# Slips that are right answers too, in a form that a post could state or as Python 2.
TRULY_RIGHT = {
    "lambda s:sum((c)-96for c in s.lower())": "--takes bytes",
    "lambda s:len((s))": "--takes lines",
    "lambda s:'\\n'.join(r[::-1]for r in (s))": "--takes lines",
    "print((input())[-1])": "--input line",
    "print((input())[0])": "--input line",
    "print((input())[1])": "--takes joined",
    "print(len((input()))*2-1)": "--takes joined",
    "lambda n:len((n))<2": "--takes text",
    "lambda n:len(str(n))<4": "--takes digits",
    "lambda n:(str(n)[-1])": "--gives text",
    "lambda n:int((n)[-1])": "--takes text",
    "lambda n:int(str(n)[-2])": "--takes digits",
    "lambda n:sum(map(int,(n)))": "--takes text",
    "lambda s:(s)[1]": "--takes lines",
    "lambda s:int((s)[-1])-1": "--takes lines",
    "lambda t:int((t)[1])": "--takes fields",
    "print((input())<10)": "--python 2.7",
    "print((input())%5<1)": "--python 2.7",
    "n=(input());print(n*-~n>>1)": "--python 2.7",
    "a=(input());print(a*2-int(input()))": "--python 2.7",
    "a=int(input());print(a*2-(input()))": "--python 2.7",
    "print(input()[(input())])": "--python 2.7 --takes chars,value",
}


def case_file(inputs, function):
    arguments = [list(input) if type(input) is tuple else [input] for input in inputs]
    cases = [{"args": args, "expect": eval(function)(*args)} for args in arguments]
    return json.dumps({"io": "flexible", "cases": cases, "limits": {"time": 1}})


def some_of(slips, number, chance):
    if os.environ.get("ALL_SLIPS"):
        return slips
    if number % EVERY_NTH_PROBLEM:
        return []
    return chance.sample(slips, min(len(slips), 1))


def check_that_none_is_rescued(ws, fewest):
    results = ws.verify().results
    passed = [result for result in results if result.verdict == "pass"]
    found = {result.source.decode(): " ".join(result.options.flags()) for result in passed}
    through_a_form = {slip: flags for slip, flags in found.items() if flags}
    failed = len(results) - len(passed)
    print(f"{failed + len(through_a_form)} slips differ on a case; {len(through_a_form)} pass")
    assert failed > fewest
    assert through_a_form.items() - TRULY_RIGHT.items() == set()


@pytest.mark.tries_python_2
@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
def test_no_slip_passes_through_a_form_that_is_found(ws):
    chance = random.Random(0)
    for number, (inputs, *answers) in enumerate(PROBLEMS):
        slips = [slip.source.decode() for answer in answers for slip in mutants(answer.encode())]
        files = {f"a{place}": slip for place, slip in enumerate(some_of(slips, number, chance))}
        ws.problem(case_file(inputs, answers[0]), name=f"p{number}", **files)
    check_that_none_is_rescued(ws, fewest=len(PROBLEMS) // 4)


def test_no_slip_in_javascript_passes_through_a_form_that_is_found(ws):
    need_command("node")
    chance = random.Random(0)
    for number, (inputs, function, answer) in enumerate(IN_JAVASCRIPT):
        ws.problem(case_file(inputs, function), name=f"p{number}")
        slips = [slip.source for slip in textual_mutants(answer.encode())]
        for place, slip in enumerate(some_of(slips, number, chance)):
            ws.write(f"golf/p{number}/a{place}.js", slip)
    check_that_none_is_rescued(ws, fewest=len(IN_JAVASCRIPT) // 4)

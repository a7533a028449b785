"""Pasted blocks and whole posts, each with the cases that it holds. All are model-written."""

BLOCKS = [
    ("[1 2 3] -> 6\n[4] -> 4\n[] -> 0", [([[1, 2, 3]], 6), ([[4]], 4), ([[]], 0)]),
    ("{3,3} -> {6}\n{1,2,5} -> {8}", [([[3, 3]], [6]), ([[1, 2, 5]], [8])]),
    ("5 -> 1, 1, 2\n1 -> 1", [([5], [1, 1, 2]), ([1], [1])]),
    ("n=3, k=4 -> 12\nk = 2, n = 5 -> 10", [([3, 4], 12), ([5, 2], 10)]),
    (
        "[1,2] -> [2]\n[3] -> [] (empty)\n[] (empty) -> []",
        [([[1, 2]], [2]), ([[3]], []), ([[]], [])],
    ),
    ("2 -> 4  # doubled\n3 -> 6 // 3 -> 6", [([2], 4), ([3], 6)]),
    ("Truthy:\n2\n3\n\nFalsy:\n1\n4", [([2], True), ([3], True), ([1], False), ([4], False)]),
    (
        "Truthy: 2, 3, 5\nFalsey: 1, 4, 6",
        [([2], True), ([3], True), ([5], True), ([1], False), ([4], False), ([6], False)],
    ),
    (
        "**Truthy**\n\n    [1,2]\n    [3]\n\n**Falsy**\n\n    []\n    [2,1]",
        [([[1, 2]], True), ([[3]], True), ([[]], False), ([[2, 1]], False)],
    ),
    (
        "# True\nabba\nxx\n# False\nab c\n12",
        [(["abba"], True), (["xx"], True), (["ab c"], False), (["12"], False)],
    ),
    (
        """The following should return true:

#.
.#

##
##

The following should return false:

#.
##

..
#.""",
        [(["#.\n.#"], True), (["##\n##"], True), (["#.\n##"], False), (["..\n#."], False)],
    ),
    (
        "| Input | Output |\n|---|:-:|\n| `abc` | `cba` |\n| `a b` | `b a` |",
        [(["abc"], "cba"), (["a b"], "b a")],
    ),
    (
        "| n | k | Result | Why |\n|-|-|-|-|\n| 1 | 2 | 3 | easy |\n| 4 | 5 | 9 | |",
        [([1, 2], 3), ([4, 5], 9)],
    ),
    ("Year | Leap?\n-----+------\n1900 | no\n2000 | yes", [([1900], False), ([2000], True)]),
    ("“abc” → “cba”\n“it’s” ⟶ “s’ti”\n‘’ → ‘’", [(["abc"], "cba"), (["it’s"], "s’ti"), ([""], "")]),
    ("−3 –> 3\n4 —> −4", [([-3], 3), ([4], -4)]),
    ("f(1, 2) = 3\nf(5, 5) = 10", [([1, 2], 3), ([5, 5], 10)]),
    ("assert f([1,2]) == 3\nassert f([]) == 0", [([[1, 2]], 3), ([[]], 0)]),
    ("f('ab', 2); // 'abab'\nf('', 3); // ''", [(["ab", 2], "abab"), (["", 3], "")]),
    (">>> f(3)\n6\n>>> f(4)\n24", [([3], 6), ([4], 24)]),
    ("1: 1\n2: 4\n10: 100", [([1], 1), ([2], 4), ([10], 100)]),
    ("1 1\n2 4\n10 100", [([1], 1), ([2], 4), ([10], 100)]),
    ("1,1\n2,4", [([1], 1), ([2], 4)]),
    ("a b sum\n1 2 3\n4 5 9\n0 0 0", [([1, 2], 3), ([4, 5], 9), ([0, 0], 0)]),
    ("1\t2\t3\n4\t5\t9", [([1, 2], 3), ([4, 5], 9)]),
    ("n      a(n)\n1      1\n10     55\n100    5050", [([1], 1), ([10], 55), ([100], 5050)]),
    ("1 -> 1, 2 -> 4, 3 -> 9", [([1], 1), ([2], 4), ([3], 9)]),
    ("1 -> 1     3 -> 9\n2 -> 4     4 -> 16", [([1], 1), ([3], 9), ([2], 4), ([4], 16)]),
    ("Input: 3, Output: 9\nInput: 4, Output: 16", [([3], 9), ([4], 16)]),
    ("In: [1,2]  Out: 3\nIn: [] Out: 0", [([[1, 2]], 3), ([[]], 0)]),
    (
        """Input: nums = [2,7], target = 9
Output: [0,1]
Explanation: because 2 + 7 = 9.

Input: nums = [3,3], target = 6
Output: [0,1]""",
        [([[2, 7], 9], [0, 1]), ([[3, 3], 6], [0, 1])],
    ),
    (
        "Input:\n1 2\n3 4\nOutput: 10\n\nInput:\n5 6 7\nOutput: 18",
        [([[[1, 2], [3, 4]]], 10), ([[[5, 6, 7]]], 18)],
    ),
    ("[[1,2],\n [3,4]] -> 10\n\n[[5]] -> 5", [([[[1, 2], [3, 4]]], 10), ([[[5]]], 5)]),
    ("ab\ncd\n->\nac\nbd\n\nx\n->\nx", [(["ab\ncd"], "ac\nbd"), (["x"], "x")]),
    ("ab     ac\ncd  -> bd\n\nxy  -> x\n       y", [(["ab\ncd"], "ac\nbd"), (["xy"], "x\ny")]),
    ("#.\n.# => 2\n\n..\n.. => 0", [(["#.\n.#"], 2), (["..\n.."], 0)]),
    ("n = 1:\n*\n\nn = 2:\n *\n***", [([1], "*"), ([2], " *\n***")]),
    ("1 ->\n*\n\n2 ->\n *\n***", [([1], "*"), ([2], " *\n***")]),
    ("[1,2]\n3\n\n[4,5,6]\n15", [([[1, 2]], 3), ([[4, 5, 6]], 15)]),
    ("[1,2,3]\n-> 6\n[4]\n-> 4", [([[1, 2, 3]], 6), ([[4]], 4)]),
    (
        "1 -> 1\n3 -> Fizz\n4 -> 4\n15 -> FizzBuzz",
        [([1], "1"), ([3], "Fizz"), ([4], "4"), ([15], "FizzBuzz")],
    ),
    ("0110 -> 6\n101 -> 5", [(["0110"], 6), (["101"], 5)]),
    ("1 2 3 -> 6\n4 -> 4", [([[1, 2, 3]], 6), ([[4]], 4)]),
    ("1,2,3; 2 -> 1\n4; 4 -> 0", [([[1, 2, 3], 2], 1), ([[4], 4], 0)]),
    ("hello, 2 -> hellohello\na b, 1 -> a b", [(["hello", 2], "hellohello"), (["a b", 1], "a b")]),
    (
        "kitten sitting -> 3\nab b -> 1\nx x -> 0",
        [(["kitten", "sitting"], 3), (["ab", "b"], 1), (["x", "x"], 0)],
    ),
    ("Hello, World! -> 13\nabc -> 3\n -> 0", [(["Hello, World!"], 13), (["abc"], 3), ([""], 0)]),
    (
        "() -> true\n)( -> false\n(() -> false\n( -> false",
        [(["()"], True), ([")("], False), (["(()"], False), (["("], False)],
    ),
    ("(1, 2) -> (2, 1)\n(3, 4) -> (4, 3)", [([1, 2], [2, 1]), ([3, 4], [4, 3])]),
    ("10 -> 1,000\n100 -> 1,000,000\n2 -> 8", [([10], 1000), ([100], 1000000), ([2], 8)]),
    ("- 1 -> 2\n- 2 -> 4", [([1], 2), ([2], 4)]),
    ("Case 1: ab -> ba\nCase 2: c -> c", [(["ab"], "ba"), (["c"], "c")]),
    ("1. ab -> ba\n2. c -> c\n3. xy -> yx", [(["ab"], "ba"), (["c"], "c"), (["xy"], "yx")]),
    ("word -> length\nab -> 2\nc -> 1\nxyz -> 3", [(["ab"], 2), (["c"], 1), (["xyz"], 3)]),
    ("Small numbers\n1 -> 2\n\nBig numbers\n100 -> 200\n...", [([1], 2), ([100], 200)]),
    ("a, b -> gcd\n4, 6 -> 2\n9, 3 -> 3", [([4, 6], 2), ([9, 3], 3)]),
    ("12:30   750\n00:01   1", [(["12:30"], 750), (["00:01"], 1)]),
    ("1 + 2 = 3\n2 * 3 - 1 = 5", [(["1 + 2"], 3), (["2 * 3 - 1"], 5)]),
    ('"/\\" -> 1\n"a\\nb" -> 2', [(["/\\"], 1), (["a\nb"], 2)]),
    ("abc -> (empty string)\nabcd -> d", [(["abc"], ""), (["abcd"], "d")]),
    ("[a, b] -> [b, a]\n[x] -> [x]", [([["a", "b"]], ["b", "a"]), ([["x"]], ["x"])]),
    ("3 -> # # #\n1 -> #", [([3], "# # #"), ([1], "#")]),
    ("a->b -> b->a\nc -> c", [(["a->b"], "b->a"), (["c"], "c")]),
    ("1 -> 1\n100 -> 3\n2^10-1 -> ~ 4", [([1], 1), ([100], 3), ([1023], 4)]),
    (">>1\n2\n>>2\n4", [([1], 2), ([2], 4)]),
    ("f(4) = 6 [1, 2, 3, 6]\nf(2) = 2 [1, 2]", [([4], 6), ([2], 2)]),
    (
        "Truthy:\ntest\nexample\nFalsy:\ndata",
        [(["test"], True), (["example"], True), (["data"], False)],
    ),
    ("w(1) -- 0\nw(1),c(1) -- 5\nc(2) -- 10", [(["w(1)"], 0), (["w(1),c(1)"], 5), (["c(2)"], 10)]),
    ("1->2\n2->4", [([1], 2), ([2], 4)]),
    (
        "Input    Output\na  b     2\n         0\nabcdefgh 1\nx        1",
        [(["a  b"], 2), ([""], 0), (["abcdefgh"], 1), (["x"], 1)],
    ),
    ("4 6   2   (both even)\n9 3   3", [([4, 6], 2), ([9, 3], 3)]),
    (
        "This is a sentence. -> 4\nOne more of them here. -> 5",
        [(["This is a sentence."], 4), (["One more of them here."], 5)],
    ),
    ("1.5, 2 -> 3.0\n1, 3 -> 0.333", [([1.5, 2], 3.0), ([1, 3], 0.333)]),
    ("Input: 1\n*\n\nInput: 2\n**\n**", [([1], "*"), ([2], "**\n**")]),
    ("3 gives 9\n4 should return 16", [([3], 9), ([4], 16)]),
    (" a  b  ans\n 0  0    1\n-5 -3   10\n 2  3    3", [([0, 0], 1), ([-5, -3], 10), ([2, 3], 3)]),
    ("1   5\n9   45\n100 500", [([1], 5), ([9], 45), ([100], 500)]),
    ("[0, 4] > [4]\n[0] > nothing", [([[0, 4]], [4]), ([[0]], [])]),
    ("1    / 1.5\n10   / 0.5", [([1], 1.5), ([10], 0.5)]),
    ("10 -> 1\n1000000 (10^6) -> 6", [([10], 1), ([1000000], 6)]),
    ("(1, 1) 2.5\n(2, 1) 3.5\n(2, 2) 2.5", [([1, 1], 2.5), ([2, 1], 3.5), ([2, 2], 2.5)]),
    ("p & q -> 1\np | r -> 3\nq & r -> 1", [(["p & q"], 1), (["p | r"], 3), (["q & r"], 1)]),
    (
        "p & (q) -> 1\np | (r) -> 3\nq & (r) -> 2",
        [(["p & (q)"], 1), (["p | (r)"], 3), (["q & (r)"], 2)],
    ),
    ("Input - a b\nOutput - 3\n\nInput - c\nOutput - 1", [(["a b"], 3), (["c"], 1)]),
    ("Input: 'ab'\nab\nba\n\nInput: 'c'\nc", [(["ab"], "ab\nba"), (["c"], "c")]),
    ("$ ./gcd 4 6\n2\n$ ./gcd 3 9\n3", [([4, 6], 2), ([3, 9], 3)]),
    ("1-indexed:\n1 -> 2\n2 -> 4", [([1], 2), ([2], 4)]),
    ("[a,b]  sum\n----------\n[1,2]  3\n[2,2]  4", [([[1, 2]], 3), ([[2, 2]], 4)]),
    ("input output\n1     x = a\n2     y = b", [([1], "x = a"), ([2], "y = b")]),
    ("n,k,output\n1,2,3\n,,\n\n4,5,9\n1,1,2", [([1, 2], 3), ([4, 5], 9), ([1, 1], 2)]),
    ("Sheet\tone\t\nword\tn\tresult\nab\t2\tabab\nc\t1\tc", [(["ab", 2], "abab"), (["c", 1], "c")]),
    ("word\tn\tresult\t\nab\t2\tabab\t\nc\t1\tc\t", [(["ab", 2], "abab"), (["c", 1], "c")]),
    ("[1]\n0\n[0]\n1\n[]\n0", [([[1]], 0), ([[0]], 1), ([[]], 0)]),
    ("ab - AB\nc - C\nxy - XY", [(["ab"], "AB"), (["c"], "C"), (["xy"], "XY")]),
    ("True - odd\nx\nFalse - even\nx^2", [(["x"], True), (["x^2"], False)]),
    ("ab\nResult: ba\n\nc\nResult: c", [(["ab"], "ba"), (["c"], "c")]),
    ("Format: input -> binary -> output\n2 -> 10 -> 1\n3 -> 11 -> 2", [([2], 1), ([3], 2)]),
    ('"a" -> "a waits..."\n"b" -> "b waits..."', [(["a"], "a waits..."), (["b"], "b waits...")]),
    (
        "Truthy:\na, b, c,\nd, e\nFalsy:\nv, w, x, y, z",
        [([word], word < "f") for word in "abcdevwxyz"],
    ),
    ("[1] <-> [2]\n[3] <-> [4]", [([[1]], [2]), ([[3]], [4])]),
    ("[a,b] //true\n[b] //false", [([["a", "b"]], True), ([["b"]], False)]),
    ('Input -> Output\n"ab" Truthy\n"" Falsey', [(["ab"], True), ([""], False)]),
    ("2001-02-03\n=> 7\n1999-12-31\n=> 9", [(["2001-02-03"], 7), (["1999-12-31"], 9)]),
    ("Inputs:  1 2 3  4\nOutputs: 1 4 9 16", [([1], 1), ([2], 4), ([3], 9), ([4], 16)]),
    ("Inputs:\n1, 2\n3\n\nOutputs:\n2\n3", [([[1, 2]], 2), ([[3]], 3)]),
    (
        "Input\n-----\nab\nc\n\nOutput\n------\nc\nab\n\nInput\n---\nx\nOutput\n---\nx",
        [(["ab\nc"], "c\nab"), (["x"], "x")],
    ),
    ("[In]: 1\n[Out]: 2\n\n[In]: 3\n[Out]: 6", [([1], 2), ([3], 6)]),
    ("Input => 1\nOutput => 2\n\nInput => 3\nOutput => 6", [([1], 2), ([3], 6)]),
    ("Input 1   Output 1/2\nInput 3   Output 3/4", [([1], "1/2"), ([3], "3/4")]),
    ("(0,3)\n(5,4)\n\nOutput: 5", [([[0, 3], [5, 4]], 5)]),
    ("> a bb\n*\n**\n> ccc\n***", [(["a bb"], "*\n**"), (["ccc"], "***")]),
    ("Happy:\n7\n13\n\nNot happy:\n4", [([7], True), ([13], True), ([4], False)]),
    (
        "Truthy\n0x1 (digits in base 16)\n42u\nFalsy\n08 (no such digit)\nu (no digits)",
        [(["0x1"], True), (["42u"], True), (["08"], False), (["u"], False)],
    ),
    ('[1] -> "a",1\n[] -> False', [([[1]], ["a", 1]), ([[]], False)]),
    ("io -> 1\nioio -> 1,2\ni -> nothing", [(["io"], [1]), (["ioio"], [1, 2]), (["i"], [])]),
    ("(1,2) (3,4) -> 1\n(1,2) (5,6) -> 0", [([[1, 2], [3, 4]], 1), ([[1, 2], [5, 6]], 0)]),
    ("3, one two three -> 1\n4, a b c -> 0", [([3, "one two three"], 1), ([4, "a b c"], 0)]),
    ("n=2, [1,2] -> 3\nn=1, [4] -> 4", [([2, [1, 2]], 3), ([1, [4]], 4)]),
    ("f [1] = 1\nf [2,3] = 5\nf [] = 0", [([[1]], 1), ([[2, 3]], 5), ([[]], 0)]),
    ("[New York, Rome] -> 2\n[Oslo] -> 1", [([["New York", "Rome"]], 2), ([["Oslo"]], 1)]),
    ("1 -> ===\n     = =\n\n2 -> =\n     =", [([1], "===\n= ="), ([2], "=\n=")]),
    (
        "(x,y) -> kind\n(1,2) -> a\n(0,0) -> b\n(3,1) -> a",
        [([1, 2], "a"), ([0, 0], "b"), ([3, 1], "a")],
    ),
    ("Input    Output\nn = 1    2\nn = 2    3\nn = 5    8", [([1], 2), ([2], 3), ([5], 8)]),
    ("n  out  (as words)\n1  2    (two)\n2  4    (four)", [([1], 2), ([2], 4)]),
    ("input\noutput\n\nab\nba\n\nc\nc", [(["ab"], "ba"), (["c"], "c")]),
    (
        "Input:\nThis is code golf, so the shortest wins.\nOutput:\n8\n\nInput:\nHi\nOutput:\n1",
        [(["This is code golf, so the shortest wins."], 8), (["Hi"], 1)],
    ),
    (
        "Truthy:\nIt is a fine day.\nWe are on the way.\nFalsy:\nno\nAll of it is gone.",
        [
            (["It is a fine day."], True),
            (["We are on the way."], True),
            (["no"], False),
            (["All of it is gone."], False),
        ],
    ),
]

OPENING = """Given a number, you must find its double. A map such as x -> 2x will do.

Input
An integer that is not negative.
Output
Your program should print the doubled number, with or without a newline.

Test cases
These were made with the reference implementation.

"""
"""How a browser's copy of a post may go up to its cases, and then on from them."""
CLOSINGS = [
    "\nThis is code-golf, so the shortest answer in bytes wins.",
    "\n\nScoring\nFewest bytes wins: 10 -> 9 is progress.\n\nGood luck!",
    "\nHave fun!",
    "\n\nUngolfed reference implementation\n\ndef f(n):\n    return n  *  2",
]

POSTS = [
    (
        """# Double it

Given a number, write a program that doubles it. It must not be slow.

For example:

    3 -> 4 -> 5 -> 6

## Input

A positive integer.

## Test cases

```
1 -> 2
21 -> 42
```

Some larger ones:

```
500 -> 1000
```

## Scoring

This is code golf, so the shortest wins.

```python
def f(n): return n*2
```
""",
        [([1], 2), ([21], 42), ([500], 1000)],
    ),
    (
        """Reverse the lines of a text. You may take a list.

### Examples

Input:

    ab
    cd

Output:

    cd
    ab

Input:

    x

Output:

    x

Good luck to all of you.
""",
        [(["ab\ncd"], "cd\nab"), (["x"], "x")],
    ),
    (
        """Is it even? Decide this for any number you are given.

Test cases
==========

Truthy:

<pre><code>2
4
</code></pre>

Falsy:

<pre><code>1
</code></pre>
""",
        [([2], True), ([4], True), ([1], False)],
    ),
    (
        """Your task is to sum a list of numbers. Lists are never long.

Test cases

[1,2] -> 3
[] -> 0

Rules

Standard loopholes apply -> see meta.
""",
        [([[1, 2]], 3), ([[]], 0)],
    ),
    (
        """Count the letters that are in a word.

## Test cases

- `ab` -> `2`
- `a b` -> `2`
""",
        [(["ab"], 2), (["a b"], 2)],
    ),
    (
        """Sum the list that you get as input.

    [1,2] -> 3
    [] -> 0

Shortest code wins this one.""",
        [([[1, 2]], 3), ([[]], 0)],
    ),
    (
        """A number is *tidy* if its digits rise. See [the list](https://example.org/tidy).

# Rules

- You may take the input as a string.
- Output `true` or `false`.

# Test cases

The following should output a truthy value:

```lang-none
12
359
```

while these should all give a falsy result

```
21
```

<sub>Thanks to all who helped in the sandbox.</sub>
""",
        [([12], True), ([359], True), ([21], False)],
    ),
    (
        """Draw a ramp of the given size, as in the pictures below.

## Examples

For `n = 1`:

```
#
```

For `n = 2`:

```
 #
##
```

Trailing spaces do no harm

## Winning

Shortest wins.
""",
        [([1], "#"), ([2], " #\n##")],
    ),
    (
        """Join two words, and put the shorter of them first.

### Test cases

| First | Second | Output |
|:------|:-------|:-------|
| `abc` | `d`    | `dabc` |
| `x`   | `yz`   | `xyz`  |

This is [tag:code-golf], so keep it short!
""",
        [(["abc", "d"], "dabc"), (["x", "yz"], "xyz")],
    ),
    (
        """Find the square of a number that you are given.

3 -> 9

Other test cases:

4 -> 16
Here is a program that I used to check them:

for n in range(9):
    print(n, "->", n * n)
""",
        [([3], 9), ([4], 16)],
    ),
    (
        """Add up the digits of a number. Here is how it goes, for example:

19 -> 1 + 9 -> 10

Examples

n    sum
19   10
5    5
100  1
The same in a form that is easy to copy:

[19, 5, 100]
""",
        [([19], 10), ([5], 5), ([100], 1)],
    ),
]

import pytest

from golfcheck.reading.answers import where_answers_begin

QUESTION = "Double a number.\n\nTest cases\n\n1 -> 2\n2 -> 4\n\n"


@pytest.mark.parametrize(
    "answer",
    [
        "Python 3, 12 bytes\n\nlambda n:n*2\n",
        "Python 3, 14 13 12 bytes\nlambda n:n*2\nTry it online!\n",
        "Answer 1\n\nSomething New, 2 bytes\n\nd*\n",
        "3 Answers\nSorted by:\n\nHighest score (default)\n7\nJelly, 1 byte\nḤ\n",
        "Something New, 2 bytes\n\nd*\n",
        "# [Ruby](https://example.org/a_(b)) `-p`, ~~9~~ 8 bytes\n\n    $_=$_*2\n",
        "**C, 13**\n\n    f(n){n*=2;}\n",
        "Haskell, 4\n---\n\n    (*2)\n",
        '<h1><a href="x">&gt;&lt;&gt;</a>, <s>5</s> 4 bytes</h1>\n<pre><code>2*n;\n</code></pre>',
    ],
)
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_the_question_ends_at_the_first_answer(answer, line_end):
    assert where_answers_begin((QUESTION + answer).replace("\n", line_end)) == 8


@pytest.mark.parametrize(
    "rest",
    [
        "",
        "Example answer\n\nPython 3, 12 bytes\n\nlambda n:n*2\n",
        "Start with a headline, using this template:\n\n# Language Name, N bytes\n\n"
        "Keep old scores. For instance:\n\n# Ruby, <s>14</s> 9 bytes\n\nThat is all.\n",
        "```\n# Ruby, 9 bytes\n```\n\nThat is all.\n",
        "    # Ruby, 9 bytes\n\nThat is all.\n",
        "<pre><code>\n# Ruby, 9 bytes\n</code></pre>\n<p>That is all.</p>",
        "abc, 3 bytes\n\nhello, 5 bytes\n\nhi, 2 bytes\n\nThat is all.\n",
        "python -> 6 bytes\nruby -> 4 bytes\nc -> 1 byte\n",
        "## Bonus: -10 bytes\n\nif it takes fractions.\n",
        "## Test case, 3\n\n3 -> 6\n",
        "Question 1\n3\nAnswer 1\n6\n",
        "Your program must be at most, say, 100 bytes\n\n3 -> 6\n",
    ],
)
def test_what_belongs_to_the_question_is_no_answer(rest):
    assert where_answers_begin(QUESTION + rest) is None


def test_answers_are_found_below_the_questions_own():
    own = "Example answer:\n\nPython 3, 14 bytes\n\nlambda n:n+n+0\n\n"
    assert where_answers_begin(QUESTION + own + "Ruby, 8 bytes\n\n->n{n*2}\n") == 14

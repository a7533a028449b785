import pytest

from golfcheck import GolfcheckError
from golfcheck.commands.api.shortening import table_from
from golfcheck.shorten.budget import Budget
from golfcheck.shorten.lookups import search as module
from golfcheck.shorten.lookups.table import Table


def lookup(table, budget, *, enough=0, **how):
    """It stops, as by Ctrl-C, once the best has no more than `enough` characters."""

    def tell(text):
        budget.left *= len(text.partition("the best is ")[2]) > enough

    budget.tell = tell
    rows = {key if type(key) is tuple else (key,): value for key, value in table.items()}
    return module.lookup(Table(rows, **how), budget)


class Steps(Budget):
    """A budget of so many blocks, so that a busy machine finds the same."""

    def __init__(self, steps):
        super().__init__(1000)
        self.left = steps

    def allows(self, share=1):
        self.left -= 1
        return self.left > 0


def gives(expression, table):
    return {key: eval(expression, {"x": key}) for key in table} == table


def test_it_finds_ten_characters_for_a_table_made_from_two_digit_constants():
    table = {x: x * 73 % 89 % 17 for x in (2, 5, 11, 23, 42, 57, 64, 77, 90, 101)}
    found = lookup(table, Steps(10**6), enough=10)
    assert len(found.expression) <= 10
    assert gives(found.expression, table)


@pytest.mark.parametrize(
    ("table", "most"),
    [
        ({1: 7, 2: 7}, 1),
        ({69: 0, 87: 0, 78: 1, 83: -1}, 8),
        (dict(zip("IVXLCDM", (1, 5, 10, 50, 100, 500, 1000), strict=True)), 26),
        ({1: 1, 5: 5}, 1),
        ({66: "R", 71: "Y", 82: "B", 89: "G"}, len('"GRYB"[x//7%4]')),
        ({"R": "B", "B": "R", "G": "Y", "Y": "G"}, len('"GRYB"[ord(x)//7%4]')),
        ({"one": 1, "two": 2, "three": 3, "six": 6}, 25),
        ({1: "one", 5: "five", 99: ""}, 26),
        ({n: n * n % 11 % 2 for n in range(30)}, 10),
        ({2**70: 1, 2**70 + 1: 0, -3: 5}, 12),
        ({2**61 + 1: 3, 2**61 + 2: 1, 2**61 + 7: 4}, 10),  # numpy's products overflow
        ({1: 10**30, 2: -4, 3: 0}, 50),
        ({1: "a", "1": 2, "": '\\"\n'}, 40),
    ],
)
def test_what_it_finds_is_short_and_right_in_python(table, most):
    expression = lookup(table, Steps(10**6), enough=most).expression
    assert gives(expression, table)
    assert len(expression) <= most


def test_it_says_when_nothing_shorter_exists():
    found = lookup({x: x * x % 7 for x in range(9)}, Steps(10**6))
    assert (found.expression, found.complete, found.covered >= 4) == ("x*x%7", True, True)


def test_several_variables_and_results_that_need_only_be_truthy():
    table = {(a, b): int(a % b != 0) for a in range(1, 7) for b in range(1, 5)}
    assert lookup(table, Steps(10**6), variables=("a", "b"), truthy=True).expression == "a%b"
    assert len(lookup(table, Steps(10**6), variables=("a", "b")).expression) == len("a%b>0")


def test_any_short_expression_may_give_the_place_of_a_value():
    table = {(a, b): "cats"[(a ^ b * b) % 4] for a in range(20, 90, 7) for b in (1, 2, 3)}
    found = lookup(table, Steps(10**6), variables=("a", "b"), enough=len('"cats"[(a^b*b)%4]'))
    assert [eval(found.expression, {"a": a, "b": b}) for a, b in table] == [*table.values()]
    assert len(found.expression) <= len('"cats"[(a^b*b)%4]')


def test_the_command_takes_names_for_its_variables(ws):
    done = ws.cli("lookup", "--vars", "n,c", "--truthy", "1,A=true", "2,B=0", "3,A=1", "3,B=false")
    rows = [(1, "A"), (2, "B"), (3, "A"), (3, "B")]
    assert [bool(eval(done.stdout, {"n": n, "c": c})) for n, c in rows] == [1, 0, 1, 0]


def test_with_no_time_it_falls_back_on_a_table():
    table = {1234: 98, 56789: 7654, 3: 321}
    found = lookup(table, Steps(0))
    assert (gives(found.expression, table), found.complete) == (True, False)


def test_the_command_prints_the_best_on_the_first_line(ws):
    done = ws.cli("lookup", "-1=no", "0=so", "1=to", "--time", 0.3)
    assert gives(done.stdout.splitlines()[0], {-1: "no", 0: "so", 1: "to"})


@pytest.mark.parametrize(
    ("pairs", "names", "message"),
    [
        (["7"], None, "not a key"),
        (["1=2", "1=3"], None, "two values"),
        (["1=2"], "a,b", "as in 3,3=7"),
        (["1,2,3=4"], "a,b", "more in its key"),
        (["1,2=4"], "a,a", "different names"),
        (["1=maybe"], "x", "1, 0, true or false"),
    ],
)
def test_a_bad_table_is_explained(pairs, names, message):
    with pytest.raises(GolfcheckError, match=message):
        table_from(pairs, names, truthy=names == "x")

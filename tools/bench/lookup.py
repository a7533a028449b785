"""`golfcheck lookup` on tables that random expressions of 10 characters give.

The expressions are strings of tokens drawn at random, so they owe nothing to the search's grammar.
A table counts only if the search finds nothing under 9 characters for it, as the rest are easy.
"""

import sys
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from statistics import median

from bench.measure import show
from golfcheck.shorten.budget import Budget
from golfcheck.shorten.lookups.search import lookup
from golfcheck.shorten.lookups.table import Table

TABLES, LENGTH, SECONDS = 20, 10, 20
_OPERATORS = ["+", "-", "*", "%", "%", "//", "**", "<<", ">>", "&", "|", "^", "<", ">", "=="]


def tables(rng: Random) -> Iterator[tuple[str, Table]]:
    while True:
        text = ""
        while len(text) < LENGTH:
            text += rng.choice(["", "", "", "", "-", "~", "("])
            text += rng.choice(["x", "x", str(rng.randint(1, 9)), str(rng.randint(10, 40))])
            text += ")" * (text.count("(") > text.count(")") and rng.random() < 0.6)
            text += rng.choice(_OPERATORS) if len(text) < LENGTH else ""
        if len(text) > LENGTH or text.count("**") + text.count("<<") > 1:
            continue
        keys = rng.sample(range(1, 128), rng.randint(4, 12))
        with suppress(SyntaxError, ArithmeticError, ValueError, TypeError):
            results = [eval(text, {"x": key}) for key in keys] if "**(" not in text else []
            if len(set(results)) > 1 and all(isinstance(r, int) and abs(r) < 999 for r in results):
                yield text, Table({(k,): int(r) for k, r in zip(keys, results, strict=True)})


def main(clock: Callable[[], float] = time.monotonic) -> None:
    warnings.simplefilter("ignore")
    times, met = [], 0
    for text, table in tables(Random(0)):
        budget = Budget(SECONDS, clock=clock)
        found, seconds = lookup(table, budget).expression, budget.elapsed
        if len(found) >= LENGTH - 1:
            print(f"  {text}  {found:<12} {len(table.rows):>2} keys {seconds:5.1f} s", flush=True)
            times.append(seconds)
            met += len(found) <= LENGTH and seconds <= 12
        if len(times) == TABLES:
            break
    show("as short as the table's source, within 12 s", f"{met} of {TABLES}", "target: all")
    show("until the search ends", f"median {median(times):.1f} s, most {max(times):.1f} s")


if __name__ == "__main__":
    main(time.process_time if "--cpu" in sys.argv else time.monotonic)

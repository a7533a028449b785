"""What `shorten`, `pack` and `lookup` say of their results."""

import shlex
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from golfcheck.core.errors import plural
from golfcheck.core.outcomes import decode
from golfcheck.judge.results import Result
from golfcheck.report.phrases import evidence, signed
from golfcheck.report.visible import excerpt

if TYPE_CHECKING:
    from golfcheck.shorten.lookups.search import Found
    from golfcheck.shorten.packing.pack import Packed
    from golfcheck.shorten.search import Shortened
    from golfcheck.shorten.version import Version

_CONTEXT = 3  # bytes that are shown on each side of an edit
_EXAMPLE = 40  # characters that are shown of the code before an edit, and of that after it
_LONGEST_EDIT = 80  # characters; a part of a longer one would explain nothing


def shortened_lines(found: "Shortened", seconds: float) -> Iterator[str]:
    first, *steps = found.version.history
    yield from map(_step, steps)
    if steps:
        outcome = f"{len(first.source):,} -> {plural(len(found.version.source), 'byte')}"
    else:
        outcome = f"nothing shorter than {plural(len(first.source), 'byte')}"
    yield f"{outcome}; {plural(found.tried, 'candidate')} in {seconds:.0f} s"
    if found.cautious:
        yield "only rewrites that keep the meaning were used"
        if not (found.result.is_sampled or found.result.exhaustive):
            yield "the others need a range, or --fit if the written cases are all that count"
    yield from _evidence_lines(found.result)
    if found.is_held_to_the_original and found.result.inputs:
        yield "there is no reference, so on those inputs it gives what the original gives"
    if found.fitted:
        yield "the result is fitted to those cases, and may be wrong on any other input"


def packed_lines(packed: "Packed", unit: str) -> Iterator[str]:
    if packed.after < packed.before:
        yield f"{packed.before:,} -> {plural(packed.after, unit)}"
    else:
        yield f"left as it is, at {plural(packed.before, unit)}; packed, it has {packed.wrapped:,}"
    if packed.result:
        yield from _evidence_lines(packed.result)


def lookup_line(found: "Found", keys: int, seconds: float) -> str:
    reach = "more time may find a shorter one"
    one_shorter = len(found.expression) - 1
    if 0 < one_shorter <= found.covered:
        reach = "no integer expression with constants up to 40 is shorter"
    elif found.complete:
        reach = "no shorter form that it knows fits"
    return (
        f"{plural(len(found.expression), 'character')}, checked on {plural(keys, 'key')}; "
        f"{plural(found.tried, 'candidate')} in {seconds:.0f} s; {reach}"
    )


def _evidence_lines(result: Result) -> Iterator[str]:
    if result.inputs and not result.exhaustive:
        yield f"verified on {evidence(result)}, with the new seed {result.seed}"
        yield "that is a sample, not a proof; inputs outside the range were not tried"
    else:
        yield f"verified on {evidence(result)}"
    if result.inferred:
        spans = "; ".join(map(str.strip, result.inferred.splitlines()[1:]))
        yield f"the range was inferred as {excerpt(spans)}; give --range if it should be wider"
    # A heading or a flag may have named these, and the result has neither.
    flags = replace(result.options, kind=None).flags()
    if flags:
        yield f"it is judged with {shlex.join(flags)}"
    yield from (f"note: {note}" for note in result.notes)


def _step(version: "Version") -> str:
    assert version.parent
    saving = signed(len(version.source) - len(version.parent.source))
    line = f"{saving:>5} {len(version.source):>5}  {version.tip}"
    old, new = map(decode, version.change(_CONTEXT))
    if len(old) < _LONGEST_EDIT:
        line += f": {excerpt(old, width=_EXAMPLE)}  ->  {excerpt(new, width=_EXAMPLE)}"
    return line

"""Telling that it is a form, and not the answer, that gets the examples right."""

from collections.abc import Sequence
from dataclasses import replace

from golfcheck.core.cases import Case
from golfcheck.core.outcomes import Outcome, Printed, Raised, decode
from golfcheck.core.values import leaves
from golfcheck.judge.checker import Checker
from golfcheck.judge.forms.fit import Fit, output_by, under
from golfcheck.rules.forms.convention import Convention
from golfcheck.rules.forms.options import Options, forms_of
from golfcheck.rules.forms.ways import Way

_GIVEN_BY_LUCK = {0, 1, ""}


def is_a_rescue(checker: Checker, examples: Sequence[Case], options: Options, fit: Fit) -> bool:
    """`options` are the fit's forms of input."""
    if not (forms_of(fit.options) and examples[0].input):
        return False
    signs = (_gains_only_an_order, _is_meant_for_numbers, _does_the_work, _is_read_as_text)
    return any(sign(checker, examples, options, fit) for sign in signs)


def _gains_only_an_order(
    checker: Checker, examples: Sequence[Case], options: Options, fit: Fit
) -> bool:
    """Whether it is given a set, and runs without one. A set of small numbers comes sorted."""
    if not options.takes or "set" not in options.takes:
        return False
    takes = tuple("value" if name == "set" else name for name in options.takes)
    variant = under(checker, replace(options, takes=takes))
    outcomes = (variant.in_its_host(case, variant.short_time) for case in examples)
    return not any(isinstance(got, Raised) for got in outcomes)


def _is_meant_for_numbers(
    checker: Checker, examples: Sequence[Case], options: Options, fit: Fit
) -> bool:
    """Whether it is given unary, yet gets more than luck would from numbers.

    Texts in unary compare as their numbers do, which mends a slip such as JavaScript's `sort()`.
    """
    if not options.takes or "unary" not in options.takes:
        return False
    variant = under(checker, replace(options, takes=None))
    plain = Fit(Options(), output_by(checker, Options()), variant.new_comparison())
    for case in examples:
        if any(type(leaf) is int and leaf > 1 for leaf in leaves(list(case.input))):
            plain.add(case, variant.in_its_host(case, variant.short_time))
    return len(plain.results) > 1 or not plain.results <= _GIVEN_BY_LUCK


def _does_the_work(checker: Checker, examples: Sequence[Case], options: Options, fit: Fit) -> bool:
    """Whether only handing the input back would pass, as when a challenge asks for digits."""
    if fit.options.terms:
        return False
    # A form of output that does the work is not excused by one of input that it also undoes.
    ways = (under(checker, options), checker)
    if not any(_echo_passes(way, fit.decoder, examples) for way in ways):
        return False
    return not _echo_passes(checker, output_by(checker, Options()), examples)


def _is_read_as_text(
    checker: Checker, examples: Sequence[Case], options: Options, fit: Fit
) -> bool:
    """Whether the form gives a program a literal, whose quotes or brackets it only counts past.

    A program that evaluates the literal does not mind spaces around its parts.
    """
    convention = checker.runner.convention
    gets_bare_text = convention.language.dialect.spell("a") == "a"  # or its language evaluates
    if checker.runner.kind != "program" or not gets_bare_text:
        return False
    if not (options.takes or options.call):
        return False
    inputs = [case.input for case in examples]
    form = examples[0].form
    as_it_was = convention.all_streams(inputs, form)
    old_lines = {line for stdin, _ in as_it_was for line in decode(stdin).split("\n")}

    def padded(stdin: str) -> str:
        lines = stdin.split("\n")
        return "\n".join(line if line in old_lines else _padded(line) for line in lines)

    variant = under(checker, options, Way(edit_stdin=padded))
    as_found = under(checker, options).runner.convention.all_streams(inputs, form)
    if variant.runner.convention.all_streams(inputs, form) == as_found:
        return False
    again = Fit(fit.options, fit.decoder, variant.new_comparison())
    for case in examples:
        again.add(case, variant.in_its_host(case, variant.full_time))
        if again.misses:
            return True
    return False


def _padded(line: str) -> str:
    """A line that is a literal, with more spaces in it."""
    if line.startswith("[") and line.endswith("]"):
        return f"[ {line[1:-1]} ]"
    if line.startswith(("'", '"')) and line.endswith(line[0]):
        return f" {line} "
    return line


def _echo_passes(checker: Checker, decoder: Convention, examples: Sequence[Case]) -> bool:
    comparison = checker.new_comparison()
    for case in examples:
        got = decoder.output(_echo(checker, case), case.input)
        if not comparison.accepts(case.input, case.expected, got):
            return False
    return True


def _echo(checker: Checker, case: Case) -> Outcome:
    """The outcome of an answer that only hands back what it is given."""
    convention = checker.runner.convention
    if checker.runner.kind == "program":
        stdin, argv = convention.streams(case.input, case.form)
        return Printed(decode(stdin or b" ".join(argv)))
    [arguments] = convention.arguments([case.input]) or [()]
    return arguments[0] if len(arguments) == 1 else list(arguments)

"""The one reader of pasted text, for `verify`, `new --from` and `add --from`."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from golfcheck.core.errors import GolfcheckError
from golfcheck.core.notation.reader import TOO_DEEP
from golfcheck.reading.answers import where_the_question_ends
from golfcheck.reading.blocks import facts
from golfcheck.reading.blocks.choosing import Fit, as_strict_as, contenders, fits, is_marked
from golfcheck.reading.blocks.english import INDEXING, is_wordy
from golfcheck.reading.blocks.layouts.labels import LABELS
from golfcheck.reading.blocks.layouts.pictures import CAPTION
from golfcheck.reading.blocks.lines import Line, Look, filled, most, numbers_of, shape_of, text_of
from golfcheck.reading.blocks.offers import FAINT, SURE, Conflict, Misfit, Row, Wanted
from golfcheck.reading.blocks.post import Post, Rank, Section, plain_lines, post_of
from golfcheck.reading.blocks.readings import Label, Reading, readings_of
from golfcheck.reading.blocks.values import are_values, is_data, is_value, nests_too_deep

MOST_LINES = 100_000
MOST_CHARACTERS = 10_000_000
_THE_SAME = re.compile(rf"(?i)\bsame\b|\b{INDEXING}")
_MOST_READINGS = 4  # each may cost a run of every answer
_MOST_RETYPINGS = 5  # each leaves out one row, and reads all the others again
_FEWEST_BY_CHANCE = 3  # cases that a post needs where nothing marks them as cases
_LOST_SHARE = 0.5  # of the lines that are read, which may be lost from among them


def read_post(text: str, file: str, wanted: Wanted) -> list[Reading]:
    """The readings, with the likeliest first. Raises GolfcheckError if there is none."""
    texts = _checked_lines(text, file)
    end = len(texts)
    if wanted.lines is not None:
        chosen = _chosen_lines(wanted.lines, len(texts))
        texts = [text if number in chosen else "" for number, text in enumerate(texts, 1)]
    else:
        end = (where_the_question_ends("\n".join(texts)) or end + 1) - 1
    for number, line in enumerate(texts[:end], 1):
        if "\0" in line:
            raise GolfcheckError("it is not text", file, number)
    if wanted.arguments is not None:
        wanted = replace(wanted, arguments=wanted.arguments[len(wanted.given) :])
    try:
        readings = _readings(post_of(texts[:end], is_chosen=wanted.lines is not None), wanted)
    except Misfit as misfit:
        raise GolfcheckError(misfit.cause, file, misfit.line or None) from None
    answers = {n: Label.ANSWER for n, text in enumerate(texts[end:], end + 1) if text.strip()}
    return [_in_file(one, n, file, answers) for n, one in enumerate(readings[:_MOST_READINGS])]


def _checked_lines(text: str, file: str) -> list[str]:
    if len(text) > MOST_CHARACTERS or max(map(text.count, "\r\n")) > MOST_LINES:
        limit = f"{MOST_LINES:,} lines or {MOST_CHARACTERS:,} characters"
        raise GolfcheckError(f"it is over the limit of {limit}; save it as .jsonl or .csv", file)
    return plain_lines(text)


def _chosen_lines(spans: str, count: int) -> set[int]:
    """The lines that `31-44` or `3-5,9` names."""
    chosen: set[int] = set()
    for span in spans.split(","):
        found = re.fullmatch(r"\s*(\d{1,9})(?:\s*(?:[-–:]|\.\.)\s*(\d{1,9}))?\s*", span)
        if not found:
            raise GolfcheckError(f'"{spans}" names no lines; write 31-44, or 3-5,9', "--lines")
        first = int(found[1])
        last = int(found[2] or first)
        if not 1 <= first <= min(last, count):
            cause = f"there are no lines {span.strip()}; the file has lines 1-{count}"
            raise GolfcheckError(cause, "--lines")
        chosen.update(range(first, min(last, count) + 1))
    return chosen


def _in_file(reading: Reading, place: int, file: str, answers: dict[int, Label]) -> Reading:
    cases = tuple(replace(case, file=file) for case in reading.cases)
    account = replace(reading.account, cases=cases, place=place)
    return replace(reading, account=account, labels={**reading.labels, **answers})


def _readings(post: Post, wanted: Wanted) -> list[Reading]:
    """From the sections that promise most, of those that have any cases."""
    passed_over: list[Line] = []
    for rank in sorted({section.rank for section in post.sections}, reverse=True):
        sections = [section for section in post.sections if section.rank == rank]
        lines = [line for section in sections for line in section.lines]
        _check_depth(lines)
        found = fits(lines, wanted)
        if sections[1:] and rank >= Rank.EXAMPLES and not _is_plain(found):
            # A worked example beside plain cases must not bend the reading of them.
            for section in reversed(sections):
                own = fits(section.lines, wanted)
                if _is_plain(own):
                    sections = [section]
                    found = own
                    break
        misfits = []
        for fit in contenders(found):
            # Where the promised cases cannot be read, a chance fit elsewhere is no stand-in.
            is_a_stand_in = passed_over and rank < Rank.EXAMPLES and fit.offer.weight < SURE
            if is_a_stand_in or not _is_by_design(fit, rank, post):
                continue
            whole = _widened(fit, sections, post, wanted)
            whole = replace(whole, strays=[*whole.strays, *passed_over])
            versions = [whole] if post.is_bare or wanted.is_random else _versions(whole, post)
            try:
                return _typed(*versions, *as_strict_as(fit, found), post=post, wanted=wanted)
            except Misfit as misfit:
                if post.is_bare or (rank >= Rank.EXAMPLES and fit.offer.weight == SURE):
                    raise
                misfits.append(misfit)
        if misfits and rank == Rank.TESTS:
            raise misfits[0]
        if rank >= Rank.EXAMPLES:
            passed_over += (line for line in lines if line.look is Look.DATA)
    raise _no_cases(passed_over, post)


def _is_plain(found: Sequence[Fit]) -> bool:
    return any(
        not fit.offer.guess and len(fit.offer.rows) >= _FEWEST_BY_CHANCE for fit in found[:1]
    )


def _check_depth(lines: Sequence[Line]) -> None:
    for line in lines:
        if nests_too_deep(line.text):
            raise Misfit(line.number, f"{TOO_DEEP}; quote it if it is a text")


def _no_cases(data: Sequence[Line], post: Post) -> Misfit:
    """`data` are the lines that stand where cases were promised."""
    way = facts.way_without_cases(post.lines)
    if not data:
        return Misfit(0, f"it has no cases; {way}")
    if not re.search(r"[^-\d\s,.…\[\]]", data[0].text) and "--sequence" not in way:
        way += ", or --sequence if these are the terms of one"
    if not post.is_bare:
        way += ", or --lines if some lines are cases"
    cause = "it has no cases, since nothing sets results apart from inputs"
    return Misfit(data[0].number, f"{cause}; {way}; or write each case as input -> output")


def _is_by_design(fit: Fit, rank: Rank, post: Post) -> bool:
    """Some lines of any post have a gap or a colon. Cases are many, and have values."""
    rows = [*fit.offer.rows, *fit.flawed]
    has_marks = is_marked(fit.offer)
    is_promised = rank in (Rank.TESTS, Rank.TESTS_MENTIONED)
    if not is_promised and facts.is_an_illustration(fit.offer, post.lines):
        return False
    if not has_marks and all(row.result == "" for row in rows):
        return False
    if fit.offer.guess and not rows[1:] and rows[0].lines[1:] and is_wordy(rows[0].result or "", 3):
        return False  # a number, and the post goes on
    if rank >= Rank.EXAMPLES and has_marks:
        return True
    has_values = most(row.given and is_data(row.given[0]) for row in rows)
    has_values |= most(is_data(row.result or "") for row in rows)
    if rank < Rank.TESTS and not has_marks and most(map(_is_only_prose, rows)):
        return False
    if rank >= Rank.EXAMPLES:
        used = numbers_of(line for row in rows for line in row.lines)
        return (post.is_bare or has_values or len(rows) > 1) and len(used) > len(fit.strays)
    if 2 * len(fit.offer.rows) <= len(rows) or (fit.offer.weight == FAINT and rank == Rank.NONE):
        return False
    if has_marks:
        return len(rows) > 1 or rank > Rank.NONE or has_values
    has_captions = fit.offer.mark == CAPTION and not fit.offer.guess
    return has_values and len(rows) >= _FEWEST_BY_CHANCE - (rank > Rank.NONE or has_captions)


def _is_only_prose(row: Row) -> bool:
    given = " ".join(row.given)
    is_a_word_and_a_value = given.isalnum() and is_value(row.result or "")
    return row.lines[0].is_prose and not (is_a_word_and_a_value or are_values(given))


def _widened(fit: Fit, own: Sequence[Section], post: Post, wanted: Wanted) -> Fit:
    """With the lines of other sections that look like its cases, as cases or as left out."""
    shapes = set(map(_shape, fit.offer.rows))
    known = {(*row.given, row.result) for row in fit.offer.rows}
    rows = list(fit.offer.rows)
    strays = list(fit.strays)
    for section in post.sections:
        if section.rank > own[0].rank or section in own or not fit.offer.rows:
            continue
        for other in fits(section.lines, wanted)[:1]:
            if (other.offer.mark, other.offer.weight) != (fit.offer.mark, fit.offer.weight):
                continue
            alike = [row for row in other.offer.rows if _shape(row) in shapes]
            new = [row for row in alike if (*row.given, row.result) not in known]
            has_cases = section.rank >= Rank.EXAMPLES and "examples" in section.title.lower()
            has_cases |= fit.offer.mark == LABELS and not any(map(_is_only_prose, new))
            if has_cases and not facts.is_an_illustration(other.offer, post.lines):
                rows += new
            else:
                strays += (row.lines[0] for row in new)
    return fit.with_rows(sorted(rows, key=lambda row: row.line), strays=strays)


def _shape(row: Row) -> tuple[str, ...]:
    return tuple(shape_of(cell.strip()) for cell in (*row.given, row.result or ""))


def _versions(fit: Fit, post: Post) -> list[Fit]:
    """A post may give its cases twice: "the same" in another notation, or from 0 and from 1."""
    tables: list[list[Row]] = []
    end = 0
    for place, row in enumerate(fit.offer.rows):
        between = text_of(filled(post.lines[end : row.line - 1]))
        if 2 * place == len(fit.offer.rows) and _THE_SAME.search(between):
            halves = (fit.offer.rows[:place], fit.offer.rows[place:])
            return [fit.with_rows(half) for half in halves]
        if between or not tables:
            tables.append([])
        tables[-1].append(row)
        end = max(numbers_of(row.lines))
    known: dict[tuple[str, ...], str | None] = {}
    rows = []
    strays = list(fit.strays)
    for table in sorted(tables, key=len, reverse=True):
        own = {tuple(row.given): row.result for row in table if row.given}
        if any(known.get(given, result) != result for given, result in own.items()):
            strays += (row.lines[0] for row in table)
        else:
            known |= own
            rows += table
    return [fit.with_rows(sorted(rows, key=lambda row: row.line), strays=strays)]


def _typed(best: Fit, *others: Fit, post: Post, wanted: Wanted) -> list[Reading]:
    """A post may lose a few rows that are unlike their columns. A bare block may not."""
    for tries_left in range(_MOST_RETYPINGS, -1, -1):
        _check_losses(best, post)
        try:
            readings = list(readings_of(best, post, wanted))
            break
        except Misfit as misfit:
            if isinstance(misfit, Conflict) or not tries_left:
                raise
            best = _without_row(best, misfit)
    for other in others:
        with suppress(Misfit):
            if len(other.offer.rows) == len(best.offer.rows) and readings[0].account.is_guessed:
                readings += readings_of(replace(other, strays=best.strays), post, wanted)
    unique: dict[object, Reading] = {}
    for reading in readings:
        unique.setdefault((repr(reading.cases), reading.compare), reading)
    return list(unique.values())


def _without_row(fit: Fit, misfit: Misfit) -> Fit:
    rows = [row for row in fit.offer.rows if row.line != misfit.line]
    odd = [replace(row, flaw=misfit.cause) for row in fit.offer.rows if row.line == misfit.line]
    return fit.with_rows(rows, flawed=[*fit.flawed, *odd])


def _check_losses(fit: Fit, post: Post) -> None:
    """Raises Misfit if the lines that are lost from among the cases are too many to go on."""
    rows = fit.offer.rows
    used = numbers_of(line for row in (*rows, *fit.flawed) for line in filled(row.lines))
    near = range(min(used) - 1, max(used) + 2)
    lost = {row.line: row.flaw or "" for row in fit.flawed}
    for line in fit.strays:
        if line.number in near and (post.is_bare or fit.offer.weight < SURE):
            lost[line.number] = f"the other cases have {fit.offer.mark}; write this one as they are"
    if not lost or (not post.is_bare and len(lost) <= _LOST_SHARE * len(rows)):
        return
    cause, _, edit = lost[min(lost)].partition("; ")
    mends = [edit]
    if len(rows) >= len(lost):
        mends.insert(0, f"pass --lines {_spans(rows, list(lost))} to read only the others")
    raise Misfit(min(lost), f"{cause}; {', or '.join(mends)}")


def _spans(rows: Sequence[Row], gaps: Sequence[int]) -> str:
    """The value of --lines that has these rows, and none of the lines in `gaps`."""
    ends = {row.line: max(numbers_of(row.lines)) for row in rows}
    spans: list[list[int]] = [[]]
    for number in sorted({*ends, *gaps}):
        if number in ends:
            spans[-1] += [number, ends[number]]
        elif spans[-1]:
            spans.append([])
    return ",".join("-".join(map(str, sorted({min(x), max(x)}))) for x in spans if x)

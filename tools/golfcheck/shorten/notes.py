"""The calls that recording.py adds to a source. They note the values that its parts have.

This file is never imported. It runs beside the source, on that source's Python, which may be 2.7.
"""
# mypy: ignore-errors

_MOST_ROWS = 1500
_LONGEST_WORD = 20
_LARGEST = 2**60
_seen = set()
_new_rows = []
_open_rows = []
_useless = set()  # the columns of variables that were once no integer


def _integer(value):
    if type(value) in (int, bool) and abs(value) < _LARGEST:
        return int(value)
    return None


def _begin(parts, *variables):
    row = [None] * (parts + len(variables))
    for column, variable in enumerate(variables, parts):
        try:
            if column not in _useless:
                row[column] = _integer(variable())
        except Exception:
            pass
        if row[column] is None:
            _useless.add(column)
    _open_rows.append(row)
    return row


def _part(column, value):
    _open_rows[-1][column] = _integer(value)
    return value


def _end(row, value):
    while _open_rows.pop() is not row:
        pass
    result = _integer(value)
    if type(value) is str and len(value) < _LONGEST_WORD:
        result = value
    row[:0] = [result, bool(value)]
    if tuple(row) not in _seen and len(_seen) < _MOST_ROWS:
        _seen.add(tuple(row))
        _new_rows.append(row)
    return value


def _take():
    rows = _new_rows[:]
    del _new_rows[:]
    return rows

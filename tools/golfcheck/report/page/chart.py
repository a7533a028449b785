"""How a best count came about, as steps in inline SVG."""

from collections.abc import Iterator, Sequence

from golfcheck.judge.history.scores import Milestone
from golfcheck.report.page.markup import Html, tag

_LEFT, _RIGHT = 3, 97  # percent, so that a chart stretches and its text does not
_TOP, _BOTTOM, _HEIGHT = 26, 104, 126
_CHARACTER = 2.9  # percent: a digit's width on the narrowest phone
_LOST = "none"


def chart(milestones: Sequence[Milestone], present: int | None, par: int | None) -> Html:
    """A step for each change, and last the work tree's if that differs."""
    points = list(milestones)
    if present != points[-1].size:
        points.append(Milestone("", "now", present))
    sizes = [point.size for point in points if point.size]
    low, high = min(*sizes, par or sizes[0]), max(*sizes, par or sizes[0])

    def y(size: int | None) -> int:
        if size is None:  # no answer is worse than any
            return _TOP
        share = (high - size) / (high - low) if high > low else 0.5
        top = _TOP if len(sizes) == len(points) else _TOP + 20
        return round(top + (_BOTTOM - top) * share)

    # The last step has a tread too, so that one point alone still makes a line.
    xs = [_LEFT + (_RIGHT - _LEFT) * n / len(points) for n in range(len(points) + 1)]
    ys = [y(point.size) for point in points]
    picture = tag(
        "svg",
        _line(xs[0], y(par), xs[-1], y(par), "par") if par else None,
        *_steps(points, xs, ys),
        *_labels(points, xs, ys),
        height=_HEIGHT,
        class_="chart",
        role="img",
        aria_label="Best over time: " + ", ".join(map(_label, points)),
    )
    axis = (points[0].date, f"- - par {par:,}" if par else "", "now")
    caption = tag("figcaption", *(tag("span", text) for text in axis))
    return tag("figure", picture, caption, _lost_record(points), class_="history")


def _record(points: Sequence[Milestone]) -> int:
    """The place of the first point with the lowest count."""
    return min((point.size, place) for place, point in enumerate(points) if point.size)[1]


def _lost_record(points: Sequence[Milestone]) -> Html | None:
    record = points[_record(points)]
    if record.size == points[-1].size:
        return None
    text = f"The record, {record.size:,}, was set on {record.date} in commit {record.commit[:7]}"
    return tag("p", f"{text}, and has been lost.", class_="over")


def _label(point: Milestone) -> str:
    return f"{point.size:,}" if point.size else _LOST


def _line(x1: float, y1: int, x2: float, y2: int, kind: str | None) -> Html:
    return tag("line", x1=f"{x1:.2f}%", x2=f"{x2:.2f}%", y1=y1, y2=y2, class_=kind)


def _steps(points: Sequence[Milestone], xs: Sequence[float], ys: Sequence[int]) -> Iterator[Html]:
    record, radius = None, 4 if len(points) <= 30 else 2
    for n, point in enumerate(points):
        if point.size and (record is None or point.size < record):
            record = point.size
        kind = None if point.size == record else "worse" if point.size else "lost"
        yield _line(xs[n], ys[n], xs[n + 1], ys[n], kind)
        if n:
            yield _line(xs[n], ys[n - 1], xs[n], ys[n], kind)
        where = f"{point.date}, commit {point.commit[:7]}" if point.commit else "not yet committed"
        title = tag("title", f"{_label(point)}: {where}")
        yield tag("circle", title, cx=f"{xs[n]:.2f}%", cy=ys[n], r=radius, class_=kind)


def _labels(points: Sequence[Milestone], xs: Sequence[float], ys: Sequence[int]) -> Iterator[Html]:
    """As many as have room, the most telling first. No two overlap, however narrow the page."""
    taken: list[tuple[float, float]] = []
    gaps = (n for n, point in enumerate(points) if not point.size)
    record = _record(points)
    for n in dict.fromkeys([len(points) - 1, record, 0, *gaps, *range(len(points))]):
        half = _CHARACTER * (len(_label(points[n])) + 1) / 2
        middle = min(max((xs[n] + xs[n + 1]) / 2, half), 100 - half)
        if n == record and points[n].size != points[-1].size:  # nothing is lower, so it has room
            yield tag("text", _label(points[n]), x=f"{middle:.2f}%", y=ys[n] + 17)
        elif all(abs(middle - other) >= half + its_half for other, its_half in taken):
            taken.append((middle, half))
            yield tag("text", _label(points[n]), x=f"{middle:.2f}%", y=ys[n] - 8)

"""How long a solution's runs take, by its own time: see `Stopwatch` in limits.py."""

from golfcheck.run.worker.channel import SLICE

_FIRST_REQUEST = 512
_LARGEST_REQUEST = 8192
_SECONDS_A_REQUEST = 0.7 * SLICE  # so that a host seldom has to leave inputs for the next
_LEAST_SECONDS = 1e-6


class Pace:
    def __init__(self) -> None:
        self.seconds = 0.0  # in all, with the runs that were killed
        self.runs = 0  # that finished
        self._seconds_of_runs = 0.0
        self.latest_wait = 0.0  # for one run of the last request, by the wall clock
        self.request_size = _FIRST_REQUEST  # as many inputs as a host should finish in a slice

    def add_request(self, asked: int, finished: int, seconds: float, waited: float) -> None:
        self.seconds += seconds
        self.runs += finished
        self._seconds_of_runs += seconds
        self.latest_wait = waited / finished
        runs_a_second = finished / max(seconds, _LEAST_SECONDS)
        size = min(int(_SECONDS_A_REQUEST * runs_a_second), _LARGEST_REQUEST)
        if finished < asked:  # as on a busy machine; all the inputs that were left are sent again
            size = min(size, 2 * finished)
        self.request_size = max(1, size)

    def add_overhead(self, seconds: float) -> None:
        """Time that was spent for the solution, and that no finished run accounts for."""
        self.seconds += seconds

    @property
    def usual(self) -> float:
        """The seconds of a run that finishes, on average."""
        return self._seconds_of_runs / max(1, self.runs)

"""A host that starts a language's template, and passes each call on to it. See run/templates/.

The template is confined as its host is. If it dies, the host dies in the same way, so the harness
puts that down to the running input as it does for any function.
"""

from __future__ import annotations

import mmap
import os
import select
import sys

from . import channel, tokens
from .c_calls import CFunction
from .calling import Capture
from .programs import become
from .reduce import TooMuch
from .tokens import Unfit

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any, NoReturn

signal = __import__("_signal")

_REQUESTS, _REPLIES = 3, 4  # the template's descriptors
_MOST_WARNINGS = 2**20  # bytes on stderr, which would otherwise grow to the limit on a file's size
# The harness knows these two by Python's words for them.
_SHORTAGES = {
    "stack": (["RecursionError"], "maximum recursion depth exceeded"),
    "memory": (["MemoryError"], "it ran out of memory"),
}


class Raised(Exception):
    """The answer's own code raised an error, which has this name and message."""

    def tree(self) -> Any:
        name, details = map(str, self.args)
        usual = [name, "Exception"], details.partition("\n")[0]
        names, message = _SHORTAGES.get(name, usual)
        return {"raised": [names, message, details]}


class Ended(Exception):
    """The template's process has ended."""


class Template:
    """The process that holds the function."""

    def __init__(self, command: list[str], isolate: Callable[[], None], limit: int) -> None:
        self.limit = limit
        requests, self.requests = os.pipe()
        self.replies, replies = os.pipe()
        self.pid = os.fork()
        if not self.pid:
            try:
                isolate()
                os.dup2(requests, _REQUESTS)
                os.set_inheritable(_REQUESTS, True)  # it may have had that number already
                os.dup2(replies, _REPLIES)
                os.closerange(_REPLIES + 1, channel.OPEN_FILES)
                become(command)
            finally:
                os._exit(1)
        os.close(requests)
        os.close(replies)

    def send(self, request: str) -> None:
        rest = memoryview(request.encode() + b"\n")
        try:
            while rest:
                rest = rest[os.write(self.requests, rest) :]
        except BrokenPipeError:
            raise Ended from None

    def has_replied(self, seconds: float) -> bool:
        return bool(select.select([self.replies], [], [], seconds)[0])

    def receive(self) -> Any:
        line = bytearray()
        while not line.endswith(b"\n"):
            chunk = os.read(self.replies, 2**16)
            if not chunk:
                raise Ended
            line += chunk
            if len(line) > self.limit:
                raise TooMuch
        words = iter(line.decode().split())
        if line.startswith(b"e "):
            next(words)
            raise Raised(tokens.parse(words), tokens.parse(words))
        if line.startswith(b"x "):
            next(words)
            raise Unfit(tokens.parse(words))
        return tokens.parse(words)

    def ask(self, request: str) -> Any:
        self.send(request)
        return self.receive()

    def die_alike(self) -> NoReturn:
        status = os.waitpid(self.pid, 0)[1]
        if not os.WIFSIGNALED(status):
            os._exit(os.WEXITSTATUS(status))
        number = os.WTERMSIG(status)
        try:
            if number != signal.SIGKILL:
                signal.signal(number, signal.SIG_DFL)
            os.kill(os.getpid(), number)
        finally:  # where signals are forbidden, a shell's way to say so has to do
            os._exit(128 + number)


def serve(orders: dict[str, Any], isolate: Callable[[], None]) -> None:
    """Answer the harness until it hangs up. See run/loading.py for the first reply."""
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    callee = orders["callee"]
    capture = Capture(orders["output"])
    template = Template(callee["command"] + orders["argv"], isolate, channel.MAX_REPLY)
    try:
        found, labels, error = _load(template, orders, capture)
        channel.reply([[found, callee["may_vary"] or not labels, labels, error]])
        if labels:
            capture.take()
            _call_for_ever(template, orders, capture)
    except Ended:
        template.die_alike()


def _load(
    template: Template, orders: dict[str, Any], capture: Capture
) -> tuple[str, list[str], Any]:
    """What the file turned out to be, the functions that it offers, and any error."""
    is_undecided = orders["kind"] is None

    def acts_as_program() -> bool:
        return is_undecided and bool(os.lseek(0, 0, os.SEEK_CUR) or capture.size())

    names = orders["callee"]["names"]
    options = [orders.get("passing") or "usual"]
    options += [name for name in ("curried", "takes_all", "entry") if orders.get(name)]
    try:
        template.send("load " + tokens.spell([orders["source"], names, options]))
        while not template.has_replied(channel.SLICE):
            if acts_as_program():  # a slow one need not run to its end just to be recognised
                return "program", [], None
        labels = template.receive()
    except Raised as error:
        return "raised", [], error.tree()
    except (Ended, Unfit):
        if not is_undecided:
            raise Ended from None
        return "program", [], None
    if acts_as_program():
        return "program", [], None
    if labels is None:  # the compiler has chosen
        labels = names
    if not labels:
        return "nothing", [], None
    return "function", labels, None


def _call_for_ever(template: Template, orders: dict[str, Any], capture: Capture) -> NoReturn:
    kind = CFunction if orders["callee"]["signature"] else Function
    function = kind(template.ask, orders)
    progress = memoryview(mmap.mmap(channel.PROGRESS, channel.POSITION.size)).cast("I")
    while True:
        model, inputs = channel.receive()
        if os.fstat(2).st_size > _MOST_WARNINGS:
            os.ftruncate(2, 0)
        outcomes = []
        is_reusable = True
        until = channel.clock() + channel.SLICE
        for position, arguments in enumerate(inputs):
            progress[0] = position
            outcome, is_reusable = _outcome(function, arguments, model)
            # The harness itself reads what an endless function prints.
            if capture.size() and not orders.get("endless"):
                outcome = _with_printed(outcome, capture.take(), function, orders)
            outcomes.append(outcome)
            if not is_reusable or channel.clock() > until:
                break
        channel.reply(outcomes, is_reusable)


def _with_printed(
    outcome: Any, text: bytes, function: Function | CFunction, orders: dict[str, Any]
) -> Any:
    """What a function prints is its output if it returns nothing."""
    if len(text) > orders["output"]:
        return channel.TOO_MUCH
    if outcome is None or (outcome == [] and function.has_no_none):
        return channel.printed(text)
    has_raised = type(outcome) is dict and "raised" in outcome
    if has_raised and orders.get("output_in") == "nothing":  # as a program may end, once it is done
        _, _, details = outcome["raised"]
        return channel.printed(text, 1, details.encode("utf-8", "replace"))
    return outcome


def _outcome(function: Function | CFunction, arguments: Any, model: Any) -> tuple[Any, bool]:
    """What one call comes to, and whether the template is ready for another."""
    try:
        return tokens.tree_of(function.call(arguments, model)), True
    except Raised as error:
        return error.tree(), True
    except Unfit as reason:
        return {"stopped": ["error", f"it cannot be called: {reason}", ""]}, True
    except (TooMuch, MemoryError):
        return channel.TOO_MUCH, False
    except (ValueError, OverflowError):
        return {"stopped": ["error", "its result cannot be read as data", ""]}, False


class Function:
    """A function whose template takes and gives values as they are."""

    def __init__(self, ask: Callable[[str], Any], orders: dict[str, Any]) -> None:
        self.ask = ask
        self.alike = orders["callee"]["alike"]
        self.has_no_none = "vectors" in self.alike or "contexts" in self.alike  # it is a list too
        self.passing = orders.get("passing")
        self.verb = _verb(orders)

    def call(self, arguments: Any, model: Any) -> Any:
        """`model` has the types of the result that is due, or is None."""
        verb = self.verb
        if self.passing == "always_list" and type(model) is not list:
            model = [model]
        is_list_due = self.passing == "list_context" or model is None or type(model) is list
        if verb == "value" and "contexts" in self.alike and is_list_due:
            verb = "list"
        value = self.ask(f"{verb} {tokens.spell(arguments)}")
        if verb == "list":
            value = _returned(value, model)
        if verb in ("nothing", "terms") or not self.alike:
            return value
        return fitted(value, model, self.alike)


def _verb(orders: dict[str, Any]) -> str:
    if orders.get("endless"):
        return "terms"
    if orders.get("output_in"):
        return str(orders["output_in"])
    if orders.get("only_truth"):
        return "truth"
    return "value"


def _returned(values: list[Any], model: Any) -> Any:
    """Perl gives a list as its items, or as one reference."""
    if len(values) != 1:
        return values
    if type(model) is not list or values == [[]] or _depth(values) > _depth(model):
        return values[0]
    return values


def _depth(value: Any) -> int:
    if type(value) is not list:
        return 0
    return 1 + max(map(_depth, value), default=0)


def fitted(value: Any, model: Any, alike: tuple[str, ...]) -> Any:
    """The value in the model's types, as far as the language cannot tell those apart.

    vectors      a list of one item is that item; NULL is an empty list, and NA a list of none
    characters   text is a list of characters, so empty text is an empty list
    numerals     a number is its digits, and false is empty text
    """
    if type(model) is list:
        if "vectors" in alike and value is None:
            return []
        if "vectors" in alike and type(value) is not list:
            value = [value]
        if "characters" in alike and type(value) is str and model == [""]:
            return list(value)
        if type(value) is not list or not model:
            return value
        last = len(model) - 1
        return [fitted(item, model[min(at, last)], alike) for at, item in enumerate(value)]
    if "characters" in alike and type(model) is str and value == []:
        return ""
    if "vectors" in alike and value == [None]:
        return None
    if "numerals" in alike:
        return _numeral(value, model)
    return value


def _numeral(value: Any, model: Any) -> Any:
    if type(value) is float and value.is_integer():
        value = int(value)
    if type(model) is str:
        if type(value) is float:
            return f"{value:.15g}"  # as Perl would print it
        if value is False:
            return ""
        if type(value) is int:
            return str(value)
        return value
    if type(model) is bool and value == "":
        return False
    if type(value) is not str or value.strip("0123456789.-"):
        return value
    try:
        number = float(value) if "." in value else int(value)
    except ValueError:
        return value
    if model is None and str(number) != value:  # "007" is more likely text
        return value
    return number

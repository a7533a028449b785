"""The command line. Only this package prints or exits."""

import gc
import signal
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import click

from golfcheck.core.errors import GolfcheckError, refuse_windows

# Inputs and results are many small lists with no cycles, and slow to scan. This is more than the
# rounds of a search hold at once.
_OBJECTS_BETWEEN_COLLECTIONS = 150_000
# A thread that feeds a worker must not wait on one that computes.
_SECONDS_BETWEEN_THREADS = 0.0005
# Each command's module, which is imported only when that command is run or listed.
_COMMANDS = {
    "verify": "verify",
    "table": "table",
    "count": "verify",
    "run": "cases",
    "add": "cases",
    "init": "scaffold",
    "new": "scaffold",
    "import": "importing",
    "audit": "cases",
    "diff": "history",
    "post": "history",
    "shorten": "shorten",
    "pack": "shorten",
    "lookup": "shorten",
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        module = import_module(f"golfcheck.commands.cli.{_COMMANDS[cmd_name]}")
        return next(
            c for c in vars(module).values() if isinstance(c, click.Command) and c.name == cmd_name
        )

    def invoke(self, ctx: click.Context) -> Any:
        from golfcheck.commands.cli.console import complain

        try:
            return super().invoke(ctx)
        except GolfcheckError as error:
            complain(error)
            ctx.exit(2)
        except KeyboardInterrupt as interrupt:
            complain("; ".join(["interrupted", *getattr(interrupt, "__notes__", ())]))
            ctx.exit(128 + (interrupt.args or [signal.SIGINT])[0])
        except BrokenPipeError:
            raise  # click ends quietly
        except (OSError, MemoryError) as error:  # such as a full disk, or no more processes
            complain(str(error) or "golfcheck ran out of memory")
            ctx.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.option("-C", "folder", default=".", metavar="DIR", help="Use the workspace that DIR is in.")
@click.version_option(package_name="golfcheck", prog_name="golfcheck")
@click.pass_context
def golfcheck(context: click.Context, folder: str) -> None:
    """Verify golfed answers against readable references, and compare their sizes.

    The exit status is 0 if all is well, 1 if a verdict failed, and 2 if the command or one of its
    files is at fault.
    """
    context.obj = Path(folder)


def _interrupt(number: int, _: object) -> None:
    raise KeyboardInterrupt(number)


def main() -> None:
    """The command `golfcheck`."""
    try:
        refuse_windows()
    except GolfcheckError as error:
        click.echo(f"error: {error}", err=True)
        sys.exit(2)
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    sys.setswitchinterval(_SECONDS_BETWEEN_THREADS)
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:  # unwind, and so clean up
            signal.signal(number, _interrupt)
    try:
        golfcheck(prog_name="golfcheck")
    finally:
        gc.freeze()  # or the interpreter spends a tenth of a small run collecting on its way out

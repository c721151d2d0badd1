"""The `lakegame` command."""

import atexit
import gc
import os
import sys
from importlib import import_module

import click

from lakegame import __version__
from lakegame.base.errors import InputError
from lakegame.cli import streams
from lakegame.cli.looks import look_options
from lakegame.storage.preferences import remembered

# By what people want to do. Each command has the module that it is in.
GROUPS = {
    "Play and watch": {"play": "game", "watch": "game", "train": "game", "plan": "game"},
    "Find out why your own agent fails": {"check": "check", "debug": "check", "doctor": "doctor"},
    "Experiment with no screen": {
        "run": "run",
        "compare": "compare",
        "solve": "solve",
        "inspect": "inspect",
    },
    "Teach a class": {
        "lesson": "lesson",
        "worksheet": "worksheet",
        "serve": "serve",
        "score": "score",
    },
}
MODULES = {name: module for group in GROUPS.values() for name, module in group.items()}


class Commands(click.Group):
    """Imports only the command that is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(MODULES)

    def format_options(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The commands first, in their groups, and each with its whole first sentence."""
        width = max(map(len, MODULES))
        for title, names in GROUPS.items():
            commands = {name: self.get_command(ctx, name) for name in names}
            with formatter.section(title):
                formatter.write_dl(
                    [
                        (name.ljust(width), each.get_short_help_str(200))
                        for name, each in commands.items()
                    ]
                )
        click.Command.format_options(self, ctx, formatter)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in MODULES:
            raise InputError(
                f"There is no command {cmd_name!r}. Use {', '.join(MODULES)}.\n"
                "To play in a world, name it after the command: lakegame play taxi"
            )
        module = import_module(f"lakegame.cli.{MODULES[cmd_name]}")
        command: click.Command = getattr(module, cmd_name)
        return command


@click.group(
    cls=Commands,
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(__version__, prog_name="lakegame", message="%(prog)s %(version)s")
@look_options
@click.pass_context
def lakegame(context: click.Context) -> None:
    """Play Frozen Lake and Taxi, and watch Q-learning learn them.

    With no command, the game opens. Most commands take a world: lakegame train taxi
    """
    if context.invoked_subcommand is None:
        sys.exit(import_module("lakegame.app.launch").begin())


def main(arguments: list[str] | None = None) -> None:
    """Run a command. A refusal is a line or two on standard error, and exit code 2."""
    # Start-up is mostly imports: they make no garbage, and nothing here needs BLAS's threads.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # A last collection would walk through all of Numba for nothing.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    os.environ.setdefault("TEXTUAL_FPS", "120")  # A key that changes the layout takes two frames.
    streams.set_encodings()
    try:
        sys.exit(lakegame.main(arguments, "lakegame", standalone_mode=False) or 0)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "lakegame"
        message = f"{error.format_message()}\n'{command} --help' lists what is allowed."
    except InputError as error:
        message = str(error)
    except click.Abort:
        sys.exit(130)
    except OSError as error:
        if streams.is_closed_pipe(error):
            streams.abandon(sys.stdout)
            sys.exit(1)
        if not streams.is_output_failure(error):
            raise
        streams.abandon(sys.stdout)
        message = f"Cannot write to standard output: {str(error.strerror).lower()}."
    finally:
        remembered().drop_overrides()
    streams.complain(message)
    sys.exit(2)

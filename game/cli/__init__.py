"""The `cellfront` command."""

import io
import logging
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from typing import TextIO

from game.engine import BadInput
from game.engine.errors import cause

_COMMANDS = (["run"], ["check"], ["match"], ["raid"], ["serve"], ["join"])
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    sys.stdout, sys.stderr = _tolerant(sys.stdout), _tolerant(sys.stderr)
    logging.basicConfig(format="cellfront: %(message)s")
    try:
        return _run_command(list(sys.argv[1:] if argv is None else argv))
    except (BadInput, MemoryError) as error:
        return _fail(cause(error))
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:  # The reader has gone, and wants no more.
        return 1
    except OSError as error:
        return _fail(f"{error.filename or 'cannot write the output'}: {error.strerror or error}")
    finally:
        _flush_or_discard(sys.stdout)
        _flush_or_discard(sys.stderr)


def _run_command(arguments: list[str]) -> int:
    command = arguments.pop(0) if arguments[:1] in _COMMANDS else "window"
    try:
        # Imported only now, so that each command loads no more than it needs.
        return int(import_module(f"game.cli.{command}").main(arguments))
    finally:
        sys.stdout.flush()  # While a failure can still be reported.


def _tolerant(stream: TextIO | None) -> TextIO:
    """The stream, escaping what its encoding lacks. One that was closed is given a sink."""
    stream = stream or open(os.devnull, "w")  # noqa: PTH123, SIM115
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="backslashreplace")
    return stream


def _fail(message: str) -> int:
    with suppress(OSError):
        print(f"cellfront: {message}", file=sys.stderr)
    return 1


def _flush_or_discard(stream: TextIO) -> None:
    """Keep Python's own last flush from complaining of what could not be written."""
    try:
        stream.flush()
    except OSError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())

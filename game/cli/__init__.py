"""The `cellfront` command."""

import logging
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from game.engine import BadInput
from game.engine.errors import cause

_COMMANDS = (["run"], ["check"], ["match"])
_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    logging.basicConfig(format="cellfront: %(message)s")
    try:
        command = arguments.pop(0) if arguments[:1] in _COMMANDS else "window"
        # Imported only now, so that each command loads no more than it needs.
        return int(import_module(f"game.cli.{command}").main(arguments))
    except (BadInput, MemoryError) as error:
        print(f"cellfront: {cause(error)}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; keep Python's last flush from complaining about it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1

"""The `cellfront` command."""

import logging
import os
import sys
from collections.abc import Sequence

from game.cli import run, window
from game.engine import BadInput

_INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    arguments = list(sys.argv[1:] if argv is None else argv)
    logging.basicConfig(format="cellfront: %(message)s")
    try:
        if arguments[:1] == ["run"]:
            return run.main(arguments[1:])
        if arguments[:1] == ["match"]:
            from game.cli import match  # Only now, so that the others start sooner.

            return match.main(arguments[1:])
        return window.main(arguments)
    except BadInput as error:
        print(f"cellfront: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        # The reader has gone; keep Python's last flush from complaining about it.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1

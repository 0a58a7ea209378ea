"""`cellfront serve`: hold rooms for players who cannot reach each other directly."""

import asyncio
import logging
import signal
from argparse import ArgumentParser
from collections.abc import Sequence

from game import mode_registry
from game.cli import flags
from game.net import limits, server
from game.net.invitation import PORT, server_at
from game.net.lobby import log


def main(argv: Sequence[str]) -> int:
    parser = ArgumentParser(
        prog="cellfront serve",
        description="Hold rooms for matches between machines, until Ctrl+C.",
    )
    add = parser.add_argument
    about_host = "default 127.0.0.1; 0.0.0.0 is all of IPv4, and :: adds IPv6"
    add("--host", metavar="ADDRESS", default=server.LOOPBACK, help=about_host)
    add("--port", metavar="N", type=flags.port, default=PORT, help=f"default {PORT}; 0 is any")
    add("--rooms", metavar="N", type=flags.at_least(1), default=limits.MAX_ROOMS, help="the most")
    add("--behind-proxy", action="store_true", help="take addresses from X-Forwarded-For")
    options = parser.parse_args(argv)

    with server.listen(options.host, options.port) as listener:
        log.setLevel(logging.INFO)
        signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
        signal.signal(signal.SIGINT, signal.default_int_handler)  # Even in a shell's background.
        print(f"Cellfront is listening on {server_at(*listener.getsockname()[:2])}", flush=True)
        instance = server.Server(
            mode_registry.online_games(), options.rooms, behind_proxy=options.behind_proxy
        )
        try:
            asyncio.run(instance.run(listener, "The server has been stopped."))
        except KeyboardInterrupt:
            log.info("stopped")
    return 0

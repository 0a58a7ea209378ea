"""`cellfront join`: enter a room, in the window or as a bot."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from game import mode_registry
from game.cli import window
from game.engine import BadInput
from game.net import bot_player, room_settings
from game.net.client import Client
from game.net.client_match import ClientMatch
from game.net.invitation import Invitation
from game.session.bot import BOTS
from game.session.replay import Players, Replay
from game.storage import replays


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    try:
        invitation = Invitation.parse(options.server)
        if options.room:
            invitation = Invitation.parse(str(invitation._replace(room=options.room.strip())))
        if options.bot:
            match = room_settings.start_match(
                mode_registry.matches(),
                room_settings.default(mode_registry.matches(), options.mode),
                seed=0,
            )
            mode_registry.games()[match.mode].bot(options.bot, match, 0)
        elif options.json or options.output:
            raise BadInput("--json and -o need --bot")
    except BadInput as error:
        parser.error(str(error))

    if options.bot:
        _play_as_bot(invitation, options)
    else:
        with window.importing():
            from game.shell.app import play
            from game.shell.online.join import JoinScreen
        play(None, first=lambda host: JoinScreen(host, invitation, options.mode))
    return 0


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cellfront join",
        description="Play a match against another machine.",
        epilog=f"The bots are {', '.join(BOTS)}. One plays a single match, with no window.",
    )
    add = parser.add_argument
    add("server", metavar="HOST:PORT", help="or a wss:// address, or a whole invitation")
    add("--room", metavar="CODE", help="without it, a room is made")
    modes = [*mode_registry.matches()]
    add("--mode", type=str.lower, choices=modes, default="", help="of a room that is made")
    add("--bot", metavar="BOT", type=str.lower)
    add("--json", action="store_true", help="print the room, and then the result, as JSON")
    add("-o", dest="output", metavar="OUT.replay", type=Path, help="save the bot's replay")
    return parser


def _play_as_bot(invitation: Invitation, options: Namespace) -> None:
    name = options.bot.partition(":")[0].title()
    with closing(Client(mode_registry.matches(), invitation, name, options.mode)) as client:
        bot_player.wait_for_room(client)
        room = client.invitation
        print(json.dumps({"room": room.room}) if options.json else f"In {room}", flush=True)
        match = bot_player.play(client, options.bot)
    _report(match, as_json=options.json)
    if options.output:
        if not match.state.over:
            raise BadInput(f"{options.output}: a match that was forfeited has no replay")
        replays.write(options.output, Replay.of(match.session, Players(match.names)))


def _report(match: ClientMatch, *, as_json: bool) -> None:
    assert match.end
    (red, blue), end = match.state.score, match.end
    digest = match.game.result(match.state).digest
    result: dict[str, object] = {"red": red, "blue": blue, "digest": digest}
    if end.forfeit is not None:
        result["forfeit"] = str(end.forfeit)
    names = match.names
    words = f"red ({names[0]}) {red}, blue ({names[1]}) {blue}. {end.reason}".strip()
    print(json.dumps(result) if as_json else words)

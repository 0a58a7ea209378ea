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
from game.rules.match import Side
from game.session.bot import BOTS
from game.session.digest import digest
from game.storage import replays


def main(argv: Sequence[str]) -> int:
    parser = _parser()
    options = parser.parse_args(argv)
    try:
        invitation = Invitation.parse(options.server)
        if options.room:
            invitation = Invitation.parse(str(invitation._replace(room=options.room.strip())))
        if options.bot:
            _check_bot(options.bot, options.mode)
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


def _check_bot(name: str, mode: str) -> None:
    """Without a mode, the room may be for any game."""
    games, complaints = mode_registry.online_games(), []
    for one in [mode] if mode else games:
        state = room_settings.first_state(games, room_settings.default(games, one), seed=0)
        try:
            games[one].game.bot(name, state, 0)
        except BadInput as error:
            complaints.append(error)
        else:
            return
    raise complaints[0]


def _parser() -> ArgumentParser:
    parser = ArgumentParser(
        prog="cellfront join",
        description="Play a match against another machine.",
        epilog=f"The bots are {', '.join(BOTS)}, and in a raid the pilots. One plays a single "
        "match, with no window.",
    )
    add = parser.add_argument
    add("server", metavar="HOST:PORT", help="or a wss:// address, or a whole invitation")
    add("--room", metavar="CODE", help="without it, a room is made")
    modes = [*mode_registry.online_games()]
    add("--mode", type=str.lower, choices=modes, default="", help="of a room that is made")
    add("--bot", metavar="BOT", type=str.lower)
    add("--json", action="store_true", help="print the room, and then the result, as JSON")
    add("-o", dest="output", metavar="OUT.replay", type=Path, help="save the bot's replay")
    return parser


def _play_as_bot(invitation: Invitation, options: Namespace) -> None:
    name = options.bot.partition(":")[0].title()
    with closing(Client(mode_registry.online_games(), invitation, name, options.mode)) as client:
        bot_player.wait_for_room(client)
        room = client.invitation
        print(json.dumps({"room": room.room}) if options.json else f"In {room}", flush=True)
        match = bot_player.play(client, options.bot)
    _report(match, as_json=options.json)
    if options.output:
        replays.write(options.output, match.replay())


def _report(match: ClientMatch, *, as_json: bool) -> None:
    assert match.end
    result = match.replay().result
    keys = [*map(str, Side)] if match.sides > 1 else ["score"]
    report: dict[str, object] = dict(zip(keys, result.scores, strict=True))
    report["digest"] = result.digest or digest(match.state)
    if result.forfeit is not None:
        report["forfeit"] = keys[result.forfeit] if match.sides > 1 else True
    scores = zip(keys, match.names, result.scores, strict=True)
    words = ", ".join(f"{key} ({name}) {score}" for key, name, score in scores)
    print(json.dumps(report) if as_json else f"{words}. {match.end.reason}".strip())

"""The Arena's part of the page of records."""

from pygame import Rect

from game.modes.arena.arcade_screen import ArcadeScreen
from game.modes.arena.feats import FeatFile
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import HILLS, beating
from game.modes.arena.saves import ArcadeScores, ClassicScores
from game.parts.match.faces import Mood, draw_face
from game.parts.match.setup import show_setup
from game.parts.menu_info import Record
from game.parts.screen import Host
from game.play.match import Side
from game.session.bot import BOTS
from game.storage.settings import HUMAN
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import columns, cut_bottom


def records() -> list[Record]:
    feats = FeatFile()
    unbeaten = [bot for bot in BOTS if beating(bot).id not in feats.rows]
    best, classic = (
        max((row.points for row in file.rows), default=0)
        for file in (ArcadeScores(), ClassicScores())
    )
    figures = {
        "Best arcade run": f"{best:,}",
        "Stamps": f"{len(feats.stamps)} of {len(HILLS.prices)}",
    }
    if classic:
        figures["Best classic run"] = f"{classic:,}"

    def draw_bots(canvas: Canvas, rect: Rect) -> None:
        for bot, place in zip(BOTS, columns(rect, len(BOTS)), strict=True):
            beaten = bot not in unbeaten
            ink = theme.TEXT if beaten else theme.FAINT
            canvas.text(bot.title(), cut_bottom(place, 16, 2).center, 13, ink, "center")
            colour = Side.BLUE.team.colour if beaten else theme.FAINT
            draw_face(canvas, place, bot, colour, Mood.GLUM if beaten else Mood.GLAD)

    def challenge(host: Host) -> None:
        if unbeaten:
            options = host.settings.modes[Arena.mode]
            options.red, options.blue = HUMAN, unbeaten[0]
            show_setup(Arena.mode, host)
        else:
            host.push(ArcadeScreen(host))

    suggestion = (
        f"Beat {unbeaten[0].title()} in the Arena" if unbeaten else "Take on the arcade run"
    )
    share = 1 - len(unbeaten) / len(BOTS)
    return [Record("Red against Blue", figures, draw_bots, share, suggestion, challenge)]

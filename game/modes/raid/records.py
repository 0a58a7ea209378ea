"""Raid's part of the page of records."""

from functools import partial

from pygame import Rect

from game.formats.level import Level
from game.modes.raid import flights
from game.modes.raid.flight_screen import fly
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.scores import Medal, RaidScores
from game.modes.raid.view import medals
from game.screens.flight import colours
from game.screens.menu_info import Record
from game.storage import library
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_grid


def records() -> list[Record]:
    return [_run(), _missions()]


def _run() -> Record:
    rows = [row for row in RaidScores.current().rows if row.kind != RunKind.MISSION]
    sectors = flights.sectors()
    each = len(script_of(sectors[0]).waves)
    runs = [row for row in rows if row.kind != RunKind.ENDLESS]
    beaten = max(((row.wave - 1 + row.won) // each for row in runs), default=0)
    figures = {}
    for kind in (RunKind.RUN, RunKind.DAILY, RunKind.ENDLESS):
        best = max((row.points for row in rows if row.kind == kind), default=0)
        figures[f"Best {kind}"] = f"{best:,}"

    def draw_sectors(canvas: Canvas, rect: Rect) -> None:
        places = columns(centred(rect, rect.width, 40), len(sectors))
        for number, (level, place) in enumerate(zip(sectors, places, strict=True)):
            palette, won = colours.PALETTES[script_of(level).palette], number < beaten
            canvas.box(place, palette.wall if won else None, palette.light if won else theme.LINE)
            ink = theme.TEXT if won else theme.FAINT
            canvas.text(
                level.name, place.center, 13, ink, "center", bold=won, width=place.width - 2
            )

    if beaten >= len(sectors):
        return Record(
            "Raid",
            figures,
            draw_sectors,
            1,
            "Fly today's daily run",
            partial(fly, kind=RunKind.DAILY),
        )
    suggestion = f"Beat the boss of {sectors[beaten].name}"
    return Record("Raid", figures, draw_sectors, beaten / len(sectors), suggestion, fly)


def _missions() -> Record:
    earned: list[tuple[Level, Medal | None]] = [
        (level, RaidScores.current().medal(level)) for level in library.maps(".")
    ]
    figures = {
        grade.name.title(): str(sum(medal is grade for _, medal in earned))
        for grade in reversed(Medal)
    }

    def draw_medals(canvas: Canvas, rect: Rect) -> None:
        places = cut_grid(rect.copy(), len(earned), 5, rect.height // 2, 0)
        for (_, medal), place in zip(earned, places, strict=True):
            medals.draw_medal(canvas, place.center, medal, 26)

    level, medal = min(earned, key=lambda one: one[1] or 0)
    share = sum(medal or 0 for _, medal in earned) / (len(Medal) * len(earned))
    suggestion = f"Win {'a better' if medal else 'a'} medal in {level.name}"
    go = partial(fly, kind=RunKind.MISSION, level=level)
    return Record("Wall levels", figures, draw_medals, share, suggestion, go)

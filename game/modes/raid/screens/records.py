"""Raid's part of the page of records."""

from functools import partial

from pygame import Rect

from game.formats.level import Level
from game.modes.raid import flights
from game.modes.raid.career import CareerFile
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import RunKind
from game.modes.raid.scores import Medal, RaidScores
from game.modes.raid.screens.flight import fly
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
    rows, career = RaidScores.current().rows, CareerFile.current().career
    figures = {}
    for kind in (RunKind.RUN, RunKind.DAILY, RunKind.ENDLESS):
        best = max((row.points for row in rows if row.kind == kind), default=0)
        figures[f"Best {kind}"] = f"{best:,}"
    beaten, bosses = {goal for run in career.runs for goal in run.goals}, flights.bosses()

    def draw_bosses(canvas: Canvas, rect: Rect) -> None:
        places = columns(centred(rect, rect.width, 40), len(bosses), 4)
        for (goal, level), place in zip(bosses.items(), places, strict=True):
            palette, won = colours.PALETTES[script_of(level).palette], goal in beaten
            canvas.box(place, palette.wall if won else None, palette.light if won else theme.LINE)
            ink, width = theme.TEXT if won else theme.FAINT, place.width - 2
            canvas.text(goal.title(), place.center, 13, ink, "center", bold=won, width=width)

    if feat := career.nearest:
        return Record("Raid", figures, draw_bosses, career.share, feat.words, fly)
    daily = partial(fly, kind=RunKind.DAILY)
    return Record("Raid", figures, draw_bosses, career.share, "Fly today's daily run", daily)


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

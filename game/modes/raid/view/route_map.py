"""The map of an act, and the strip that shows a whole run's route."""

from collections.abc import Sequence

import pygame
from pygame import Rect

from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.rule_set import Reward
from game.modes.raid.rules.stage import Stage
from game.screens.flight import colours
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred, columns, cut_grid
from game.view.look import mix

Place = tuple[int, int]
"""A stop's number and its lane."""


def colour_of(reward: Reward) -> theme.Colour:
    if reward.elite or reward.changes_rule:
        return colours.FLAME if reward.elite else colours.PALETTES["storm"].light
    return theme.GOOD if reward.lives else colours.ICE if reward.seeds > 1 else theme.TEXT


def draw_act(canvas: Canvas, rect: Rect, raid: Raid, lane: int) -> None:
    """The act of the next stop. What can be reached by way of that lane is lit."""
    stops = _places(rect, raid)
    taken, lit = {*enumerate(raid.lanes)}, _reachable(raid, lane)
    for (number, at), (stage, box) in stops.items():
        for end in ((number + 1, way) for way in stage.exits if (number + 1, way) in stops):
            used = (number, at) in taken and (end in taken or end == (raid.wave + 1, lane))
            colour = colours.GOLD if used else theme.DIM if (number, at) in lit else theme.LINE
            ends = canvas.pixels(box).midright, canvas.pixels(stops[end][1]).midleft
            pygame.draw.line(canvas.surface, colour, *ends, max(1, canvas.px(2)))
    for place, (stage, box) in stops.items():
        chosen, open_ = place in taken or place == (raid.wave + 1, lane), place in lit
        line = colours.GOLD if chosen else colours.RED if stage.goal.boss else theme.LINE
        canvas.box(box, theme.RAISED if open_ else theme.WELL, line, thickness=1 + chosen)
        ink, width = theme.TEXT if open_ else theme.FAINT, box.width - 6
        canvas.text(stage.goal.id.title(), box.move(0, -8).center, 15, ink, "center", width=width)
        ink = colour_of(stage.reward) if open_ else theme.FAINT
        canvas.text(stage.reward.name, box.move(0, 11).center, 12, ink, "center", width=width)


def draw_strip(canvas: Canvas, rect: Rect, raid: Raid) -> None:
    """A row for each act, with the stops that were flown."""
    flown, count = raid.route, len(raid.settings.columns)
    acts = raid.settings.columns[-1][0].sector + 1
    places = cut_grid(rect.copy(), count, -(-count // acts), (rect.height + 4) // acts - 4, 4)
    for number, box in enumerate(places):
        canvas.box(box, theme.WELL, radius=5)
        if number < len(flown):
            stage, fatal = flown[number], number == raid.wave and not raid.won
            light = colours.PALETTES[stage.script.palette].light
            canvas.box(box, mix(theme.WELL, light, 0.25), colours.RED if fatal else None, 5)
            name, bold = stage.goal.id.title(), stage.goal.boss
            canvas.text(name, box.center, 13, theme.TEXT, "center", bold=bold, width=box.width - 4)


def _places(rect: Rect, raid: Raid) -> dict[Place, tuple[Stage, Rect]]:
    every: Sequence[Sequence[Stage]] = raid.settings.columns
    act = [n for n, column in enumerate(every) if column[0].sector == raid.ways[0].sector]
    places = {}
    for number, strip in zip(act, columns(rect, len(act), 30), strict=True):
        for lane, stage in enumerate(every[number]):
            box = centred(strip, strip.width, 44)
            box.centery += round((lane - (len(every[number]) - 1) / 2) * rect.height / 3)
            places[number, lane] = stage, box
    return places


def _reachable(raid: Raid, lane: int) -> set[Place]:
    places, lanes = set[Place](), {lane}
    for number, column in [*enumerate(raid.settings.columns)][raid.wave + 1 :]:
        places |= {(number, one) for one in lanes}
        lanes = {way for one in lanes for way in column[one].exits}
    return places

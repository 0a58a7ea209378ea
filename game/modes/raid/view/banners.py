"""The large words across the field: a wave's start and end, a boss's entrance, the last word."""

from typing import NamedTuple

from game.engine import Colour
from game.modes.raid import wording
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.script import Goal
from game.modes.raid.rules.state import EventType, Phase
from game.modes.raid.view import colours
from game.modes.raid.view.effects import write
from game.modes.raid.view.sheet import Sheet
from game.ui import theme
from game.view.look import mix

SECONDS = 2.8


class Banner(NamedTuple):
    over: str
    title: str
    under: str
    colour: Colour
    striped: bool = False

    @staticmethod
    def of(raid: Raid) -> "Banner | None":
        """If this tick calls for one."""
        stage, events = raid.stage, {event.what: event for event in raid.events}
        name, goal = wording.wave_name(raid), wording.goal(stage.wave)
        if raid.over:
            colour = colours.GOLD if raid.won else colours.RED
            return Banner("", wording.verdict(raid), "", colour, striped=True)
        if boss := events.get(EventType.BOSS):
            over = "Warning" if boss.amount == 1 else f"Phase {boss.amount} of {stage.wave.phases}"
            return Banner(over, name, goal if boss.amount == 1 else "", colours.RED, striped=True)
        if won := events.get(EventType.WAVE_WON):
            title = f"{name} is yours" if stage.wave.goal is Goal.BOSS else "Wave clear"
            return Banner("", title, f"Bonus {won.amount:,}", colours.ICE)
        if EventType.WAVE_BEGUN not in events or raid.progress.phase is not Phase.BRIEFING:
            return None
        light = colours.PALETTE[stage.script.palette].light
        if stage.number or raid.settings.field_name:
            return Banner(f"Wave {raid.wave + 1}", name, goal, light)
        about = goal if stage.wave.gentle else stage.level.about
        return Banner(f"Sector {stage.sector + 1}", stage.level.name, about, light)

    def draw(self, sheet: Sheet, age: float, *, calm: bool) -> None:
        width, height = (length / sheet.side for length in sheet.rect.size)
        opacity, middle = min(age * 6, (SECONDS - age) * 2.5), complex(width / 2, height / 4)
        slide = 0 if calm else 14 * max(0, 1 - age * 4) ** 2
        if self.striped and opacity > 0.2:
            colour = mix(theme.PAGE, self.colour, 0.55 * min(1, opacity))
            for y, way in ((-6.5, 1), (6.5, -1)):
                start = complex((0 if calm else way * age * 8 % 4) - 4, middle.imag + y)
                for x in range(0, int(width) + 8, 4):
                    sheet.polygon(
                        colour, (start + x + c for c in (-0.5j, 2 - 0.5j, 1 + 0.5j, -1 + 0.5j))
                    )
        write(sheet, middle - 4j + slide, self.over.upper(), theme.TEXT, 1.6, opacity)
        write(sheet, middle - slide, self.title.upper(), self.colour, min(5, width / 18), opacity)
        write(sheet, middle + 4.2j + slide, self.under, theme.TEXT, min(1.6, width / 56), opacity)

"""The strip above the field: the score, the wave and the ships."""

from pygame import Rect

from game.modes.raid import wording
from game.modes.raid.rules.raid import Raid
from game.modes.raid.rules.state import DONE
from game.screens.flight import colours, loadout
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred, cut_right
from game.view import hulls
from game.view.look import mix


class Dashboard:
    """The score and the wave's bar glide towards their true values."""

    def __init__(self, raid: Raid, best: int, hull: str) -> None:
        self._best, self._hull = best, hull
        self._points, self._share = float(raid.score.points), raid.progress.share / DONE

    def follow(self, raid: Raid, elapsed: float) -> None:
        step = 1 if raid.over else min(1, 12 * elapsed)
        self._points += (raid.score.points - self._points) * step
        self._share += (raid.progress.share / DONE - self._share) * step

    def draw(self, raid: Raid, canvas: Canvas, rect: Rect) -> None:
        rect = rect.move(0, -4)
        self._draw_score(raid, canvas, rect)
        self._draw_wave(raid, canvas, centred(rect, min(380, rect.width // 3), rect.height))
        _draw_stock(raid, self._hull, canvas, rect)

    def _draw_score(self, raid: Raid, canvas: Canvas, rect: Rect) -> None:
        points = round(self._points / 10) * 10
        colour = colours.GOLD if raid.multiplier > 1 else theme.FAINT
        canvas.text(
            f"x{raid.multiplier}", (rect.left + 26, rect.top + 26), 34, colour, "center", bold=True
        )
        charge = raid.score.charge / raid.rules.scoring.multiplier_step % 1
        _draw_bar(canvas, Rect(rect.left, rect.top + 47, 52, 6), charge, colours.GOLD)
        canvas.text(f"{points:,}", (rect.left + 68, rect.top + 24), 40, colours.WHITE, bold=True)
        if self._best:
            beaten = points > self._best
            text, colour = (
                ("NEW BEST", colours.GOLD) if beaten else (f"BEST {self._best:,}", theme.DIM)
            )
            canvas.text(text, (rect.left + 70, rect.top + 51), 13, colour, bold=True)

    def _draw_wave(self, raid: Raid, canvas: Canvas, rect: Rect) -> None:
        goal, title = raid.stage.goal, wording.wave_title(raid).upper()
        canvas.text(
            title, (rect.centerx, rect.top + 17), 18, anchor="center", bold=True, width=rect.width
        )
        bar = Rect(rect.left, rect.top + 31, rect.width, 10)
        _draw_bar(canvas, bar, self._share, colours.BLUE, colours.RED if goal.boss else None)
        line = Rect(rect.left, rect.top + 47, rect.width, 6)
        if goal.zone_strength and goal.zone(raid):
            left = 1 - raid.progress.zone_damage / goal.zone_strength
            _draw_bar(canvas, cut_right(line, rect.width // 4, 6), left, theme.GOOD)
            canvas.text("ZONE", cut_right(line, 36).midright, 12, theme.GOOD, "midright", bold=True)
        canvas.text(wording.status(raid), line.center, 13, theme.TEXT, "center", width=line.width)


def _draw_stock(raid: Raid, hull: str, canvas: Canvas, rect: Rect) -> None:
    """From the right: each player's patterns, and then the ships and shields in two rows."""
    room = Rect(rect.right - rect.width // 3 + 16, rect.top + 8, rect.width // 3 - 16, 46)
    icons = [None] * raid.lives + [theme.GOOD] * raid.spare_hits
    across = (len(icons) + 1) // 2
    slots = sum(len(ship.seeds) for ship in raid.ships)
    width = min(44, (room.width - 20 * across - 12 * len(raid.ships)) // slots)
    for ship in reversed(raid.ships):
        place = cut_right(room, width * len(ship.seeds), 12)
        if len(raid.ships) > 1:
            at, ink = place.move(-5, -4).midleft, colours.SHIPS[ship.seat]
            canvas.text(str(ship.seat + 1), at, 13, ink, "center", bold=True)
        loadout.draw(canvas, place, ship, raid.board.rule)
    for n, colour in enumerate(icons):
        at = room.right - 8 - 20 * (n // 2), room.top + 12 + 23 * (n % 2)
        canvas.image(hulls.ship(canvas.px(7), hull, hulls.UP, colour), at)


def _draw_bar(
    canvas: Canvas, rect: Rect, share: float, colour: theme.Colour, rest: theme.Colour | None = None
) -> None:
    canvas.box(rect, rest or mix(theme.PAGE, colour, 0.22), radius=rect.height)
    if (width := round(rect.width * share)) > 1:
        canvas.box(Rect(rect.topleft, (width, rect.height)), colour, radius=rect.height)

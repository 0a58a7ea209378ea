"""What Raid adds to the editor: a tab for the waves, and a test of which nothing is kept."""

from collections.abc import Sequence

import pygame

from game.engine import Box
from game.formats.level import Level
from game.modes.raid import flights, levels
from game.modes.raid.contract import GAME
from game.modes.raid.editor_tab import RaidTab
from game.modes.raid.flight_screen import FlightScreen, new_plan
from game.modes.raid.rules import parts
from game.modes.raid.rules.script import KEY, script_of
from game.modes.raid.view import colours
from game.parts.bench.editing import Editing
from game.parts.bench.panel import Tab
from game.parts.board.view import BoardView
from game.parts.dialogs import Choices
from game.parts.screen import Host, Screen
from game.play.sandbox import Sandbox
from game.session.replay import new_session
from game.session.session import Session
from game.ui import theme
from game.ui.canvas import Canvas
from game.view import hulls, overlays


class RaidEditing(Editing):
    def tabs(self, session: Session[Sandbox]) -> Sequence[Tab]:
        return [Tab(KEY, "Raid", RaidTab(session).build)]

    def layout(self, level: Level) -> object:
        return [(wave.goal, len(wave.enemies), len(wave.parts)) for wave in script_of(level).waves]

    def annotate(self, canvas: Canvas, view: BoardView, level: Level) -> None:
        """Where the ship starts, and every wave's parts and zone."""
        x, y = script_of(level).start or (side // 2 for side in level.box.size)
        ship = hulls.ship(max(4, view.camera.zoom), view.look().hull, hulls.UP)
        canvas.surface.blit(ship, ship.get_rect(center=view.camera.rect(Box(x, y, 1, 1)).center))
        for wave in script_of(level).waves:
            for part in wave.parts:
                squares, colour = (
                    parts.squares_of(part, level.rule),
                    theme.DIM if parts.terrain_of(part) else colours.RED,
                )
                if part.put != "floor":
                    overlays.draw_outlines(canvas.surface, view.camera, squares, colour)
            if wave.zone:
                pygame.draw.rect(canvas.surface, theme.GOOD, view.camera.rect(Box(*wave.zone)), 1)

    def advice(self, level: Level, draft: Sandbox) -> str:
        if not script_of(level).waves:
            return "A field for endless Raid. Test it, or add waves on the Raid tab."
        return "Draw walls for cover, set the waves on the Raid tab, then Test it."

    def caution(self, level: Level) -> str:
        flaw = levels.level_error(level) or levels.level_warning(level)
        return flaw and f"Saved, but {flaw}."

    def test_screen(
        self, host: Host, level: Level, session: Session[Sandbox], exits: Choices
    ) -> Screen:
        plan = new_plan(host, flights.kind_of(level), level)
        return FlightScreen(host, new_session(GAME, plan), None)

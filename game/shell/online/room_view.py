"""What a room looks like: its invitation, its two seats and its map."""

from collections import deque
from collections.abc import Sequence

from pygame import Rect

from game.net.client import Client
from game.net.hosting import LOOPBACK
from game.parts.levels.gallery import Thumbnail
from game.parts.match.faces import Mood, draw_face
from game.parts.match.style import style_of
from game.play.match import AnyMatch, Side
from game.shell.online.maps import title_of
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred, cut_bottom, cut_right, cut_top


class RoomView:
    def __init__(self, client: Client, servers: Sequence[str]) -> None:
        self._client, self.servers = client, deque(servers)
        self._picture: tuple[AnyMatch, Thumbnail] | None = None

    @property
    def invitation(self) -> str:
        return str(self._client.invitation._replace(server=self.servers[0]))

    @property
    def owned(self) -> bool:
        """By this player."""
        return self._client.inside and self._client.people[0] is self._client.own

    def next_address(self) -> None:
        self.servers.rotate(-1)

    def draw_invitation(self, canvas: Canvas, rect: Rect) -> None:
        room = rect.inflate(-48, -20)
        cut_right(room, 150)
        advice = "INVITATION. A friend chooses Join, and types this."
        if self.servers[0].startswith(LOOPBACK):
            advice = "INVITATION. It works only on this machine."
        canvas.text(advice, cut_top(room, 24).midleft, 14, theme.DIM)
        text = self.invitation if self._client.inside else "…"
        fitting = (n for n in (44, 34, 26) if canvas.measure(text, n, bold=True) <= room.width)
        canvas.text(text, room.midleft, next(fitting, 18), theme.FOCUS, bold=True, width=room.width)

    def draw_seat(self, side: Side, canvas: Canvas, rect: Rect) -> None:
        client, room, colour = self._client, rect.inflate(-24, -24), side.team.colour
        line, person = cut_top(room, 24), client.seated(side)
        yours = ": YOU" if person and person is client.own else ""
        canvas.text(str(side).upper() + yours, line.midleft, 17, colour, bold=True)
        if client.roster and any(wins := client.roster.wins):
            canvas.text(f"Wins: {wins[side]}", line.midright, 17, anchor="midright", bold=True)
        state, name = cut_bottom(room, 28, 0), cut_bottom(room, 40, 0)
        face = centred(room, *[min(156, room.height - 12)] * 2)
        if not person:
            draw_face(canvas, face, "", theme.FAINT)
            canvas.text("Free seat", name.center, 26, theme.DIM, "center", bold=True)
            return
        draw_face(canvas, face, person.name, colour, Mood(person.ready - person.away))
        canvas.text(person.name, name.center, 26, anchor="center", bold=True, width=name.width)
        if person.ready:
            canvas.box(rect, line=theme.GOOD, thickness=3)
            canvas.text("READY", state.center, 20, theme.GOOD, "center", bold=True)
        else:
            text, ink = ("Connection lost", theme.BAD) if person.away else ("Not ready", theme.DIM)
            canvas.text(text, state.center, 16, ink, "center")

    def draw_map(self, canvas: Canvas, rect: Rect) -> None:
        if not (opening := self._client.opening):
            return
        if not self._picture or self._picture[0] is not opening:
            self._picture = opening, Thumbnail(lambda: style_of(opening.mode).picture(opening))
        room = rect.inflate(-24, -24)
        line = cut_bottom(room, 30)
        if self.owned:
            canvas.text("Change", cut_right(line, 64).midright, 15, theme.FOCUS, "midright")
        text = f"{title_of((opening.mode, opening.scoring))}: {opening.level.name or 'a map'}"
        canvas.text(text, line.midleft, 20, bold=True, width=line.width)
        self._picture[1].draw(canvas, room)

    def draw_status(self, canvas: Canvas, rect: Rect) -> None:
        client = self._client
        watchers = ", ".join(
            "you" if one is client.own else one.name for one in client.people if one.side is None
        )
        text = client.notice or self._awaited() + (watchers and f"  Watching: {watchers}.")
        ink = theme.BAD if client.notice else theme.TEXT
        canvas.text(text, rect.center, 17, ink, "center", width=rect.width)

    def _awaited(self) -> str:
        own, players = self._client.own, [self._client.seated(side) for side in Side]
        if not all(players):
            watching = own and own.side is None
            return "Choose the free seat to play." if watching else "Waiting for a friend to join."
        late = [one for one in players if one and not one.ready]
        if own in late:
            return "Ready when you are." if len(late) > 1 else "Your rival is ready."
        return f"Waiting for {' and '.join(one.name for one in late)}." if late else ""

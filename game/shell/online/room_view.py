"""What a room looks like: its invitation, its seats and its map."""

from collections import deque
from collections.abc import Sequence

from pygame import Rect

from game import mode_registry
from game.net.client import Client
from game.net.invitation import Invitation
from game.rules.match import Side
from game.screens.gallery import Thumbnail
from game.screens.match.faces import Mood, draw_face
from game.shell.modes import style_of
from game.shell.online.maps import title_of
from game.ui import theme
from game.ui.canvas import Canvas
from game.ui.layout import centred, cut_bottom, cut_right, cut_top


class RoomView:
    def __init__(self, client: Client, addresses: Sequence[str]) -> None:
        self._client, self.addresses = client, deque(addresses)
        self._picture: tuple[object, Thumbnail] | None = None

    @property
    def invitation(self) -> str:
        return str(self._client.invitation._replace(server=self.addresses[0]))

    @property
    def is_owner(self) -> bool:
        return self._client.in_room and self._client.members[0] is self._client.me

    @property
    def seats(self) -> int:
        client = self._client
        if not client.settings:
            return len(Side)
        return mode_registry.online_games()[client.settings.mode].game.seats(client.preview)

    @property
    def is_shared(self) -> bool:
        """Whether the players are on one side."""
        settings = self._client.settings
        return bool(settings and not mode_registry.mode(settings.mode).versus)

    def next_address(self) -> None:
        self.addresses.rotate(-1)

    def draw_invitation(self, canvas: Canvas, rect: Rect) -> None:
        room = rect.inflate(-48, -20)
        cut_right(room, 150)
        advice = "INVITATION. A friend chooses Join, and types this."
        if Invitation(self.addresses[0]).is_local:
            advice = "INVITATION. It works only on this machine."
        canvas.text(advice, cut_top(room, 24).midleft, 14, theme.DIM)
        text = self.invitation if self._client.in_room else "…"
        fitting = (n for n in (44, 34, 26) if canvas.measure(text, n, bold=True) <= room.width)
        canvas.text(text, room.midleft, next(fitting, 18), theme.FOCUS, bold=True, width=room.width)

    def draw_seat(self, seat: int, canvas: Canvas, rect: Rect) -> None:
        client, room, side = self._client, rect.inflate(-24, -24), Side(seat % len(Side))
        line, member = cut_top(room, 24), client.seated(seat)
        title = f"PLAYER {seat + 1}" if self.is_shared else str(side).upper()
        colour = (Side.BLUE if self.is_shared else side).team.colour
        yours = ": YOU" if member and member is client.me else ""
        canvas.text(title + yours, line.midleft, 17, colour, bold=True)
        if client.roster and any(wins := client.roster.wins) and not self.is_shared:
            canvas.text(f"Wins: {wins[side]}", line.midright, 17, anchor="midright", bold=True)
        state, name = cut_bottom(room, 28, 0), cut_bottom(room, 40, 0)
        face = centred(room, *[min(156, room.height - 12)] * 2)
        if not member:
            draw_face(canvas, face, "", theme.FAINT)
            canvas.text("Free seat", name.center, 26, theme.DIM, "center", bold=True)
            if self.seats > len(Side):
                canvas.text("A bot flies if nobody sits.", state.center, 14, theme.DIM, "center")
            return
        draw_face(canvas, face, member.name, colour, Mood(member.ready - member.away))
        canvas.text(member.name, name.center, 26, anchor="center", bold=True, width=name.width)
        if member.ready:
            canvas.box(rect, line=theme.GOOD, thickness=3)
            canvas.text("READY", state.center, 20, theme.GOOD, "center", bold=True)
        else:
            text, ink = ("Connection lost", theme.BAD) if member.away else ("Not ready", theme.DIM)
            canvas.text(text, state.center, 16, ink, "center")

    def draw_map(self, canvas: Canvas, rect: Rect) -> None:
        if not (settings := self._client.settings):
            return
        preview, style = self._client.preview, style_of(settings.mode)
        if not self._picture or self._picture[0] is not preview:
            self._picture = preview, Thumbnail(lambda: style.picture(preview))
        room = rect.inflate(-24, -24)
        line = cut_bottom(room, 30)
        if self.is_owner:
            canvas.text("Change", cut_right(line, 64).midright, 15, theme.FOCUS, "midright")
        text = f"{title_of((settings.mode, settings.variant))}: {style.about(preview)}"
        canvas.text(text, line.midleft, 20, bold=True, width=line.width)
        self._picture[1].draw(canvas, room)

    def draw_status(self, canvas: Canvas, rect: Rect) -> None:
        client = self._client
        watchers = ", ".join(
            "you" if one is client.me else one.name for one in client.members if one.seat is None
        )
        text = client.notice or self._waiting_text() + (watchers and f"  Watching: {watchers}.")
        ink = theme.BAD if client.notice else theme.TEXT
        canvas.text(text, rect.center, 17, ink, "center", width=rect.width)

    def _waiting_text(self) -> str:
        me, players = self._client.me, [one for one in self._client.members if one.seat is not None]
        if len(players) < len(Side):
            watching = me and me.seat is None
            return "Choose a free seat to play." if watching else "Waiting for a friend to join."
        late = [one for one in players if not one.ready]
        if me in late:
            return "Ready when you are." if len(late) > 1 else "Only you are not ready yet."
        return f"Waiting for {' and '.join(one.name for one in late)}." if late else ""

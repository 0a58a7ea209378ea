"""A room, between its matches. It lies under them, and keeps the connection going."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game.net import limits
from game.net import messages as m
from game.net.client import Client
from game.net.follower import Follower
from game.net.hosting import Hosting
from game.net.invitation import Invitation
from game.parts import controls
from game.parts.dialogs import MenuScreen
from game.parts.match.style import style_of
from game.parts.page import page_header
from game.parts.screen import Host, Screen
from game.play.match import Side
from game.shell.online import match
from game.shell.online.fields import name_entry
from game.shell.online.maps import MapsScreen
from game.shell.online.room_view import RoomView
from game.ui import clipboard
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.intents import Bindings
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, plate
from game.view.synth import Cue
from game.work import Urgency


def host_a_room(host: Host) -> None:
    hosting = Hosting(host.settings.host_address)
    client = Client(Invitation(hosting.own), host.settings.name)
    host.show(RoomScreen(host, client, hosting))


class RoomScreen(Screen):
    help_page = "network"

    def __init__(self, host: Host, client: Client, hosting: Hosting | None = None) -> None:
        super().__init__(host)
        self.client, self.hosting, self._send = client, hosting, client.link.send
        self._view = RoomView(client, hosting.servers if hosting else [client.invitation.server])
        self._shown: Follower | None = None
        self._live = False
        """Whether the match that was shown has yet to end."""
        self._notice, self._company = "", len(client.people) or 1
        client.on_refusal.append(partial(host.say, bad=True))

    @property
    def stake(self) -> tuple[str, str] | None:
        client = self.client
        if client.closed:
            return None
        if self.hosting and len(client.people) > 1:
            return "Close the room?", "You are the host, so it ends for everyone."
        if client.playing and client.playing.side is not None:
            return "Leave the room?", "You would forfeit the match."
        return None

    def build(self, area: Rect) -> Sequence[Widget]:
        view, goal = self._view, "The match starts when both players are ready."
        header = page_header(area, "Your room" if self.hosting else "The room", goal, self.back)
        area = centred(area, min(area.width, 1100), min(area.height - 16, 640))
        top, row = cut_top(area, 108, 14), cut_bottom(area, 44, 12)
        place = centred(cut_bottom(area, 52, 10), 340, 52)
        self._ready = Button(place, "ready", "Ready", self._toggle_ready, enabled=self._seated)
        status = Drawing(cut_bottom(area, 26, 10), view.draw_status)
        width = area.width * 28 // 100
        ends = cut_left(area, width, 14), cut_right(area, width, 14)
        seats = [
            Card(rect, f"{side} seat", self._asking(m.Sit(side)), partial(view.draw_seat, side))
            for side, rect in zip(Side, ends, strict=True)
        ]
        name, stamps, swap, watch = columns(row, 4, 14)
        return [
            self._ready,
            *seats,
            Card(area, "map", self._choose_map, view.draw_map),
            name_entry(self.host, name, self._rename),
            Button(stamps, "stamps", "Your stamps", self._choose_stamps, enabled=self._rack),
            Button(swap, "swap", "Swap sides", self._asking(m.Swap()), enabled=lambda: view.owned),
            Button(watch, "watch", "Only watch", self._asking(m.Sit(None)), enabled=self._seated),
            plate(top),
            Drawing(top, view.draw_invitation),
            *self._invitation_buttons(top.inflate(-32, -24)),
            status,
            *header,
        ]

    def bindings(self) -> Bindings:
        return {**super().bindings(), controls.COPY: self._copy}

    def back(self) -> None:
        self.host.bindings()[controls.TITLE]()

    def close(self) -> None:
        self.client.close()
        if self.hosting:
            self.hosting.close()

    def tend(self, elapsed: float) -> bool:
        client, host = self.client, self.host
        news = client.update(elapsed, host.budget.seconds(Urgency.SOON))
        follower = client.follower
        if follower and follower is not self._shown and follower.caught_up:
            self._shown, self._live = follower, True
            host.show(self, match.match_screen(host, client, follower))
        if self._live and follower and follower.finished:
            self._live = False
            if not follower.match.over:
                host.show(self, match.forfeit_screen(host, follower))
        elif self._live and client.closed and not (follower and follower.end):
            self._live = False
            host.show(self)
        before, self._notice = self._notice, client.notice
        return news or before != self._notice

    def update(self, elapsed: float) -> bool:
        """Only now is a closed room left, so that a result can be read and its replay saved."""
        if reason := self.client.closed:
            self.back()
            self.host.push(MenuScreen(self.host, "Disconnected", reason, {"OK": lambda: None}))
        before, self._company = self._company, len(self.client.people) or 1
        if self._company > before:
            self.host.sound(Cue.GO)
        return False

    def draw(self, canvas: Canvas) -> None:
        ready = bool(self.client.own and self.client.own.ready)
        self._ready.label, self._ready.primary = "Wait, not yet" if ready else "Ready", not ready
        super().draw(canvas)

    def _invitation_buttons(self, room: Rect) -> list[Widget]:
        column = cut_right(room, 150)
        if len(self._view.servers) == 1:
            return [Button(centred(column, 150, 44), "copy", "Copy", self._copy)]
        other = Button(cut_bottom(column, 36), "address", "Other address", self._view.next_address)
        other.hint = "This machine has several. Try another if your friend gets no answer."
        return [Button(column, "copy", "Copy", self._copy), other]

    def _asking(self, request: m.Request) -> partial[None]:
        return partial(self._send, request)

    def _seated(self) -> bool:
        return bool(self.client.own and self.client.own.side is not None)

    def _toggle_ready(self) -> None:
        if own := self.client.own:
            self._send(m.Ready(not own.ready))

    def _rename(self) -> None:
        self._send(m.Rename(m.plain(self.host.settings.name, limits.LONGEST_NAME)))

    def _copy(self) -> None:
        if clipboard.put(self._view.invitation):
            self.host.say("Copied. Send it to your friend.")
        else:
            self.host.say("There is no clipboard here. Read it out instead.", bad=True)

    def _rack(self) -> Callable[[Host], Screen] | None:
        return style_of(self.client.opening.mode).stamps if self.client.opening else None

    def _choose_stamps(self) -> None:
        if rack := self._rack():
            self._send(m.Ready(False))
            self.host.push(rack(self.host))

    def _choose_map(self) -> None:
        if not (opening := self.client.opening):
            return
        if self._view.owned:
            self.host.push(MapsScreen(self.host, (opening.mode, opening.scoring), self._send))
        else:
            self.host.say(f"{self.client.people[0].name} chooses the game and the map.")

"""The room's screen. It stays under each match's screen, and keeps the client up to date."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from pygame import Rect

from game import mode_registry
from game.net import limits
from game.net import messages as m
from game.net.client import Client
from game.net.client_match import ClientMatch
from game.net.invitation import Invitation
from game.net.server import HostedServer
from game.screens import controls
from game.screens.dialogs import Choices, MenuScreen
from game.screens.match.labels import MatchLabels
from game.screens.screen import Host, Screen, page_header
from game.session.session import Session
from game.shell.modes import style_of
from game.shell.online.maps import MapsScreen
from game.shell.online.room_view import RoomView
from game.shell.online.text_entry import name_field
from game.ui import clipboard
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.intents import Bindings
from game.ui.layout import centred, columns, cut_bottom, cut_grid, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, plate
from game.view.synth import Cue
from game.work import Urgency

_SEATS = "red seat", "blue seat", "second red seat", "second blue seat"
_BACK: Choices = {"Back to the room": lambda: None}


def host_a_room(host: Host, mode: str) -> None:
    server = HostedServer(mode_registry.online_games(), host.settings.host_address)
    client = Client(
        mode_registry.online_games(), Invitation(server.local_address), host.settings.name, mode
    )
    host.show(RoomScreen(host, client, server))


class RoomScreen(Screen):
    help_page = "network"

    def __init__(self, host: Host, client: Client, server: HostedServer | None = None) -> None:
        super().__init__(host)
        self.client, self.server, self._send = client, server, client.connection.send
        self._view = RoomView(client, server.addresses if server else [client.invitation.server])
        self._shown: ClientMatch | None = None
        self._watching_for_end = False
        self._seats = self._view.seats
        self._notice, self._member_count = "", len(client.members) or 1
        client.on_refusal.append(partial(host.say, bad=True))

    @property
    def leave_prompt(self) -> tuple[str, str] | None:
        client = self.client
        if client.close_reason:
            return None
        if self.server and len(client.members) > 1:
            return "Close the room?", "You are the host, so it ends for everyone."
        if client.active_match and client.active_match.seat is not None:
            lost = (
                "Your partner would fly on alone." if self._view.is_shared else "You would forfeit."
            )
            return "Leave the match?", f"{lost} If you quit, your seat waits for half a minute."
        return None

    def build(self, area: Rect) -> Sequence[Widget]:
        view, goal = self._view, "The match starts when all the players are ready."
        header = page_header(area, "Your room" if self.server else "The room", goal, self.back)
        area = centred(area, min(area.width, 1100), min(area.height - 16, 640))
        top, row = cut_top(area, 108, 14), cut_bottom(area, 44, 12)
        place = centred(cut_bottom(area, 52, 10), 340, 52)
        self._ready = Button(place, "ready", "Ready", self._toggle_ready, enabled=self._seated)
        status = Drawing(cut_bottom(area, 26, 10), view.draw_status)
        width = area.width * 28 // 100
        ends = cut_left(area, width, 14), cut_right(area, width, 14)
        rows = view.seats // len(ends)
        seats = [
            Card(rect, _SEATS[seat], partial(self._sit, seat), partial(view.draw_seat, seat))
            for side, end in enumerate(ends)
            for row, rect in enumerate(cut_grid(end, rows, 1, (end.height + 14) // rows - 14, 14))
            for seat in [side + row * len(ends)]
        ]
        name, stamps, swap, watch = columns(row, 4, 14)
        return [
            self._ready,
            *seats,
            Card(area, "map", self._choose_map, view.draw_map),
            name_field(self.host, name, self._rename),
            Button(
                stamps, "stamps", "Your stamps", self._choose_stamps, enabled=self._stamp_screen
            ),
            Button(swap, "swap", "Swap sides", self._swap_sides, enabled=lambda: view.is_owner),
            Button(watch, "watch", "Only watch", partial(self._sit, None), enabled=self._seated),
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
        """A player who has closed the game may start it again, and come back."""
        self.client.close(keep_seat=self.host.finished and not self.server)
        if self.server:
            self.server.close()

    def background_update(self, elapsed: float) -> bool:
        client, host = self.client, self.host
        changed = client.update(elapsed, host.budget.seconds(Urgency.SOON))
        match = client.match
        if self._seats != self._view.seats:
            self._seats = self._view.seats
            self.rebuild()
        if match and match is not self._shown and match.caught_up:
            self._shown, self._watching_for_end = match, True
            host.show(self, _match_screen(self, match))
        if self._watching_for_end and (shown := self._shown):
            gone = client.close_reason and not (match and match.end)
            self._watching_for_end = not (gone or shown.finished)
            if not (self._watching_for_end or shown.state.over):
                shown.on_broken_off(shown.end.reason if shown.end else client.close_reason)
        before, self._notice = self._notice, client.notice
        return changed or before != self._notice

    def update(self, elapsed: float) -> bool:
        """A closed room is left only once it is on top, so a result can be read and saved first."""
        if reason := self.client.close_reason:
            self.back()
            self.host.push(MenuScreen(self.host, "Disconnected", reason, {"OK": lambda: None}))
        before, self._member_count = self._member_count, len(self.client.members) or 1
        if self._member_count > before:
            self.host.sound(Cue.GO)
        return False

    def draw(self, canvas: Canvas) -> None:
        ready = bool(self.client.me and self.client.me.ready)
        self._ready.label, self._ready.primary = "Wait, not yet" if ready else "Ready", not ready
        super().draw(canvas)

    def _invitation_buttons(self, room: Rect) -> list[Widget]:
        column = cut_right(room, 150)
        if len(self._view.addresses) == 1:
            return [Button(centred(column, 150, 44), "copy", "Copy", self._copy)]
        other = Button(cut_bottom(column, 36), "address", "Other address", self._view.next_address)
        other.hint = "This machine has several. Try another if your friend gets no answer."
        return [Button(column, "copy", "Copy", self._copy), other]

    def _sit(self, seat: int | None) -> None:
        self._send(m.TakeSeat(seat))

    def _swap_sides(self) -> None:
        self._send(m.SwapSides())

    def _seated(self) -> bool:
        return bool(self.client.me and self.client.me.seat is not None)

    def _toggle_ready(self) -> None:
        if me := self.client.me:
            self._send(m.Ready(not me.ready))

    def _rename(self) -> None:
        self._send(m.Rename(m.one_line(self.host.settings.name, limits.MAX_NAME)))

    def _copy(self) -> None:
        if clipboard.put(self._view.invitation):
            self.host.say("Copied. Send it to your friend.")
        else:
            self.host.say("There is no clipboard here. Read it out instead.", bad=True)

    def _stamp_screen(self) -> Callable[[Host], Screen] | None:
        return style_of(self.client.settings.mode).stamps if self.client.settings else None

    def _choose_stamps(self) -> None:
        if screen := self._stamp_screen():
            self._send(m.Ready(False))
            self.host.push(screen(self.host))

    def _choose_map(self) -> None:
        if not (settings := self.client.settings):
            return
        if self._view.is_owner:
            self.host.push(MapsScreen(self.host, (settings.mode, settings.variant), self._send))
        else:
            self.host.say(f"{self.client.members[0].name} chooses the game and the map.")


def _match_screen(room: RoomScreen, match: ClientMatch) -> Screen:
    host, client, style = room.host, room.client, style_of(match.game.id)
    you, send = match.side, client.connection.send

    def rematch() -> None:
        host.show(room)
        if you is not None:
            send(m.Ready())

    def conclude(session: Session[Any], note: str = "") -> None:
        assert style.result
        choices = {**({} if you is None else {"Rematch": rematch}), **_BACK}
        host.push(style.result(host, session, labels, choices, note))

    def break_off(reason: str) -> None:
        host.show(room, *[screen] * bool(match.end))
        if match.end:
            conclude(match.session, reason)

    def ask_to_resign() -> None:
        choices: Choices = {"Play on": lambda: None, "Forfeit": partial(send, m.Resign())}
        text = "Your rival wins the match, unless you have a partner who plays on."
        host.push(MenuScreen(host, "Give up?", text, choices))

    wins = client.roster.wins if client.roster else (0, 0)
    tally = "Wins: {} to {}".format(*wins) if any(wins) else ""
    labels = MatchLabels(
        match.names,
        () if you is None else (you,),
        you,
        conclude,
        caption="Watching" if you is None else tally,
        menu={} if you is None else {"Give up": ask_to_resign},
        remote=match,
        rematch=rematch,
        notice=lambda: client.notice,
    )
    match.on_stand_in.append(lambda reason: host.say(f"{reason} A bot has taken over."))
    if style.result:
        match.on_broken_off.append(break_off)
    screen = style.screen(host, match.session, labels)
    return screen

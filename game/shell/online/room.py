"""The room's screen. It stays under each match's screen, and keeps the client up to date."""

from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from game import mode_registry
from game.net import limits
from game.net import messages as m
from game.net.client import Client
from game.net.client_match import ClientMatch
from game.net.invitation import Invitation
from game.net.server import HostedServer
from game.rules.match import AnyMatch, Side
from game.screens import controls
from game.screens.dialogs import Choices, MenuScreen
from game.screens.match.labels import MatchLabels
from game.screens.match.result import ResultScreen
from game.screens.screen import Host, Screen, page_header
from game.session.session import Session
from game.shell.modes import style_of
from game.shell.online.maps import MapsScreen
from game.shell.online.room_view import RoomView
from game.shell.online.text_entry import name_field
from game.ui import clipboard, theme
from game.ui.buttons import Button, Card
from game.ui.canvas import Canvas
from game.ui.intents import Bindings
from game.ui.layout import centred, columns, cut_bottom, cut_left, cut_right, cut_top
from game.ui.widget import Drawing, Widget, plate
from game.view.synth import Cue
from game.work import Urgency

_BACK: Choices = {"Back to the room": lambda: None}


def host_a_room(host: Host) -> None:
    server = HostedServer(mode_registry.matches(), host.settings.host_address)
    client = Client(mode_registry.matches(), Invitation(server.local_address), host.settings.name)
    host.show(RoomScreen(host, client, server))


class RoomScreen(Screen):
    help_page = "network"

    def __init__(self, host: Host, client: Client, server: HostedServer | None = None) -> None:
        super().__init__(host)
        self.client, self.server, self._send = client, server, client.connection.send
        self._view = RoomView(client, server.addresses if server else [client.invitation.server])
        self._shown: ClientMatch | None = None
        self._watching_for_end = False
        self._notice, self._member_count = "", len(client.members) or 1
        client.on_refusal.append(partial(host.say, bad=True))

    @property
    def leave_prompt(self) -> tuple[str, str] | None:
        client = self.client
        if client.close_reason:
            return None
        if self.server and len(client.members) > 1:
            return "Close the room?", "You are the host, so it ends for everyone."
        if client.active_match and client.active_match.side is not None:
            return "Leave the room?", "You would forfeit the match."
        return None

    def build(self, area: Rect) -> Sequence[Widget]:
        view, goal = self._view, "The match starts when both players are ready."
        header = page_header(area, "Your room" if self.server else "The room", goal, self.back)
        area = centred(area, min(area.width, 1100), min(area.height - 16, 640))
        top, row = cut_top(area, 108, 14), cut_bottom(area, 44, 12)
        place = centred(cut_bottom(area, 52, 10), 340, 52)
        self._ready = Button(place, "ready", "Ready", self._toggle_ready, enabled=self._seated)
        status = Drawing(cut_bottom(area, 26, 10), view.draw_status)
        width = area.width * 28 // 100
        ends = cut_left(area, width, 14), cut_right(area, width, 14)
        seats = [
            Card(rect, f"{side} seat", partial(self._sit, side), partial(view.draw_seat, side))
            for side, rect in zip(Side, ends, strict=True)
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
        self.client.close()
        if self.server:
            self.server.close()

    def background_update(self, elapsed: float) -> bool:
        client, host = self.client, self.host
        changed = client.update(elapsed, host.budget.seconds(Urgency.SOON))
        match = client.match
        if match and match is not self._shown and match.caught_up:
            self._shown, self._watching_for_end = match, True
            host.show(self, _match_screen(host, client, match))
        if self._watching_for_end and match and match.finished:
            self._watching_for_end = False
            if not match.state.over:
                host.show(self, _forfeit_screen(host, match))
        elif self._watching_for_end and client.close_reason and not (match and match.end):
            self._watching_for_end = False
            host.show(self)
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

    def _sit(self, side: Side | None) -> None:
        self._send(m.TakeSeat(side))

    def _swap_sides(self) -> None:
        self._send(m.SwapSides())

    def _seated(self) -> bool:
        return bool(self.client.me and self.client.me.side is not None)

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
        return style_of(self.client.preview.mode).stamps if self.client.preview else None

    def _choose_stamps(self) -> None:
        if screen := self._stamp_screen():
            self._send(m.Ready(False))
            self.host.push(screen(self.host))

    def _choose_map(self) -> None:
        if not (preview := self.client.preview):
            return
        if self._view.is_owner:
            self.host.push(MapsScreen(self.host, (preview.mode, preview.scoring), self._send))
        else:
            self.host.say(f"{self.client.members[0].name} chooses the game and the map.")


def _match_screen(host: Host, client: Client, match: ClientMatch) -> Screen:
    you, send = match.side, client.connection.send

    def conclude(session: Session[AnyMatch]) -> None:
        rematch: Choices = {} if you is None else {"Rematch": partial(send, m.Ready())}
        choices = {**rematch, **_BACK}
        chart = style_of(session.state.mode).chart(session.state)
        host.push(ResultScreen(host, session, labels, session.state.summary, choices, chart))

    def ask_to_resign() -> None:
        choices: Choices = {"Play on": lambda: None, "Forfeit": partial(send, m.Resign())}
        host.push(MenuScreen(host, "Give up?", "Your rival wins the match.", choices))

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
        notice=lambda: client.notice,
    )
    return style_of(match.state.mode).screen(host, match.session, labels)


def _forfeit_screen(host: Host, match: ClientMatch) -> Screen:
    assert match.end and match.end.forfeit is not None
    winner = match.end.forfeit.rival
    title = "You win" if winner is match.side else f"{match.names[winner]} wins"
    return MenuScreen(host, title, match.end.reason, _BACK, theme.FOCUS)

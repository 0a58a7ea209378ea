"""The Join screen, where a player types an invitation and waits for the server's answer."""

from collections.abc import Sequence

from pygame import Rect

from game import mode_registry
from game.engine import BadInput
from game.net.client import Client
from game.net.invitation import Invitation
from game.net.messages import one_line
from game.screens.screen import Host, Screen, page_header
from game.shell.online.room import RoomScreen
from game.shell.online.text_entry import SettingField, name_field
from game.ui import clipboard, theme
from game.ui.buttons import Button
from game.ui.canvas import Canvas
from game.ui.intents import PASTE, Intent, Press
from game.ui.layout import centred, cut_right, cut_top
from game.ui.widget import Drawing, Widget, heading, note

_MAX_INVITATION = 200
_ADVICE = (
    "Your friend chooses Host, and reads you the invitation. A server's address with no code "
    "after it makes a new room there."
)


class JoinScreen(Screen):
    help_page = "network"

    def __init__(self, host: Host, invitation: Invitation | None = None, mode: str = "") -> None:
        """With an invitation, it connects at once. `mode` applies if a new room is opened."""
        super().__init__(host)
        self._mode, self._failure = mode, ""
        self._client: Client | None = None
        if invitation:
            host.settings.invitation = str(invitation)
            self._join()

    def build(self, area: Rect) -> Sequence[Widget]:
        header = page_header(area, "Join", "Play a friend on another machine.", self.back)
        room = centred(area, 560, 420)
        title, row = heading(cut_top(room, 20), "Invitation"), cut_top(room, 44, 8)
        paste = Button(cut_right(row, 110), "paste", "Paste", self._paste)
        field = SettingField(self.host, row, "invitation", _MAX_INVITATION)
        field.placeholder = "192.168.1.20/KQZ7MP"
        return [
            *(title, field, paste, note(cut_top(room, 40, 18), _ADVICE, 14)),
            heading(cut_top(room, 20), "Your name"),
            name_field(self.host, cut_top(room, 44, 28)),
            Button(cut_top(room, 52, 16), "join", "Join", self._join, primary=True),
            Drawing(room, self._draw_status),
            *header,
        ]

    def key(self, press: Press) -> None:
        typing = isinstance(self.form.focus, SettingField) and not press.pad
        super().key(press)
        if typing and press.activates:
            self._join()

    def key_bar(self) -> Sequence[Intent]:
        return *[PASTE] * (not self.host.devices.by_pad), *super().key_bar()

    def update(self, elapsed: float) -> bool:
        client = self._client
        if not (client and client.update(elapsed, 0)):
            return False
        if client.close_reason:
            self._client, self._failure = None, client.close_reason
        elif client.in_room:
            self._client = None
            self.host.show(RoomScreen(self.host, client))
        return True

    def close(self) -> None:
        if self._client:
            self._client.close()
        self._client = None

    def _paste(self) -> None:
        self.host.settings.invitation = one_line(clipboard.get() or "", _MAX_INVITATION)

    def _join(self) -> None:
        self.close()
        settings = self.host.settings
        try:
            self._client = Client(
                mode_registry.online_games(),
                Invitation.parse(settings.invitation),
                settings.name,
                self._mode,
            )
        except BadInput as error:
            self._failure = str(error)

    def _draw_status(self, canvas: Canvas, rect: Rect) -> None:
        if self._client:
            text = f"Calling {self._client.invitation.server}…"
            canvas.paragraph(text, rect, 17, theme.TEXT, centred=True)
        else:
            canvas.paragraph(self._failure, rect, 17, theme.BAD, centred=True)

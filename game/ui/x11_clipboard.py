"""X11's clipboard, with the incremental transfer that SDL 2 lacks and a long text needs.

Without it, SDL reads a long text as empty, and dies when another program asks it for 16 MB.
Every call has a connection of its own, so any thread may make it.
"""

from contextlib import closing, suppress
from select import select
from threading import Thread
from typing import Any

from Xlib import X, Xatom, error
from Xlib.display import Display
from Xlib.protocol.event import SelectionNotify

_PIECE = 1 << 17
"""In bytes. Every X server takes a request of this size."""
_PATIENCE = 3
"""In seconds, for each answer from the program that has the text."""
_UTF8_TARGETS = ("UTF8_STRING", "text/plain;charset=utf-8", "text/plain", "TEXT")


def reachable() -> bool:
    try:
        Display().close()
    except (error.DisplayError, error.XauthError, OSError):
        return False
    return True


def get() -> str | None:
    """None if the program that has the text does not answer."""
    with suppress(TimeoutError), closing(Display()) as display:
        window = _new_window(display)
        for target, encoding in (("UTF8_STRING", "utf-8"), ("STRING", "latin-1")):
            if data := _received(display, window, display.get_atom(target)):
                return data.decode(encoding, errors="replace")
        return ""
    return None


def put(text: str) -> None:
    Thread(target=_Owner(text).serve, daemon=True).start()


def _new_window(display: Display) -> Any:
    root = display.screen().root
    return root.create_window(0, 0, 1, 1, 0, X.CopyFromParent, event_mask=X.PropertyChangeMask)


def _received(display: Display, window: Any, target: int) -> bytes:
    clipboard = display.get_atom("CLIPBOARD")

    def next_event(kind: int) -> Any:
        while True:
            display.flush()
            if not (display.pending_events() or select([display], [], [], _PATIENCE)[0]):
                raise TimeoutError
            if (event := display.next_event()).type == kind:
                return event

    def take_property() -> Any:
        found = window.get_full_property(clipboard, X.AnyPropertyType)
        window.delete_property(clipboard)  # That asks for the next piece.
        return found

    window.convert_selection(clipboard, target, clipboard, X.CurrentTime)
    if not (next_event(X.SelectionNotify).property and (first := take_property())):
        return b""
    if first.property_type != display.get_atom("INCR"):
        return bytes(first.value)
    pieces: list[bytes] = []
    while not pieces or pieces[-1]:
        if next_event(X.PropertyNotify).state == X.PropertyNewValue and (piece := take_property()):
            pieces.append(bytes(piece.value))
    return b"".join(pieces)


class _Owner:
    """Hands a text to every program that asks for it, until something else is copied."""

    def __init__(self, text: str) -> None:
        self._text, self._data = text, text.encode(errors="replace")
        self._display = display = Display()
        self._transfers: dict[tuple[int, int], tuple[int, memoryview]] = {}
        """The type and the unsent bytes, for each window and property that is being filled."""
        display.set_error_handler(lambda *_: None)  # A program may quit halfway through a paste.
        _new_window(display).set_selection_owner(display.get_atom("CLIPBOARD"), X.CurrentTime)
        display.sync()

    def serve(self) -> None:
        with suppress(error.ConnectionClosedError), closing(self._display) as display:
            while (event := display.next_event()).type != X.SelectionClear:
                if event.type == X.SelectionRequest:
                    self._answer(event)
                elif event.type == X.PropertyNotify and event.state == X.PropertyDelete:
                    self._send_piece(event.window, event.atom)

    def _answer(self, request: Any) -> None:
        atom, window, target = self._display.get_atom, request.requestor, request.target
        place, targets = request.property or target, [*map(atom, _UTF8_TARGETS), Xatom.STRING]
        latin = target == Xatom.STRING
        data = self._text.encode("latin-1", errors="replace") if latin else self._data
        if target == atom("TARGETS"):
            window.change_property(place, Xatom.ATOM, 32, [target, *targets])
        elif target not in targets:
            place = X.NONE
        elif len(data) <= _PIECE:
            window.change_property(place, target, 8, data)
        else:
            self._transfers[window.id, place] = target, memoryview(data)
            window.change_attributes(event_mask=X.PropertyChangeMask)
            window.change_property(place, atom("INCR"), 32, [len(data)])
        asked = {"time": request.time, "selection": request.selection, "target": target}
        window.send_event(SelectionNotify(requestor=window, property=place, **asked))

    def _send_piece(self, window: Any, place: int) -> None:
        """An empty piece ends the transfer."""
        if transfer := self._transfers.pop((window.id, place), None):
            target, rest = transfer
            window.change_property(place, target, 8, bytes(rest[:_PIECE]))
            if rest:
                self._transfers[window.id, place] = target, rest[_PIECE:]

"""Copying and pasting, and taking a pattern in hand."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from game.engine import BadInput, Board, Box, Edge
from game.formats import apgcode, files, rle, rule_file
from game.formats.level import Level
from game.rules import regions
from game.rules.sandbox import Sandbox
from game.rules.shapes import Stamp
from game.screens.board.drawing_view import DrawingView
from game.screens.dialogs import Choices, MenuScreen, wait
from game.screens.screen import Host
from game.screens.workbench.edits import Edits
from game.screens.workbench.selection import Selection
from game.session.session import Session
from game.storage import own_rules
from game.ui import clipboard


class CopyPaste:
    def __init__(
        self,
        host: Host,
        session: Session[Sandbox],
        view: DrawingView,
        selection: Selection,
        edits: Edits,
        show_tool: Callable[[], object],
    ) -> None:
        self._host, self._session, self._view = host, session, view
        self._selection, self._edits, self._show_tool = selection, edits, show_tool

    def copy(self, *, cutting: bool = False) -> None:
        """The selection, or else the whole board."""
        host, state, box = self._host, self._session.state, self._selection.box

        def written() -> tuple[str, Level, int, list[str]]:
            level = regions.as_pattern(state.level, state.board, box)
            if not level.marks:
                raise BadInput("There is nothing there to copy.")
            board = level.saved_board()
            losses = files.FORMATS[".rle"].losses(board)
            return rle.write(level, board), level, board.population, losses

        def copied(result: tuple[str, Level, int, list[str]]) -> None:
            text, level, population, losses = result
            host.copied = text, replace(level, box=level.box if box else level.extent, pasted=True)
            cells = f"{population:,}"
            message = f"Cut {cells} cells as RLE." if cutting else f"Copied {cells} cells as RLE."
            if not clipboard.put(text):
                message = "Copied for this game only: the clipboard is out of reach."
            elif losses:
                message += f" Other programs will not get {', '.join(losses)}."
            host.say(message)
            if cutting and box:
                self._edits.apply(partial(regions.emptied, region=regions.Region(box)))

        wait(host, "Copying", "Writing RLE", written, copied)

    def copy_code(self) -> None:
        host, state, box = self._host, self._session.state, self._selection.box

        def written() -> str:
            return apgcode.of(regions.as_pattern(state.level, state.board, box).saved_board())

        def copied(code: str) -> None:
            reached = clipboard.put(code)
            host.say(f"Copied {code}" if reached else f"The clipboard is out of reach: {code}")

        wait(host, "Copying", "Finding its period", written, copied)

    def cut(self) -> None:
        if self._selection.box:
            self.copy(cutting=True)
        else:
            self._host.say("Select a rectangle first.", bad=True)

    def hold(self, level: Level) -> None:
        """Put a pattern in hand, and ask what to do if the board is not one that it runs on."""
        if level.trees:
            choices: Choices = {"Open it on its own": partial(self._host.open, level)}
            text = f"With {level.board().population:,} cells, it cannot be held as a stamp."
            self._host.push(
                MenuScreen(self._host, "It is vast", text, {**choices, "Cancel": lambda: None})
            )
            return
        if not level.marks:
            self._host.say("That pattern has no cells.", bad=True)
            return

        def take(stamp: Stamp) -> None:
            self._view.hand.hold(level.name or "Pasted", stamp)
            self._show_tool()
            warn(self._host, level)
            self._adapt(level, stamp)

        def made() -> Stamp:
            phases = len(level.rule.phases)
            phase = level.generation % phases if phases > 1 else None
            # A selection keeps its empty margin, which a paste can overwrite with.
            copied = self._host.copied
            box = level.box if copied and level is copied[1] else level.extent
            return Stamp.of(level.marks, box, phase).drawable()

        wait(self._host, "Pasting", "Making a stamp", made, take)

    def offer_infinite_plane(self, stamp: Stamp, then: Callable[[], None], others: Choices) -> bool:
        """If the stamp is larger than the board, offer the infinite plane, and say that it was."""
        state = self._session.state
        if not state.board.bounded or state.board.box.holds(Box(0, 0, *stamp.size)):
            return False

        def show() -> None:
            self._show_whole(stamp)
            then()

        def unbound() -> None:
            self._edits.apply(lambda now: now.reshaped(*now.frame.size, Edge.INFINITE), show)

        text = "It is {:,} x {:,}, and the board is {:,} x {:,}.".format(
            *stamp.size, *state.frame.size
        )
        choices = {"Use the infinite plane": unbound, **others, "Keep this board": lambda: None}
        self._host.push(MenuScreen(self._host, "Too large for the board", text, choices))
        return True

    def _adapt(self, level: Level, stamp: Stamp) -> None:
        host, board = self._host, self._session.state.board
        alone = {"Open it on its own": partial(host.open, level)}
        choices: Choices
        if level.edge is not Edge.INFINITE and (level.edge, level.box.size) != _geometry(board):
            size = "{:,} x {:,}".format(*level.box.size)
            text = (
                f"It was made for {size} squares with a {level.edge} edge, "
                "and may run differently here."
            )
            choices = {**alone, "Keep this board": lambda: None}
            host.push(MenuScreen(host, "It has its own board", text, choices))
        elif self.offer_infinite_plane(stamp, partial(self._adapt, level, stamp), alone):
            pass
        elif level.rule != board.rule:
            text = f"It was made for {level.rule}, and this board runs {board.rule}."
            change = partial(self._edits.apply, lambda state: state.under(level.rule))
            switch = {f"Switch to {level.rule}": change}
            choices = {**switch, **alone, f"Keep {board.rule}": lambda: None}
            host.push(MenuScreen(host, "It has another rule", text, choices))
        else:
            self._show_whole(stamp)
            if not level.warnings:
                host.say(f"{level.credit or 'The pattern'} is in hand. A click or Enter places it.")

    def _show_whole(self, stamp: Stamp) -> None:
        seen = self._view.camera.visible(None)
        if not seen.holds(seen.resized(*stamp.size)):
            self._view.fit(seen.joined(seen.resized(*stamp.size).grown(max(stamp.size) // 8)))


def read_clipboard(host: Host, then: Callable[[Level], None]) -> None:
    """What the game copied itself comes back with the colours and walls that RLE lacks."""
    get_text, copied = clipboard.getter(), host.copied

    def read() -> Level | str:
        text = get_text()
        if copied and text in (None, copied[0]):
            return copied[1]
        if text is None:
            raise BadInput("The clipboard is out of reach. Drop a file instead.")
        if not text.strip():
            raise BadInput("The clipboard has no text. Copy a pattern's RLE first.")
        with files.naming("The clipboard"):
            if rule_file.recognises(text):
                return own_rules.install(text)
            return replace(files.parse(text), pasted=True)

    def use(found: Level | str) -> None:
        if isinstance(found, Level):
            then(found)
        else:
            host.say(found)

    wait(host, "Pasting", "Reading the clipboard", read, use)


def warn(host: Host, level: Level) -> None:
    if level.warnings:
        host.say(level.caution, bad=True)


def _geometry(board: Board) -> tuple[Edge, tuple[int, int]]:
    return board.edge, board.box.size

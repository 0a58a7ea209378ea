"""A match under way, with the computer players that take part in it."""

from collections.abc import Mapping
from typing import Any, Generic, Protocol, TypeVar

from game.formats.level import Mode
from game.modes.arena.rules import Arena
from game.modes.duel.rules import Duel
from game.play.match import AnyMatch, Side

MATCHES: Mapping[Mode, type[AnyMatch]] = {Mode.ARENA: Arena, Mode.DUEL: Duel}

State = TypeVar("State", bound=AnyMatch)


class Computer(Protocol):
    def look(self, match: AnyMatch) -> None:
        """A generation begins."""

    def think(self) -> bool:
        """Do a little work, and say whether there is more."""

    def ready(self, match: AnyMatch) -> bool:
        """Whether `move` would answer at once."""

    def move(self, match: AnyMatch) -> object | None: ...


class Session(Generic[State]):
    """People's moves come in through `act`. Computers are asked for theirs in every generation."""

    def __init__(self, match: State, computers: Mapping[Side, Computer]) -> None:
        self.state = match
        self._computers = computers
        self._show()

    @property
    def ready(self) -> bool:
        """Whether the computers can move without more thought."""
        return all(computer.ready(self.state) for computer in self._computers.values())

    def think(self) -> bool:
        return sum(computer.think() for computer in self._computers.values()) > 0

    def act(self, move: Any) -> None:
        self.state = self.state.act(move)

    def let_computers_move(self) -> None:
        # Whoever is asked first can take a square from the other, so the seed decides who is.
        for side in sorted(self._computers, reverse=bool(self.state.seed % 2)):
            if (move := self._computers[side].move(self.state)) is not None:
                self.act(move)

    def advance(self) -> None:
        if not self.state.over:
            self.let_computers_move()
            self.state = self.state.step()
            self._show()

    def finish(self) -> State:
        while not self.state.over:
            self.advance()
        return self.state

    def _show(self) -> None:
        for computer in self._computers.values():
            computer.look(self.state)

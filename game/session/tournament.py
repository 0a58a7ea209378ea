"""Many games between bots."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from game.formats.level import Level
from game.play.match import MatchSettings
from game.session.game import AnyGame, Result, RuleSet
from game.session.replay import new_session
from game.session.session import Session


class Fixture(NamedTuple):
    """One game to be played. `workers.outcomes(Fixture.play, ...)` plays many at once."""

    game: AnyGame
    settings: Any
    bots: tuple[str | None, ...]
    """A name for each seat, or None where nobody moves."""

    def session(self) -> Session[Any]:
        return new_session(self.game, self.settings, self.bots)

    def play(self) -> "Outcome":
        return Outcome(self.bots, self.game.result(self.session().finish()))


class Outcome(NamedTuple):
    bots: tuple[str | None, ...]
    result: Result


def schedule(
    game: AnyGame,
    rules: RuleSet,
    maps: Sequence[Level],
    bots: tuple[str, str],
    seeds: range,
    *,
    alternate: bool,
) -> Iterator[Fixture]:
    """Four matches on each map in turn: the seed changes who is first, `alternate` who is red."""
    for number, seed in enumerate(seeds):
        swapped = alternate and number % 4 in (1, 2)
        settings = MatchSettings(maps[number // 4 % len(maps)], seed, rules)
        yield Fixture(game, settings, bots[::-1] if swapped else bots)

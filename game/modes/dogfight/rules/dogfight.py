"""A Dogfight: the order of a tick, and the course of a round from its briefing to its cards."""

from __future__ import annotations

from collections import Counter
from dataclasses import replace
from typing import NamedTuple

from game.engine import CELL, BadInput
from game.flight import planting
from game.flight import rules as flight
from game.flight.events import Event
from game.flight.field import Field
from game.flight.geometry import FULL_TURN, SECOND, Point, middle
from game.flight.machines import Placed
from game.flight.moves import Choose, Move
from game.flight.patterns import POSES, shape
from game.flight.ships import Ship, ShipInput, copy
from game.modes.dogfight.rules import combat, lesson, maps
from game.modes.dogfight.rules.dangers import TEAMS, Dangers
from game.modes.dogfight.rules.state import (
    Bomb,
    BombLanded,
    Damage,
    DogfightSettings,
    DogfightState,
    HillScored,
    Phase,
    side_of,
)
from game.plugins.walls import Walls
from game.rules.match import Pair, Side, ahead


class Dogfight(DogfightState):
    """`act` and `step` hand a copy to the rules to change. Once returned, a state never changes."""

    @staticmethod
    def start(settings: DogfightSettings) -> Dogfight:
        field = Field.of(settings.map.board())
        if error := maps.field_error(field):
            raise BadInput(error)
        fight = Dogfight(settings, field, Dangers.on(field), [])
        _begin_round(fight)
        if settings.lesson:
            _enter(fight, Phase.PRACTICE)
        return fight

    def act(self, move: Move) -> Dogfight:
        fight = self._draft()
        if isinstance(move, ShipInput):
            fight.ships[move.seat].input = move
        elif isinstance(move, Choose) and self.choosers and move.place < len(self.offer):
            _take_card(fight, move.place)
        else:
            raise BadInput("that is not on offer")
        return fight

    def step(self) -> Dogfight:
        fight = self._draft()
        fight.tick, fight.events = self.tick + 1, ()
        rules, age = self.rules, fight.tick - self.since
        match self.phase:
            case Phase.PRACTICE:
                _practise(fight, age)
            case Phase.BRIEFING if age >= rules.briefing:
                _enter(fight, Phase.FIGHT)
            case Phase.FIGHT:
                _fight(fight, age)
                level = fight.is_last_round and fight.leader is None
                if age >= rules.round_time + rules.overtime * level:
                    fight.bolts = fight.bombs = ()
                    _enter(fight, Phase.ENDED)
            case Phase.ENDED if age >= rules.celebration:
                _end_round(fight)
            case Phase.CHOOSING if not self.choosers:
                _begin_round(fight)
        return fight

    def emit(self, event: Event) -> None:
        self.events += (event,)
        flight.run_hooks(self, event)

    def _draft(self) -> Dogfight:
        fight = copy(self)
        fight.ships = [*map(copy, self.ships)]
        return fight


class Checkpoint(NamedTuple):
    """A match between two rounds, when these few numbers describe all of it."""

    tick: int
    points: tuple[Pair, ...]
    course: tuple[Pair, ...]
    downs: Pair
    downs_by_cells: Pair
    cards: tuple[tuple[str, ...], ...]

    @staticmethod
    def of(fight: Dogfight) -> Checkpoint:
        return Checkpoint(*(getattr(fight, name) for name in Checkpoint._fields))

    def resumed(self, settings: DogfightSettings) -> Dogfight:
        """The match at this point, with the cards on offer."""
        rules, cards = settings.rules, {card for side in self.cards for card in side}
        whole = len(self.cards) == len(Side) and cards <= {*rules.cards}
        if not (whole and 0 < len(self.points) < len(rules.worths)):
            raise BadInput(f"there is no such checkpoint after round {len(self.points)}")
        fight = replace(Dogfight.start(settings), **self._asdict())
        _end_round(fight)
        return fight


def _begin_round(fight: DogfightState) -> None:
    """Nothing may be carried over from the last round but what a `Checkpoint` holds."""
    rules, settings = fight.rules, fight.settings
    fight.points += ((0, 0),)
    board = replace(settings.map.board(), seed=fight.chance("board").below(1 << 30))
    board = board.using((*board.plugins, Walls()))  # A ship may build some.
    field = Field.of(planting.with_charge_of(rules.ship.stats, board))
    starts = maps.starts(field, settings.ships_a_side)
    if fight.round % 2 == 0 and not maps.symmetry_of(field):
        field = Field.of(maps.with_colours_swapped(field.board), field.terrain)
        starts = [starts[seat ^ 1] for seat in range(len(starts))]
    fight.field, fight.dangers, fight.starts = field, Dangers.on(field), tuple(starts)
    fight.ships = [_new_ship(fight, seat, at) for seat, at in enumerate(starts)]
    fight.damage = (Damage(),) * len(starts)
    fight.hill_sets = maps.hills_of(field, rules, fight.chance("hills"))
    fight.holders = (None,) * len(fight.hill_sets[0])
    fight.bolts = fight.plantings = fight.bombs = fight.offer = ()
    _enter(fight, Phase.BRIEFING)


def _new_ship(fight: DogfightState, seat: int, at: Point) -> Ship:
    rules, side = fight.rules, side_of(seat)
    ranks = [(rules.cards[name], rank) for name, rank in Counter(fight.cards[side]).items()]
    ship = Ship.new(rules.ship, TEAMS[side], seat, at, ranks)
    on_the_right = at[0] > middle(fight.field.terrain.width // 2)
    ship.energy, ship.input = rules.first_energy, ShipInput(seat, aim=FULL_TURN // 2 * on_the_right)
    return ship


def _practise(fight: DogfightState, age: int) -> None:
    _fight(fight, age)
    fight.lesson_step += lesson.STEPS[fight.lesson_step].done(fight)
    if fight.lesson_step == len(lesson.STEPS):
        fight.points = ()
        _begin_round(fight)


def _fight(fight: DogfightState, age: int) -> None:
    rules = fight.rules
    flight.advance(fight)
    if fight.bombs and fight.tick >= fight.bombs[0].lands:
        _land_bombs(fight)
    if age % rules.bomb_interval == 1 and rules.bombs:
        _announce_bombs(fight, age // rules.bomb_interval)
    if age % rules.life_interval == 0:
        before = fight.field
        planting.step_life(fight)
        fight.dangers = fight.dangers.after(before, fight.field, rules.ship.stats.charge_reach)
    combat.resolve(fight)
    if age % SECOND == 0:
        _score_hills(fight)


def _announce_bombs(fight: DogfightState, number: int) -> None:
    """They fall on the two outer hills, and the next time on the middle one."""
    rules, chance = fight.rules, fight.chance("bomb", number)
    hills = fight.coming_hills or fight.hills
    pattern = chance.choice(rules.bombs)
    for hill in hills[1:2] if number % 2 else hills[::2]:
        inner = hill.grown(-hill.width // 4)
        at = (
            middle(inner.x + chance.below(inner.width)),
            middle(inner.y + chance.below(inner.height)),
        )
        placed = Placed.around(shape(pattern, chance.below(POSES), fight.board.rule), at)
        fight.bombs += (Bomb(placed, fight.tick + rules.bomb_warning),)


def _land_bombs(fight: DogfightState) -> None:
    bombs, fight.bombs = fight.bombs, ()
    for placed, _ in bombs:
        terrain, cells = fight.field.terrain, placed.cells(fight.field.terrain)
        squares = terrain.squares(cells[~terrain.walls.take(cells)])
        fight.field = Field.of(fight.board.painted({CELL: squares}), terrain)
        fight.emit(BombLanded(placed.centre(0)))


def _score_hills(fight: DogfightState) -> None:
    before, fight.holders = fight.holders, tuple(map(ahead, fight.tallies()))
    for hill, side, last in zip(fight.hills, fight.holders, before, strict=True):
        if side is not None:
            at = middle(hill.x + hill.width // 2), middle(hill.y + hill.height // 2)
            fight.emit(HillScored(at, side, combat.earn(fight, side, 1), side is not last))
    if fight.phase is Phase.FIGHT:
        fight.course += (fight.score,)


def _end_round(fight: DogfightState) -> None:
    """Offer cards, to the round's loser first, or after the last round, end the match."""
    if fight.is_last_round:
        _enter(fight, Phase.OVER)
        return
    rules, chance = fight.rules, fight.chance("cards")
    taken = [Counter(cards) for cards in fight.cards]
    left = [one for one in rules.cards.values() if all(n[one.id] < len(one.texts) for n in taken)]
    seeds, others = ([one.id for one in left if bool(one.seed) is kind] for kind in (True, False))
    fight.offer = chance.choice(seeds), *chance.shuffled(others)[: rules.offered - 1]
    winners = ahead(fight.points[-1]), fight.leader, Side(chance.below(len(Side)))
    winner = next(side for side in winners if side is not None)
    fight.choosers = winner.rival, winner
    _enter(fight, Phase.CHOOSING)


def _take_card(fight: DogfightState, place: int) -> None:
    side, card = fight.choosers[0], fight.offer[place]
    fight.cards = tuple(cards + (card,) * (one == side) for one, cards in enumerate(fight.cards))
    fight.offer = tuple(other for other in fight.offer if other != card)
    fight.choosers = fight.choosers[1:]


def _enter(fight: DogfightState, phase: Phase) -> None:
    fight.phase, fight.since = phase, fight.tick

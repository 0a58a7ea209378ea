"""The goals whose parts are held: nests, and six bosses that each ask for something else.

A level says where the parts stand. A record here says what hurts them, and what they do.
"""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

import numpy as np

from game.engine import Board
from game.engine.keys import Ints
from game.flight.field import BLUE, DEAD, RED, Field
from game.flight.geometry import FULL_TURN, SECOND, SQUARE, along
from game.flight.machines import Placed
from game.flight.patterns import facing
from game.modes.raid.rules import machines, spawning
from game.modes.raid.rules.events import MachineHit
from game.modes.raid.rules.rule_set import Armour, Body, Goal
from game.modes.raid.rules.stage import Stage
from game.modes.raid.rules.state import DONE, RaidState, SpawnedEnemy, Stream
from game.plugins.walls import Walls

_PAID_CELLS = 500
_LONGEST_STREAM = 900
"""In generations, from a gun round its reflectors and back."""


def _turned(raid: RaidState, act: Callable[[RaidState], None] = lambda raid: None) -> int:
    """A phase ends when all its parts are turned. Until then the boss acts in each generation."""
    wave, progress = raid.stage.wave, raid.progress
    if raid.machines:
        act(raid)
    left = [enemy for enemy in (*raid.enemies, *raid.arrivals) if enemy.strength]
    if not left:
        if progress.boss_phase == wave.phases:
            return DONE
        raid.field = raid.field.painted(DEAD, raid.field.find(RED))
        progress.stream, progress.shielded, progress.last_attack = None, False, raid.tick
        spawning.next_phase(raid)
    hurt = sum(DONE * enemy.damage // enemy.strength for enemy in left)
    parts = sum(part.is_enemy for part in wave.parts)
    return min(DONE - 1, (DONE * len(progress.beaten) + hurt) // parts)


def _due(raid: RaidState, seconds: int) -> bool:
    progress = raid.progress
    if due := raid.tick - max(progress.last_attack, progress.since) >= seconds * SECOND:
        progress.last_attack = raid.tick
    return due


def _parts_error(stage: Stage, *, sailing: bool = False) -> str:
    phases = [spawning.fixed_enemies(stage, n + 1) for n in range(stage.wave.phases)]
    if not all(phases):
        return "needs an enemy among the parts of each phase"
    patterns = [part.shape.pattern for parts in phases for part in parts]
    if all(pattern.period and any(pattern.moves) == sailing for pattern in patterns):
        return ""
    return f"has parts that must all be {'spaceships or puffers' if sailing else 'guns or mines'}"


def _until_hurt(raid: RaidState, words: str) -> str:
    return "" if raid.progress.share or raid.stage.sector else words


NESTS = Goal(
    "nests",
    "Turn the nests",
    "Turn every nest. Only Life crosses a grate",
    progress=_turned,
    error=_parts_error,
    paid_cells=800,
    strength_a_worth=8,
    hint=partial(_until_hurt, words="Line up with a nest. {plant}: launch a torpedo"),
)
BANK = replace(
    NESTS,
    id="bank",
    name="Bank shots",
    text="Bounce torpedoes off the edge, into the nests",
    strength_a_worth=2,
    hint=partial(_until_hurt, words="Launch a torpedo at the edge. Its dots show the bounce"),
)

MACHINES = Goal(
    "boss",
    "Beat a boss",
    "Turn every machine",
    progress=_turned,
    error=_parts_error,
    paid_cells=_PAID_CELLS,
    boss=True,
    strength_a_worth=8,
)


def _shell(raid: RaidState, seconds: int, distance: int) -> None:
    """Bombs fall in a ring around each ship: one more for each phase."""
    if _due(raid, seconds):
        count, bomb = 1 + raid.progress.boss_phase, raid.rules.enemies["pi"]
        for ship in raid.ships:
            for n in range(count):
                dx, dy = along(raid.tick + n * FULL_TURN // count, distance * SQUARE)
                spawning.launch(raid, bomb, (ship.at[0] + dx, ship.at[1] + dy), (0, 0))


FORTRESS = Goal(
    "fortress",
    "Boss: the Fortress",
    "Bolts cannot cross its grates. Send torpedoes",
    progress=partial(_turned, act=partial(_shell, seconds=9, distance=14)),
    error=_parts_error,
    paid_cells=_PAID_CELLS,
    boss=True,
    strength_a_worth=12,
    hint=partial(_until_hurt, words="Line up with a gun. {plant}: launch a torpedo"),
    body=Body(
        (226, 196, 140),
        (
            *(0.2 - 0.85j, 0.2 - 1j, 0.5 - 1j, 0.5 - 0.85j, 0.75 - 0.85j, 0.75 - 1.1j, 1 - 1.1j),
            *(1 + 1.1j, 0.75 + 1.1j, 0.75 + 0.85j, 0.5 + 0.85j, 0.5 + 1j, 0.2 + 1j, 0.2 + 0.85j),
        ),
    ),
)


@lru_cache(maxsize=8)
def _stream(gun: Placed, board: Board) -> Stream | None:
    """The course of the gun's first glider, if the board's reflectors lead it back to the gun."""
    terrain, period = Field.of(board).terrain, gun.shape.pattern.period
    board = board.using([Walls()])
    board = board.keeping(board.plane(terrain.squares(gun.cells(terrain))))
    inside = terrain.area(gun.housing(terrain, 0)[0])
    housing = board.plane(terrain.squares(inside))
    path: list[Ints] = []
    for age in range(_LONGEST_STREAM):
        outside = np.flatnonzero((flying := board.cells - housing).window(terrain.box))
        if len(path) >= period and len(outside) < board.population:
            used = board.plane(terrain.squares(np.concatenate(path))).spread()
            lane = np.setdiff1d(np.flatnonzero(used.window(terrain.box)), inside)
            return Stream(lane, tuple(path), age - len(path))
        if path or len(outside):
            path.append(outside)
        if len(path) == period:  # From here on the glider flies alone.
            board = board.keeping(flying)
        board = board.step()
    return None


def _reflect(raid: RaidState, damage: int) -> None:
    """Its gliders are held as it is. One that has been turned stays blue, and hurts at home."""
    progress, gun, field = raid.progress, raid.machines[0], raid.field
    if not (stream := progress.stream or _stream_of(raid.stage, progress.boss_phase)):
        return
    period = gun.shape.pattern.period
    time = raid.board.generation - gun.placed.born + raid.rules.spawning.boss_warm_up - stream.first
    ages = range(time % period, min(time + 1, len(stream.path)), period)
    gliders = {(time - age) // period: stream.path[age] for age in ages}
    turned = {n for n, cells in gliders.items() if n in stream.turned or _is_blue(field, cells)}
    kinds = np.zeros_like(field.kinds)
    for n, cells in gliders.items():
        kinds[cells] = BLUE if n in turned else RED
    wrong = stream.lane[kinds[stream.lane] != field.kinds[stream.lane]]
    for kind in (DEAD, RED, BLUE):
        field = field.painted(kind, wrong[kinds[wrong] == kind])
    # Their charge keeps a ship from harvesting them.
    raid.field = field.with_charge(field.uncharged(BLUE, stream.lane), 1)
    progress.stream = stream._replace(turned=frozenset(turned))
    if stream.turned - turned:
        at = field.terrain.position(stream.path[-1][0])
        raid.emit(MachineHit(at, machines.hurt(raid, gun, damage)))


def _is_blue(field: Field, cells: Ints) -> bool:
    return len(field.find(BLUE, cells)) > len(field.find(RED, cells))


def _stream_of(stage: Stage, phase: int) -> Stream | None:
    gun = spawning.fixed_enemies(stage, phase)[0].placed
    return _stream(gun, spawning.left_alone(stage, phase, 0).board)


def _trace_streams(raid: RaidState) -> None:
    """They are cached now, since tracing one in the fight would cost several frames."""
    for phase in range(1, raid.stage.wave.phases + 1):
        _stream_of(raid.stage, phase)


def _red_in_stream(raid: RaidState) -> Ints:
    stream = raid.progress.stream
    return raid.field.find(RED, stream.lane if stream else np.arange(0))


def _prism_error(stage: Stage) -> str:
    phases = range(1, stage.wave.phases + 1)
    if error := _parts_error(stage):
        return error
    if any(len(spawning.fixed_enemies(stage, phase)) > 1 for phase in phases):
        return "can have only one gun in each phase"
    returns = all(_stream_of(stage, phase) for phase in phases)
    return "" if returns else "needs reflectors that lead each gun's gliders back to it"


PRISM = Goal(
    "prism",
    "Boss: the Prism",
    "Only its own gliders hurt it. Turn them on their way home",
    progress=partial(_turned, act=partial(_reflect, damage=100)),
    error=_prism_error,
    paid_cells=_PAID_CELLS,
    boss=True,
    strength_a_worth=16,
    armour=Armour(0, 0, 0),
    body=Body((150, 240, 255), (-1.3j, 0.85 - 0.85j, 1.15, 0.85 + 0.85j, 1.3j)),
    targets=_red_in_stream,
    begin=_trace_streams,
)


def _fire_broadsides(raid: RaidState, seconds: int) -> None:
    if _due(raid, seconds):
        for ship in raid.machines:
            (x, y), (dx, dy) = ship.centre(raid.board.generation), ship.shape.facing
            for side in (-1, 1):
                way, apart = (-dy * side, dx * side), (max(ship.shape.size) // 2 + 7) * SQUARE
                at = x + way[0] * apart + dx * apart, y + way[1] * apart + dy * apart
                spawning.launch(raid, raid.rules.enemies["heavyweight"], at, way)


def _flagship_error(stage: Stage) -> str:
    wraps = stage.board(0).edge == "wrap"
    return _parts_error(stage, sailing=True) if wraps else "needs edges that wrap, to sail on"


FLAGSHIP = Goal(
    "flagship",
    "Boss: the Flagship",
    "Bolts glance off it. Mind its wake, and plant in its path",
    progress=partial(_turned, act=partial(_fire_broadsides, seconds=6)),
    error=_flagship_error,
    paid_cells=_PAID_CELLS,
    boss=True,
    strength_a_worth=48,
    armour=Armour(bolt=0, charged=12, uncharged=1),
    body=Body(
        (255, 170, 96), (-1 - 0.3j, -1.15 - 0.95j, 0.5 - 0.95j, 1.05 - 0.6j, 1.5), sails=True
    ),
)


def _regrow(raid: RaidState, seconds: int) -> None:
    """A head that has been blue for so long comes back, with half its strength."""
    progress = raid.progress
    heads = {one.placed[:3] for one in spawning.fixed_enemies(raid.stage, progress.boss_phase)}
    for head in progress.beaten:
        if head.placed[:3] in heads and raid.tick - head.lands >= seconds * SECOND:
            progress.beaten = tuple(other for other in progress.beaten if other is not head)
            regrown = head._replace(strength=(head.strength + 1) // 2, damage=0)
            spawning.announce(raid, regrown, raid.rules.spawning.part_warning)


HYDRA = Goal(
    "hydra",
    "Boss: the Hydra",
    "A head grows back while another lives. Weaken them all first",
    progress=partial(_turned, act=partial(_regrow, seconds=12)),
    error=_parts_error,
    paid_cells=_PAID_CELLS,
    boss=True,
    strength_a_worth=12,
    body=Body(
        (164, 230, 104),
        (0.3 - 0.9j, 0.9 - 1.4j, 0.85 - 0.5j, 1.25, 0.85 + 0.5j, 0.55 + 1.35j, 0.25 + 0.9j),
    ),
)


def _surge(raid: RaidState, seconds: int, most_red: int, distance: int) -> None:
    """Floods pour out beside each heart, which cannot be hurt while there is much red."""
    just_landed = any(raid.board.generation - one.placed.born == 1 for one in raid.machines)
    if _due(raid, seconds) or just_landed:
        for heart in raid.machines:
            x, y = heart.centre(0)
            for side in (-1, 1):
                at = x + side * distance * SQUARE, y
                spawning.launch(raid, raid.rules.enemies["flood"], at, (0, 0))
    coming = any(one.type.density for one in raid.arrivals)
    raid.progress.shielded = coming or len(raid.board["red"]) > most_red


def _flood_status(raid: RaidState) -> str:
    shielded = raid.progress.shielded
    return "Its flood shields it. Burn the flood with charge" if shielded else "It is bare. Hit it"


FLOOD = Goal(
    "flood",
    "Boss: the Flood",
    "Its flood shields it. Burn the flood with charge",
    progress=partial(_turned, act=partial(_surge, seconds=11, most_red=120, distance=22)),
    error=_parts_error,
    status=_flood_status,
    paid_cells=3 * _PAID_CELLS,
    boss=True,
    strength_a_worth=22,
    body=Body(
        (196, 148, 255), (-1.5j, 0.4 - 0.9j, 0.9 - 0.5j, 1.05 + 0.2j, 0.85 + 0.85j, 0.3 + 1.15j)
    ),
    targets=lambda raid: raid.field.find(RED)[:0] if raid.progress.shielded else None,
)

_LOOK_AHEAD = 16
"""The generations before a wall at which the rival turns away."""


def _hunt(raid: RaidState, generations: int, warning: int) -> None:
    """It turns towards the middle of all the blue, and fires at a ship as it does."""
    now, terrain = raid.board.generation, raid.field.terrain
    for rival in raid.machines:
        walled = not rival.placed.is_clear(terrain, now + _LOOK_AHEAD)
        if walled or now - rival.placed.born >= generations:
            at = terrain.wrapped(*rival.centre(now))
            raid.remove(rival)
            raid.field = raid.field.painted(DEAD, rival.placed.housing(terrain, now)[1])
            spawning.announce(raid, rival._replace(placed=_new_course(raid, rival, at)), warning)
            dx, dy = terrain.offset(at, raid.ships[now % len(raid.ships)].at)
            way = (1 if dx > 0 else -1, 0) if abs(dx) > abs(dy) else (0, 1 if dy > 0 else -1)
            ahead = at[0] + 14 * SQUARE * way[0], at[1] + 14 * SQUARE * way[1]
            spawning.launch(raid, raid.rules.enemies["lancer"], ahead, way)


def _new_course(raid: RaidState, rival: SpawnedEnemy, at: tuple[int, int]) -> Placed:
    terrain, blue = raid.field.terrain, raid.field.find(BLUE)
    target = terrain.position(blue[len(blue) // 2]) if len(blue) else raid.ships[0].at
    dx, dy = terrain.offset(at, target)
    ways = sorted([(1, 0), (0, 1), (-1, 0), (0, -1)], key=lambda way: -way[0] * dx - way[1] * dy)
    courses = [Placed.around(facing(rival.shape.pattern, raid.board.rule, *w), at) for w in ways]
    ages = range(0, 3 * _LOOK_AHEAD, 4)
    return max(courses, key=lambda one: sum(one.is_clear(terrain, age) for age in ages))


RIVAL = Goal(
    "rival",
    "Boss: the Rival",
    "It shrugs off bolts and turns your blue. Plant in its path",
    progress=partial(_turned, act=partial(_hunt, generations=72, warning=45)),
    error=partial(_parts_error, sailing=True),
    paid_cells=_PAID_CELLS,
    boss=True,
    strength_a_worth=22,
    armour=Armour(bolt=0, charged=7, uncharged=0),
    body=Body((255, 110, 130), (-0.8, -1.5 - 1.5j, -0.2 - 1j, 0.7 - 0.8j, 1.7), sails=True),
)

OF_THE_ROUTE = FORTRESS, PRISM, FLAGSHIP, HYDRA, FLOOD, RIVAL
GOALS = NESTS, BANK, MACHINES, *OF_THE_ROUTE

"""Raid's balance and speed, as computer pilots find them.

    python benchmarks/raid.py [PART...]

The parts are ladder, farming, ships, threat, career, cards, fields, designs and missions.
Together they take about four hours of processor time. It exits with 1 if a target is missed. The
game was tuned on seeds below 2,000, and these are above.
"""

import os
import random
import sys
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache, partial
from itertools import combinations, pairwise
from math import comb
from statistics import fmean, median

import rig  # noqa: F401  # isort: skip

import numpy as np
from fairness import unfairness
from flying import CALM, plant, put, run, sowing
from verdicts import report

from game.engine import BadInput
from game.flight.content import seeds
from game.flight.geometry import SECOND, middle
from game.formats.level import Level
from game.modes.raid import flights
from game.modes.raid.bots import pilots
from game.modes.raid.career import Career, tally_of
from game.modes.raid.content import CURRENT_RULES, workshop
from game.modes.raid.contract import GAME
from game.modes.raid.flights import Loadout
from game.modes.raid.rules.raid import Raid, begin_wave
from game.modes.raid.rules.script import script_of
from game.modes.raid.rules.settings import NORMAL, RunKind, RunSettings
from game.modes.raid.rules.state import Phase
from game.session.replay import new_session
from game.session.session import Session
from game.session.tournament import outcomes
from game.storage import library

SEEDS = range(2000, 2030)
LATER_SEEDS = range(3000, 3030)
"""For the hardships and the feats, which were also tuned on `SEEDS`."""
LADDER = "novice", "average", "expert"
TRICKS = "idle", "spinner", "turret", "dodger", "cornerer", "circler", "sitter"
USUAL_SHIP, CARDS = CURRENT_RULES.ship.id, CURRENT_RULES.upgrades
FIRST_BOSS = 6
JOBS = os.cpu_count() or 1


def main_run(seed: int, loadout: Loadout = Loadout()) -> RunSettings:  # noqa: B008
    return flights.planned(RunKind.RUN, None, seed, NORMAL, loadout=loadout)


def flown(level: Level | None, pilot: str, ship: str, threat: int, seed: int) -> dict:
    """What `cellfront raid --json` prints."""
    plan = flights.planned(flights.kind_of(level), level, seed, NORMAL, 1, Loadout(ship, threat))
    return flights.report(flights.simulate(plan, pilot).state)


def shown(what: str, runs: list[dict]) -> list[dict]:
    keys = "score", "wave", "seconds", "by_life"
    middles = {key: round(median(run[key] for run in runs), 2) for key in keys}
    print(f"       {what}: medians {middles}, won {sum(run['won'] for run in runs)}", flush=True)
    return runs


@cache
def runs_of(
    pilot: str, ship: str = USUAL_SHIP, threat: int = 0, seeds: range = SEEDS
) -> list[dict]:
    runs = outcomes(partial(flown, None, pilot, ship, threat), seeds, JOBS)
    return shown(f"{pilot}, {ship}, threat {threat}", [*runs])


def score(*who: str) -> float:
    return median(run["score"] for run in runs_of(*who))


def percent(runs: list[dict], wanted) -> float:
    return 100 * fmean(bool(wanted(run)) for run in runs)


def beats_the_first_boss(pilot: str, seed: int) -> bool:
    session = new_session(GAME, main_run(seed), [pilot])
    while not session.state.over and session.state.wave < FIRST_BOSS:
        session.advance()
    return session.state.wave == FIRST_BOSS


def won(run: dict) -> bool:
    return run["won"]


def ladder() -> Iterator[bool]:
    expert = runs_of("expert")
    yield report("expert's by_life", median(run["by_life"] for run in expert), "", least=0.4)
    minutes = median(run["seconds"] for run in expert if run["won"]) / 60
    yield report("a run that is won", minutes, "minutes", least=15, most=20)
    yield from variety(expert)
    for lower, higher in pairwise(LADDER):
        yield report(f"{higher} over {lower}", score(higher) / score(lower), "times", least=1.5)
    yield report("average wins", percent(runs_of("average"), won), "%", least=20, most=50)
    passed = percent(runs_of("novice"), lambda run: run["wave"] > FIRST_BOSS)
    yield report("novice beats the first boss", passed, "%", least=51)
    passed = 100 * fmean(outcomes(partial(beats_the_first_boss, "gardener"), SEEDS, JOBS))
    yield report("gardener beats the first boss", passed, "%", least=51)
    for name, most in (("gunner", 0.6), ("scatterer", 0.7)):
        yield report(f"{name} over expert", score(name) / score("expert"), "times", most=most)
    for trick in TRICKS:
        yield report(f"{trick} over novice", score(trick) / score("novice"), "times", most=0.99)


def farming() -> Iterator[bool]:
    yield report("farmer over expert", score("farmer") / score("expert"), "times", most=1)


def variety(runs: list[dict]) -> Iterator[bool]:
    routes = {tuple(run["route"]) for run in runs}
    yield report("routes that repeat", len(runs) - len(routes), "", most=0)
    goals = Counter(stop.split("/")[1] for run in runs for stop in run["route"])
    ((goal, count),) = goals.most_common(1)
    yield report(f"the commonest goal, {goal}", 100 * count / goals.total(), "%", most=33)
    builds = combinations(({*run["build"]} for run in runs), 2)
    shared = fmean(len(one & other) / len(one | other) for one, other in builds)
    yield report("what two builds share", 100 * shared, "%", most=35)


def ships() -> Iterator[bool]:
    for ship in CURRENT_RULES.ships:
        yield report(f"{ship} wins", sum(map(won, runs_of(*_expert_in(ship)))), "runs", least=1)
    scores = [score(*_expert_in(ship)) for ship in CURRENT_RULES.ships]
    yield report("the best ship over the worst", max(scores) / min(scores), "times", most=1.99)


def _expert_in(ship: str) -> tuple[str, ...]:
    """The usual ship's runs are those of the ladder."""
    return ("expert",) if ship == USUAL_SHIP else ("expert", ship)


def threat() -> Iterator[bool]:
    wins = percent(runs_of("expert", USUAL_SHIP, len(CURRENT_RULES.hardships), LATER_SEEDS), won)
    yield report("expert wins at the highest threat", wins, "%", least=1, most=19)


def career() -> Iterator[bool]:
    """From nothing, and always in the ship that has been flown least."""
    now, news = Career(), []
    for seed in LATER_SEEDS:
        flights_in = Counter(run.ship for run in now.runs)
        ship = min((ship.id for ship in now.ships), key=lambda ship: flights_in[ship])
        plan = main_run(seed, Loadout(ship, locked=now.locked, lesson=now.needs_lesson))
        before, now = now, now.after(tally_of(flights.simulate(plan, "average").state))
        news.append(len(now.earned) - len(before.earned))
    print(f"       things earned in each run: {news}")
    yield report("the least earned in one of the first ten runs", min(news[:10]), "", least=1)
    yield report(f"earned after {len(SEEDS)} runs", 100 * now.share, "%", most=99)


def with_card(plan: RunSettings, number: int, card: str) -> tuple[int, int]:
    """The hits that an average pilot avoids, and its points, in a stop's first 20 seconds."""
    raid = Raid.start(plan)
    others = sorted(name for name, one in CARDS.items() if not one.seed)
    build = random.Random(plan.seed).sample(others, number // 2)
    raid.ranks = Counter(build) + Counter(
        [card] * (card not in build or len(CARDS[card].texts) > 1)
    )
    raid.wave, raid.lanes, raid.lives = number, (0,) * (number + 1), 99
    CARDS[card].when_taken(raid)
    begin_wave(raid, plan.columns[number][0])
    session = Session(raid)
    session.attach({0: pilots.pilot("average", plan.seed)})
    while session.state.tick < 20 * SECOND and session.state.progress.phase is not Phase.CLEARED:
        session.advance()
    return -session.state.score.lost, session.state.score.points


def every_card(seed: int) -> dict[str, tuple[int, int]]:
    plan = main_run(seed)
    carried = [one.id for one in plan.in_force.ship.seeds]
    return {card: with_card(plan, 1 + seed % 16, card) for card in CARDS if card not in carried}


def cards() -> Iterator[bool]:
    """On each seed, one stop is flown with each card in turn."""
    best = defaultdict(list)
    for results in outcomes(every_card, SEEDS, JOBS):
        for card, result in results.items():
            worse = sum(other < result for other in results.values())
            best[card].append(comb(worse, 2) / comb(len(results) - 1, 2))
    for card, shares in best.items():
        yield report(f"{card} is the best of three", 100 * fmean(shares), "%", least=10, most=67)


def unfair_stops(seed: int) -> list[str]:
    """Each act's field is tried with one of its stops, and one that has parts if there is any."""
    stages = [stage for column in main_run(seed).columns for stage in column]
    random.Random(seed).shuffle(stages)
    made = (one for one in stages if not (one.detour or one.goal.boss))
    tried = {one.sector: one for one in sorted(made, key=lambda one: bool(one.wave.parts))}
    return [f"seed {seed}: {why}" for stage in tried.values() if (why := unfairness(stage))]


def fields() -> Iterator[bool]:
    unfair = [why for each in outcomes(unfair_stops, range(2000, 12_000), JOBS) for why in each]
    print(*(f"       {why}\n" for why in unfair[:10]), end="", sep="")
    yield report("unfair stops, on 10,000 seeds", len(unfair), "", most=0)


NEST = CALM + 'parts = [{put = "nest", at = [44, 16], strength = 9999}]'
SOUP = " ".join("".join(random.Random(row).choices("R..", k=26)) for row in range(36))


def yields(name: str, design: str = "") -> tuple[float, float, float]:
    """For each unit of energy: a flood's cells turned, the damage to a nest, and the cells left."""
    ends = []
    for waves, soup in ((CALM, SOUP), (NEST, "."), (CALM, ".")):
        raid = run(sowing(waves, *{name} - {"design", "torpedo", "grenade"}, design=design), 70)
        raid.ships[0].at, raid.ships[0].safe_until = (middle(18), middle(20)), 10**6
        raid = plant(put(raid, soup, 36, 2), name)
        raid.ships[0].at = middle(0), middle(0)
        ends.append(run(raid, 9 * SECOND))
    cost = next(seed.cost for seed in raid.ships[0].seeds if seed.id == name)
    flood, nest, alone = ends
    return flood.score.by_life / cost, nest.machines[0].damage / cost, alone.board.population / cost


def best_design(measure: int, tries: int = 400) -> tuple[float, str]:
    """Random drawings at first, and then small changes to the best so far."""
    rng, best = np.random.default_rng(measure), (0.0, "")
    best_mask = np.zeros((workshop.SIDE, workshop.SIDE), bool)
    for attempt in range(tries):
        mask = best_mask ^ (rng.random(best_mask.shape) < 0.02)
        if attempt < tries // 2:
            side = rng.integers(3, workshop.SIDE + 1)
            mask = np.pad(
                rng.random((side, side)) < rng.uniform(0.2, 0.6), (0, workshop.SIDE - side)
            )
        try:
            text = workshop.text_of(mask)
            workshop.mask_of(text)
            found = yields("design", text)[measure], text
        except BadInput:  # It is empty, or too dear to carry.
            continue
        if found > best:
            best, best_mask = found, mask
    return best


def designs() -> Iterator[bool]:
    """A search for drawings that give more for their price than the game's own patterns do."""
    own = np.max([yields(seed.id) for seed in (seeds.TORPEDO, *seeds.TO_FIND)], axis=0)
    measures = "turning a flood", "hurting a nest", "leaving a harvest"
    found = outcomes(best_design, range(len(measures)), JOBS)
    for what, usual, (best, text) in zip(measures, own, found, strict=True):
        yield report(f"at {what}, {text} over the best pattern", best / usual, "times", most=2)


def missions() -> Iterator[bool]:
    for level in library.maps("."):
        print(f"       {level.name}: silver and gold at {script_of(level).medals}")
        runs = {
            name: shown(name, [*outcomes(partial(flown, level, name, "", 0), SEEDS[:6], JOBS)])
            for name in ("idle", "expert")
        }
        yield report("idle wins", sum(map(won, runs["idle"])), "of 6", most=0)
        gold = script_of(level).medals[-1]
        golden = sum(run["won"] and run["score"] >= gold for run in runs["expert"])
        yield report("expert takes gold", golden, "of 6", least=1)


if __name__ == "__main__":
    parts = ladder, farming, ships, threat, career, cards, fields, designs, missions
    by_name = {part.__name__: part for part in parts}
    met = [result for name in sys.argv[1:] or by_name for result in by_name[name]()]
    sys.exit(not all(met))

"""The map of a run, made from its seed: acts of stops that branch, each ending in a boss."""

from collections.abc import Iterator, Sequence
from itertools import cycle

from game.engine import BadInput, Box, Chance, Rule
from game.flight.patterns import behaves
from game.formats.level import Level
from game.modes.raid.rules import fields
from game.modes.raid.rules.rule_set import Region, Reward, RouteRules, RuleSet
from game.modes.raid.rules.script import Wave, script_of
from game.modes.raid.rules.stage import Stage

_LEAST_ENEMIES = 3
"""A wall level comes up only if so many of the region's enemies live under its rule."""


def regions(route: RouteRules, seed: int, *, lesson: bool) -> list[Region]:
    """One for each act, and none twice. A lesson is in the first region."""
    chance, known = Chance(seed, "regions"), [*route.regions.values()]
    chosen = known[:lesson]
    for act in range(len(chosen), len(route.lanes)):
        chosen.append(chance.choice([r for r in known if act in r.acts and r not in chosen]))
    return chosen


def columns(
    rules: RuleSet, levels: Sequence[Level], seed: int, *, lesson: bool
) -> list[tuple[Stage, ...]]:
    """`levels` has the boss of each act, and then a wall level for as many acts as have one."""
    route, stops = rules.route, list[list[Stage]]()
    assert route
    bosses, detours = levels[: len(route.lanes)], levels[len(route.lanes) :]
    if len(bosses) < len(route.lanes) or not all(script_of(one).waves for one in bosses):
        raise BadInput("it needs a level with a boss for each act")
    for number, region in enumerate(regions(route, seed, lesson=lesson)):
        act = _Act(rules, route, region, number, len(stops), Chance(seed, "act", number))
        stops += act.stops(detours[number] if number < len(detours) else None)
        stops.append([act.boss(bosses[number])])
        if lesson and not number:
            stops[0] = [act.on_its_field(stops[0][0], route.lesson)]
    widths = [*map(len, stops[1:]), 1]
    return [
        tuple(
            one._replace(exits=_exits(lane, len(column), width)) for lane, one in enumerate(column)
        )
        for column, width in zip(stops, widths, strict=True)
    ]


def _exits(lane: int, lanes: int, lanes_ahead: int) -> tuple[int, ...]:
    """Those ahead whose middle is at most a third of the map's height from this one's."""
    here = (2 * lane + 1) * lanes_ahead
    return tuple(
        n
        for n in range(lanes_ahead)
        if 3 * abs((2 * n + 1) * lanes - here) <= 2 * lanes * lanes_ahead
    )


class _Act:
    def __init__(
        self,
        rules: RuleSet,
        route: RouteRules,
        region: Region,
        act: int,
        depth: int,
        chance: Chance,
    ) -> None:
        """`depth` is the number of stops that come before it."""
        self._rules, self._route, self._region = rules, route, region
        self._act, self._depth, self._chance = act, depth, chance
        self._pieces = fields.pieces(region, route.pieces, chance)
        self._field = fields.level(region, self._pieces, ())
        self._goals, self._open_goals = self._dealt(region.goals), self._dealt(route.open_goals)
        self._rewards = cycle(chance.shuffled(route.rewards))

    def stops(self, detour: Level | None) -> list[list[Stage]]:
        """The wall level never comes first, and there is always a way past it."""
        lanes = self._route.lanes[self._act]
        places = [(number, lane) for number, count in enumerate(lanes) for lane in range(count)]
        place = self._chance.choice([one for one in places if one[0]])
        if detour and len(self._living(self._region.enemies, detour.rule)) < _LEAST_ENEMIES:
            detour = None
        return [
            [
                self._stop(number, detour if (number, lane) == place else None)
                for lane in range(count)
            ]
            for number, count in enumerate(lanes)
        ]

    def boss(self, level: Level) -> Stage:
        number = len(self._route.lanes[self._act])
        wave = script_of(level).waves[-1]._replace(speed=self._grown(self._route.speed, number))
        wave = wave._replace(
            pace=wave.pace * self._grown(self._route.strength_percent, number) // 100
        )
        danger = len(self._route.pace_percents)
        return self._stage(level, wave, number, self._route.boss_reward, danger)

    def on_its_field(self, stage: Stage, wave: Wave) -> Stage:
        stage = stage._replace(wave=wave)
        reserved = [Box(*part.at, *part.size) for part in wave.parts]
        reserved += [Box(*wave.zone)] if wave.zone else []
        level = fields.level(self._region, self._pieces, reserved) if reserved else self._field
        return stage._replace(level=level)

    def _stop(self, number: int, detour: Level | None) -> Stage:
        route, chance, depth = self._route, self._chance, self._depth + number
        reward = next(self._rewards) if depth else route.first_reward
        while detour and reward.changes_rule:
            reward = next(self._rewards)
        goal = next(self._open_goals if detour or reward.changes_rule else self._goals)
        rule = (detour or self._field).rule
        if reward.changes_rule:
            rule = Rule.parse(chance.choice([one for one in route.gambles if one != str(rule)]))
        most = len(route.pace_percents)
        danger = most if reward.elite else 1 + chance.below(most - 1) * bool(depth)
        known = self._living(self._region.enemies, rule)[: self._grown(route.enemy_count, number)]
        joining = self._living(route.elites * reward.elite + route.extra_enemies, rule)
        wave = Wave(
            goal=goal if depth else route.open_goals[0],
            speed=self._grown(route.speed, number),
            pace=self._grown(route.pace, number) * route.pace_percents[danger - 1] // 100,
            enemies=(*chance.shuffled(known + joining),),
            rule=str(rule) * reward.changes_rule,
            gentle=not depth,
        )
        wave = route.layouts[wave.goal](wave, depth, chance)
        stage = self._stage(detour or self._field, wave, number, reward, danger)
        if detour:  # Its walls leave no place for a zone.
            return stage._replace(wave=wave._replace(zone=()), detour=True)
        return self.on_its_field(stage, wave)

    def _stage(self, level: Level, wave: Wave, number: int, reward: Reward, danger: int) -> Stage:
        strength = self._grown(self._route.strength_percent, number)
        place = self._act, number, self._region.id
        return Stage(self._rules, level, wave, *place, reward, danger, strength)

    def _grown(self, pair: tuple[int, int], number: int) -> int:
        return pair[0] + pair[1] * (self._depth + number) // 10

    def _living(self, enemies: Sequence[str], rule: Rule) -> list[str]:
        return [name for name in enemies if behaves(self._rules.enemies[name].pattern, rule)]

    def _dealt(self, goals: Sequence[str]) -> Iterator[str]:
        """Each comes once before any comes again."""
        return cycle(self._chance.shuffled(goals))

"""The bots' strength and the fairness of the modes, played out with `cellfront match`.

    python benchmarks/tournament.py [arena] [duel]

Exits with 1 if a target is missed. The seeds are fixed, so every machine prints the same figures.
"""

import json
import subprocess
import sys
from collections.abc import Iterator
from itertools import count, pairwise
from math import sqrt
from statistics import NormalDist

from verdicts import report

from game.modes.arena.rules.rule_sets import CLASSIC
from game.rules.stamps import STAMPS
from game.session.bot import BOTS
from game.storage import library

GAMES = 200
FALSE_ALARM = 0.05
"""The chance that some map of a mode is called lopsided although all are fair."""


class Tournament:
    def __init__(self, mode: str) -> None:
        self.mode = mode
        self._seeds = count(0, GAMES)

    def ladder(self) -> Iterator[bool]:
        for weaker, stronger in pairwise(BOTS):
            yield self.pairing(stronger, weaker, least=75)

    def mirrors(self) -> Iterator[bool]:
        red = decided = 0
        for bot in BOTS:
            wins = self._play(bot, bot)
            red, decided = red + wins["red"], decided + wins["red"] + wins["blue"]
            print(f"       {self.mode}: {bot} against itself: {wins}", flush=True)
        what = f"{self.mode}: red's share of {decided} decided mirror matches"
        yield report(what, 100 * red / decided, "%", least=42, most=58)

    def maps(self) -> Iterator[bool]:
        entries = library.shipped(self.mode)
        deviations = NormalDist().inv_cdf(1 - FALSE_ALARM / len(entries) / 2)
        for entry in entries:
            wins = self._play("scout", "scout", str(entry.path))
            decided = wins["red"] + wins["blue"]
            margin = round(deviations * 50 / sqrt(decided), 1)
            what = f"{self.mode}: red's share between scouts on {entry.path.stem}"
            yield report(what, 100 * wins["red"] / decided, "%", 50 - margin, 50 + margin)

    def handicaps(self) -> Iterator[bool]:
        yield self.pairing("rookie", f"master:{CLASSIC.seconds * 3 // 4}s", least=100)
        for piece in reversed(STAMPS):
            yield self.pairing(f"master:{piece}", "master", most=45)

    def pairing(self, bot: str, rival: str, **limits: float) -> bool:
        wins = self._play(bot, rival, "--alternate")["bots"][bot]
        return report(f"{self.mode}: {bot} beats {rival}", 100 * wins / GAMES, "%", **limits)

    def _play(self, red: str, blue: str, *more: str) -> dict:
        command = [sys.executable, "-m", "game", "match", "--mode", self.mode, "--json", *more]
        command += ["--red", red, "--blue", blue, "--games", str(GAMES), "--scoring", "classic"]
        return json.loads(subprocess.check_output([*command, "--seed", str(next(self._seeds))]))


def results(mode: str) -> Iterator[bool]:
    tournament = Tournament(mode)
    yield from tournament.ladder()
    if mode == "arena":
        yield from tournament.handicaps()
    yield from tournament.mirrors()
    yield from tournament.maps()


if __name__ == "__main__":
    met = [result for mode in sys.argv[1:] or ("duel", "arena") for result in results(mode)]
    sys.exit(not all(met))

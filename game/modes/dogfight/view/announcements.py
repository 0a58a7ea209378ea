"""What is said and heard as a match goes on: its banners, its sounds and its music."""

import re
from collections.abc import Callable, Collection, Sequence

from game.engine import Colour
from game.flight.geometry import SECOND
from game.modes.dogfight.rules.dogfight import Dogfight
from game.modes.dogfight.rules.state import BombLanded, Downed, HillScored, Hit, Phase
from game.rules.match import Side, ahead
from game.screens.flight import colours
from game.screens.flight.banner import Banner
from game.screens.flight.effects import CUES, across
from game.ui import theme
from game.view.music import BOSS_THEME, SILENCE, Music
from game.view.synth import Cue

_CUES = CUES | {Hit: Cue.BOSS_HIT, Downed: Cue.SHIP_LOST, BombLanded: Cue.RIVAL_PLACE}
_THEME = 4
_CLOSE = 15
"""A round is close while a side is behind by no more than this, before its multiplier."""
_OTHER_COLOUR = {"red": "blue", "blue": "red", "Red": "Blue", "Blue": "Red"}


def for_side(text: str, side: Side) -> str:
    """A card's text, which is written for blue."""
    if side is Side.BLUE:
        return text
    return re.sub(r"\b([Rr]ed|[Bb]lue)\b", lambda word: _OTHER_COLOUR[word[0]], text)


def takes(name: str, what: str) -> str:
    return f"{name} {'take' if name == 'You' or '&' in name else 'takes'} {what}"


def is_close(fight: Dogfight) -> bool:
    """Whether these are the last seconds of a close round, or of a close match."""
    red, blue = fight.score if fight.is_last_round else fight.points[-1]
    return fight.in_finale and abs(red - blue) <= _CLOSE * fight.worth


def seconds_left(fight: Dogfight) -> int:
    return max(0, -((fight.fought - fight.rules.round_time) // SECOND))


def summary(fight: Dogfight) -> str:
    rounds = ", ".join(f"{red}-{blue}" for red, blue in fight.points)
    return f"Rounds: {rounds}. Ships downed: {fight.downs[Side.RED]}-{fight.downs[Side.BLUE]}."


def banner(fight: Dogfight, names: Sequence[str], side_colours: Sequence[Colour]) -> Banner | None:
    rules, begun = fight.rules, fight.since == fight.tick
    if begun and fight.phase is Phase.PRACTICE:
        return Banner("", "Practice", "Nothing counts yet. You are blue.", colours.ICE)
    if begun and fight.phase is Phase.BRIEFING:
        title = (
            "Last round" if fight.is_last_round else f"Round {fight.round} of {len(rules.worths)}"
        )
        taken = (
            takes(names[s], rules.cards[fight.cards[s][-1]].name) for s in Side if fight.cards[s]
        )
        under = (
            ". ".join(taken) or "Have more cells in a hill to score. Down your rival to score more"
        )
        return Banner(
            "Double points" if fight.worth > 1 else "The most points in all wins",
            title,
            f"{under}.",
            colours.GOLD,
        )
    if begun and fight.phase is Phase.ENDED:
        points, winner = fight.points[-1], ahead(fight.points[-1])
        title = "A level round" if winner is None else takes(names[winner], "the round")
        colour = theme.TEXT if winner is None else side_colours[winner]
        return Banner(
            "",
            title,
            "{} to {}".format(*sorted(points, reverse=True)),
            colour,
            striped=True,
            on_top=True,
        )
    if fight.phase is Phase.FIGHT and fight.fought == rules.round_time:
        return Banner("Sudden death", "", "", colours.GOLD)
    if fight.phase is Phase.FIGHT and fight.fought == rules.round_time - rules.finale:
        return Banner(
            f"The last {rules.finale // SECOND} seconds count double", "", "", colours.GOLD
        )
    return None


def sound(
    before: Dogfight, fight: Dogfight, sides: Collection[int], play: Callable[[Cue, float], object]
) -> None:
    """`sides` are those that a person at this machine plays."""

    def is_good(side: Side | None) -> bool:
        return side in sides or not sides

    for event in fight.events:
        if isinstance(event, HillScored) and event.taken:
            play(Cue.LEAD_WON if is_good(event.side) else Cue.LEAD_LOST, across(fight, event))
        elif cue := _CUES.get(type(event)):
            play(cue, across(fight, event))
    if is_close(fight) and seconds_left(fight) != seconds_left(before):
        play(Cue.COUNT, 0.5)
    if fight.in_finale and not before.in_finale:
        play(Cue.WARNING, 0.5)
    if fight.phase is not before.phase:
        cues = {
            Phase.FIGHT: Cue.GO,
            Phase.ENDED: Cue.WAVE_WON if is_good(ahead(fight.points[-1])) else Cue.BOSS,
            Phase.OVER: Cue.VICTORY if is_good(fight.leader) else Cue.DEFEAT,
        }
        if cue := cues.get(fight.phase):
            play(cue, 0.5)


def music(fight: Dogfight) -> Music:
    if fight.over:
        return SILENCE
    if is_close(fight):
        return Music(BOSS_THEME, 1)
    heat = 0.3 + 0.1 * fight.round + 0.3 * fight.in_finale
    return Music(_THEME, heat * (fight.phase is Phase.FIGHT))

"""Golly's `.rule` files: a table or a tree of transitions, with colours and names for the states.

A file is only ever read as data. Its other sections, such as icons or a script, are skipped.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cache, lru_cache
from itertools import permutations, product
from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.engine import BadInput, Colour, progress
from game.engine.errors import one_of
from game.engine.neighbourhood import CENTRE, Neighbourhood
from game.engine.notation import MOST_STATES
from game.engine.rule_table import DecisionTree, Lookup, TableRule, Transitions

MAX_BYTES, MAX_TRANSITIONS = 8 << 20, 1_000_000
NAME = re.compile(r"\w[\w.+-]{0,199}")
"""It becomes a file's name, so it can lead to no other folder."""

_SECTION = re.compile(r"^[ \t]*@([A-Z]+)", re.M)
_SETTING = re.compile(r"(n_states|neighborhood|symmetries|num_[a-z]+)\s*[:=]\s*(\w+)")
_VARIABLE = re.compile(r"var\s+([^\s={]+)\s*[={](.*)")
_KEPT = "RULE", "TABLE", "TREE", "COLORS", "NAMES"
_RINGS = {
    "vonNeumann": (Neighbourhood.VON_NEUMANN, (1, 5, 7, 3)),
    "Moore": (Neighbourhood.MOORE, (1, 2, 5, 8, 7, 6, 3, 0)),
    "hexagonal": (Neighbourhood.HEXAGONAL, (1, 5, 8, 7, 3, 0)),
    "oneDimensional": (Neighbourhood.VON_NEUMANN, (3, 5)),
}
"""The neighbours in the order in which a table lists them, which is clockwise."""
_TREE_PLACES = {"4": (1, 3, 5, 7, CENTRE), "8": (0, 2, 6, 8, 1, 3, 5, 7, CENTRE)}
_RED, _YELLOW = (255, 0, 0), (255, 255, 0)

_Lines = list[tuple[int, str]]
"""Each with its number in the file."""


class _Transitions(NamedTuple):
    states: int
    neighbourhood: Neighbourhood
    places: tuple[int, ...]
    lookup: Lookup


def recognises(text: str) -> bool:
    return bool(re.match(r"\s*+@RULE\b", text))


def name_in(text: str) -> str:
    first = re.match(r"\s*+@RULE[ \t]++(\S+)", text)
    if not (first and NAME.fullmatch(first[1])):
        raise BadInput("its first line should be @RULE and a name of letters, digits, - or _")
    return first[1]


def colour_section(text: str) -> str:
    return _sections(text).get("COLORS", (0, ""))[1]


@lru_cache(maxsize=8)
def read(text: str, name: str = "") -> TableRule:
    """`name` takes the place of the one on its first line."""
    if len(text) > MAX_BYTES:
        raise BadInput(f"a rule file may hold {MAX_BYTES >> 20} MiB")
    sections = _sections(text)
    kind = next((one for one in sections if one in ("TABLE", "TREE")), None)
    if not kind:
        raise BadInput("it has no @TABLE or @TREE section")
    name = name or name_in(text)
    lines = {key: _lines(*section) for key, section in sections.items() if key in _KEPT}
    found = (_table if kind == "TABLE" else _tree)(lines[kind])
    if found.lookup([np.zeros(1, np.uint8)] * len(found.places))[0]:
        raise BadInput("it fills empty space with cells, which the game does not run")
    about = sections.get("RULE", (0, ""))[1].partition("\n")[2]
    kept = (part for key, (_, part) in sections.items() if key in (kind, "COLORS", "NAMES"))
    names = (re.fullmatch(r"([0-9]{1,3})\s+(.+)", line) for _, line in lines.get("NAMES", []))
    return TableRule(
        births=frozenset(),
        survivals=frozenset(),
        neighbourhood=found.neighbourhood,
        states=found.states,
        name=name,
        text=f"@RULE {name}\n{about}{''.join(kept)}".rstrip() + "\n",
        places=found.places,
        lookup=found.lookup,
        colours=_colours(lines.get("COLORS", []), found.states),
        state_names={int(match[1]): match[2][:40] for match in names if match},
    )


def _sections(text: str) -> dict[str, tuple[int, str]]:
    """The number of the first line of each, and its text. Of two alike, the first is used."""
    text = re.sub(r"\r+\n?", "\n", text).expandtabs(4)
    starts, line = [*_SECTION.finditer(text)], 1
    sections: dict[str, tuple[int, str]] = {}
    for start, end in zip(starts, [*(one.start() for one in starts[1:]), len(text)], strict=False):
        line += 0 if sections else text.count("\n", 0, start.start())
        sections.setdefault(start[1], (line, text[start.start() : end]))
        line += text.count("\n", start.start(), end)
    return sections


def _lines(first: int, section: str) -> _Lines:
    """Without the heading, comments or blank lines."""
    bare = (line.partition("#")[0].strip() for line in section.split("\n")[1:])
    return [(number, line) for number, line in enumerate(bare, first + 1) if line]


@contextmanager
def _on_line(number: int) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        raise BadInput(f"line {number}: {error}") from None


def _settings(lines: _Lines, *names: str) -> tuple[dict[str, str], _Lines]:
    """The settings at the top of a section, and the lines after them."""
    found = {}
    for _, line in lines:
        if not (match := _SETTING.fullmatch(line)) or match[1] in found:
            break
        found[match[1]] = match[2]
    for name in names:
        if name not in found:
            raise BadInput(f"{name} must be given before the transitions")
    return found, lines[len(found) :]


def _state_count(text: str) -> int:
    if not (re.fullmatch("[0-9]{1,3}", text) and 2 <= int(text) <= MOST_STATES):
        raise BadInput(f"a rule has from 2 to {MOST_STATES} states, not {text:.20}")
    return int(text)


def _tree(lines: _Lines) -> _Transitions:
    """Each line is a node: its height, and for each state a lower node or, at height 1, a state."""
    settings, lines = _settings(lines, "num_states", "num_neighbors", "num_nodes")
    states = _state_count(settings["num_states"])
    places = _TREE_PLACES[one_of(_TREE_PLACES, "number of neighbours", settings["num_neighbors"])]
    if settings["num_nodes"] != str(len(lines)) or not lines:
        raise BadInput(f"num_nodes is {settings['num_nodes']:.20}, but it has {len(lines)} nodes")
    node = re.compile(rf"[1-9](?:\s++[0-9]{{1,9}}+){{{states}}}", re.A)
    for number, line in lines:
        if not node.fullmatch(line):
            raise BadInput(f"line {number}: a node should be a height and {states} numbers")
    table = np.fromstring(" ".join(line for _, line in lines), np.int32, sep=" ")
    heights, rows = table[:: states + 1], table.reshape(len(lines), -1)[:, 1:]
    earlier = rows < np.arange(len(rows))[:, None]
    lower = earlier & (heights[rows * earlier] == heights[:, None] - 1)
    for broken in np.flatnonzero(
        ~np.where(heights[:, None] == 1, rows < states, lower).all(axis=1)
    ):
        raise BadInput(f"line {lines[broken][0]}: this node leads to one that does not fit")
    if heights[-1] != len(places):
        raise BadInput(f"its last node should have the height {len(places)}")
    around = Neighbourhood.MOORE if len(places) == 9 else Neighbourhood.VON_NEUMANN
    return _Transitions(states, around, places, DecisionTree(rows, heights == 1))


def _table(lines: _Lines) -> _Transitions:
    settings, lines = _settings(lines, "n_states", "neighborhood", "symmetries")
    states = _state_count(settings["n_states"])
    neighbourhood, ring = _RINGS[one_of(_RINGS, "neighborhood", settings["neighborhood"])]
    table = _Table(states, len(ring), settings["symmetries"].lower())
    for done, (number, line) in enumerate(lines):
        progress.report(done, len(lines))
        with _on_line(number):
            table.add(line)
    return _Transitions(states, neighbourhood, (CENTRE, *ring), table.lookup())


class _Table:
    """Turns a table's lines into transitions that have no variables and no symmetries."""

    def __init__(self, states: int, neighbours: int, symmetry: str) -> None:
        self._states, self._neighbours = states, neighbours
        self._orders = None if symmetry == "permute" else _orders(symmetry, neighbours)
        self._values = {str(state): [state] for state in range(states)}
        """What each word stands for. Variables join the states."""
        self._sets = {frozenset({state}): state for state in range(states)}
        """A number for each set of states. The set of one state has that state's number."""
        self._rows: list[NDArray[np.int32]] = []
        self._count = 0

    def add(self, line: str) -> None:
        if variable := _VARIABLE.fullmatch(line):
            members = (state for word in _words(variable[2]) for state in self._meaning(word))
            self._values[variable[1]] = [*dict.fromkeys(members)]
            return
        words = [*line] if line.isdigit() else _words(line)
        if len(words) < (length := self._neighbours + 2):
            raise BadInput(f"a transition should have {length} states, with commas between them")
        *inputs, output = words = words[:length]
        values = {word: self._meaning(word) for word in words}
        if len(values[output]) != 1 and output not in inputs:
            raise BadInput(f"{output[:40]!r} gives the next state, so it must be an input too")
        # A repeated variable has one value. As in Golly, the first by name varies fastest.
        bound = sorted((word for word, n in Counter(words).items() if n > 1), reverse=True)
        self._check_room(prod(len(values[word]) for word in bound))
        numbers = {word: self._number(states) for word, states in values.items()}
        for chosen in product(*(values[word] for word in bound)):
            numbers.update(zip(bound, chosen, strict=True))
            self._add_turns(*(numbers[word] for word in words))

    def lookup(self) -> Transitions:
        anything = [self._number(range(self._states))] * self._neighbours
        unchanged = np.array([[state, *anything, state] for state in range(self._states)], np.int32)
        rows = np.vstack([*self._rows, unchanged])
        sets = np.zeros((len(self._sets), self._states), np.bool_)
        for members, number in self._sets.items():
            sets[number, [*members]] = True
        return Transitions(sets, rows[:, :-1], rows[:, -1].copy())

    def _add_turns(self, centre: int, *rest: int) -> None:
        *ring, output = rest
        if self._orders:
            rings = np.array([*{tuple(ring[n] for n in order) for order in self._orders}])
        else:
            distinct = sorted(set(ring))
            rings = np.take(distinct, _shuffles(tuple(sorted(map(distinct.index, ring)))))
        self._check_room(len(rings))
        self._count += len(rings)
        rows = np.empty((len(rings), self._neighbours + 2), np.int32)
        rows[:, 0], rows[:, 1:-1], rows[:, -1] = centre, rings, output
        self._rows.append(rows)

    def _check_room(self, more: int) -> None:
        if self._count + more > MAX_TRANSITIONS:
            raise BadInput(
                f"with its variables and symmetries, it has over {MAX_TRANSITIONS:,} transitions"
            )

    def _meaning(self, word: str) -> list[int]:
        if not (values := self._values.get(word) or self._values.get(word.lstrip("0") or "0")):
            raise BadInput(f"{word[:40]!r} is neither a state nor a variable that is defined above")
        return values

    def _number(self, states: Sequence[int]) -> int:
        return self._sets.setdefault(frozenset(states), len(self._sets))


def _words(text: str) -> list[str]:
    return re.findall(r"[^\s,{}]+", text)


def _orders(symmetry: str, size: int) -> list[list[int]]:
    """The ways in which a ring of that many neighbours may be turned or mirrored."""
    named = re.fullmatch(r"none|(?:rotate([23468]))?(reflect(?:_horizontal)?)?", symmetry)
    if not named or size % (turns := int(named[1] or 1)):
        raise BadInput(f"the symmetry {symmetry[:40]!r} does not go with this neighborhood")
    if named[2] and size == 2:  # A line has no north for the mirror to keep in place.
        turns = 2
    ways = product((1, -1) if named[2] else (1,), range(0, size, size // turns))
    return [[(way * place + turn) % size for place in range(size)] for way, turn in ways]


@cache
def _shuffles(ring: tuple[int, ...]) -> NDArray[np.uint8]:
    return np.array([*set(permutations(ring))], np.uint8)


def _colours(lines: _Lines, states: int) -> dict[int, Colour]:
    """A line gives a state and its colour, or the two ends of a gradient over all the states."""
    colours = _gradient(_RED, _YELLOW, states)
    for _, line in lines:
        start = re.match(r"(?:[0-9]{1,9}(?![0-9])[\s,]*)*", line, re.A)
        numbers = [min(int(word), 255) for word in _words(start[0] if start else "")]
        if len(numbers) == 6:
            colours = _gradient(numbers[:3], numbers[3:], states)
        elif len(numbers) >= 4 and numbers[0] in colours:
            colours[numbers[0]] = numbers[1], numbers[2], numbers[3]
    return colours


def _gradient(first: Sequence[int], last: Sequence[int], states: int) -> dict[int, Colour]:
    shades = np.linspace(first, last, states - 1).astype(int).tolist()
    return {state: (red, green, blue) for state, (red, green, blue) in enumerate(shades, 1)}

"""Life's zoo, as a pilot meets it. Replays depend on all of this but the words."""

from dataclasses import dataclass, replace
from enum import Enum, auto


class Approach(Enum):
    AIMED = auto()
    """On a course for the ship, from as far off as the walls allow."""
    NEAR = auto()
    FAR = auto()
    AROUND = auto()
    """In a ring, with the ship at its middle."""


@dataclass(frozen=True, eq=False)
class Enemy:
    name: str
    advice: str
    cells: str
    """In RLE."""
    worth: int
    """Turned whole, it counts as this many cells more."""
    approach: Approach
    period: int = 0
    """0 for a bomb, which never repeats."""
    moves: tuple[int, int] = (0, 0)
    """In a period."""
    count: int = 1
    group: str = ""
    """What several of it are called."""

    @property
    def title(self) -> str:
        return self.group or self.name

    def grouped(self, count: int, group: str, advice: str) -> "Enemy":
        return replace(self, count=count, group=group, advice=advice)


_AIMED, _NEAR, _FAR, _AROUND = Approach
_GLIDER = Enemy(
    "Glider", "Slow and slanting. One bolt turns it.", "bo$2bo$3o!", 10, _AIMED, 4, (1, 1)
)
_SPACESHIP = Enemy(
    "Spaceship", "Twice as fast, and straight. Step aside, then fire.",
    "o2bo$4bo$o3bo$b4o!", 12, _AIMED, 4, (2, 0),
)  # fmt: skip

ENEMIES = {
    "glider": _GLIDER,
    "flock": _GLIDER.grouped(3, "Glider flock", "Three abreast. Sweep your aim along them."),
    "spaceship": _SPACESHIP,
    "fleet": _SPACESHIP.grouped(4, "Fleet", "Turn one, and fly through the gap."),
    "heavyweight": Enemy(
        "Heavyweight", "Turn all of it, or the red end takes it back.",
        "2b2o$o4bo$6bo$o5bo$b6o!", 16, _AIMED, 4, (2, 0),
    ),
    "schick": Enemy(
        "Schick engine", "Two tugs and a tail. Get beside it and rake its length.",
        "bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!",
        40, _AIMED, 12, (-6, 0),
    ),
    "weekender": Enemy(
        "Weekender", "Slow and wide. It takes several bolts.",
        "bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
        30, _AIMED, 7, (0, -2),
    ),
    "bomb": Enemy(
        "R-pentomino", "A bomb: one bolt now, or twenty later.", "b2o$2o$bo!", 15, _NEAR
    ),
    "pi": Enemy(
        "Pi-heptomino", "It falls on whoever stands still. Keep moving.", "3o$obo$obo!", 15, _NEAR
    ),
    "acorn": Enemy(
        "Acorn", "It lands far off, and grows into a forest. Go and get it.",
        "bo$3bo$2o2b3o!", 20, _FAR,
    ),
    "replicator": Enemy(
        "Replicator", "Under this rule it copies itself. Turn it, and the copies are yours.",
        "2b3o$bo2bo$o3bo$o2bo$3o!", 20, _FAR,
    ),
    "minefield": Enemy(
        "Toad", "Mines all round you. Shoot a way out, or dash.",
        "b3o$3o!", 4, _AROUND, 2, count=6, group="Toad minefield",
    ),
    "pulsar": Enemy(
        "Pulsar", "A mine in four quarters. Turn them all, and it is a full reload.",
        "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo"
        "2$2b3o3b3o!", 30, _NEAR, 3,
    ),
    "pentadecathlon": Enemy(
        "Pentadecathlon", "A mine that lashes out at both ends. Come at it from the side.",
        "2bo4bo$2ob4ob2o$2bo4bo!", 20, _NEAR, 15,
    ),
    "galaxy": Enemy(
        "Kok's galaxy", "A spinning mine. Red spreads back unless you keep firing.",
        "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!", 30, _NEAR, 8,
    ),
    "shuttle": Enemy(
        "Queen bee", "She flies between two blocks. Hit her as she turns.",
        "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", 25, _FAR, 30,
    ),
    "minelayer": Enemy(
        "Blinker puffer", "It lays mines. Turn its head, and it lays ammunition.",
        "3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!",
        35, _AIMED, 8, (-4, 0),
    ),
    "puffer": Enemy(
        "Puffer train", "Its smoke fills the sky. Turn the engine first.",
        "3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!", 40, _AIMED, 20, (10, 0),
    ),
    "rake": Enemy(
        "Space rake", "A gun that flies. Its gliders go out sideways.",
        "11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$8b4o3b2ob"
        "2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!", 50, _AIMED, 20, (10, 0),
    ),
    "gun": Enemy(
        "Gosper gun", "It fires for ever. Turn it, and it fires for you.",
        "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo"
        "3bo$12b2o!", 60, _FAR, 30,
    ),
    "simkin": Enemy(
        "Simkin gun", "A slow gun in scattered pieces. Find every one.",
        "2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$21b"
        "3o$23bo!", 60, _FAR, 120,
    ),
}  # fmt: skip

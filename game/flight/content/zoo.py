"""The Life patterns of which seeds and enemies are made."""

from game.flight.patterns import Pattern

GLIDER = Pattern("Glider", "bo$2bo$3o!", 4, (1, 1))
SPACESHIP = Pattern("Spaceship", "o2bo$4bo$o3bo$b4o!", 4, (2, 0))
HEAVYWEIGHT = Pattern("Heavyweight", "2b2o$o4bo$6bo$o5bo$b6o!", 4, (2, 0))
R_PENTOMINO = Pattern("R-pentomino", "b2o$2o$bo!")
PI_HEPTOMINO = Pattern("Pi-heptomino", "3o$obo$obo!")
REPLICATOR = Pattern("Replicator", "2b3o$bo2bo$o3bo$o2bo$3o!")
PENTADECATHLON = Pattern("Pentadecathlon", "2bo4bo$2ob4ob2o$2bo4bo!", 15)
PULSAR = Pattern(
    "Pulsar", period=3,
    cells="2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$"
    "o4bobo4bo2$2b3o3b3o!",
)  # fmt: skip
BLINKER_PUFFER = Pattern(
    "Blinker puffer", period=8, moves=(-4, 0),
    cells="3bo$bo3bo$o$o4bo$5o4$b2o$2ob3o$b4o$2b2o2$5b2o$3bo4bo$2bo$2bo5bo$2b6o!",
)  # fmt: skip
SPACE_RAKE = Pattern(
    "Space rake", period=20, moves=(10, 0),
    cells="11b2o5b4o$9b2ob2o3bo3bo$9b4o8bo$10b2o5bo2bo2$8bo$7b2o8b2o$6bo9bo2bo$7b5o4bo2bo$"
    "8b4o3b2ob2o$11bo4b2o4$18b4o$o2bo13bo3bo$4bo16bo$o3bo12bo2bo$b4o!",
)  # fmt: skip
GOSPER_GUN = Pattern(
    "Gosper gun", period=30,
    cells="24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5"
    "bo7bo$11bo3bo$12b2o!",
)  # fmt: skip
SCHICK_ENGINE = Pattern(
    "Schick engine", period=12, moves=(-6, 0),
    cells="bo2bo$o$o3bo$4o9b2o$6b3o5b2o$6b2ob2o6b3o$6b3o5b2o$4o9b2o$o3bo$o$bo2bo!",
)  # fmt: skip
WEEKENDER = Pattern(
    "Weekender", period=7, moves=(0, -2),
    cells="bo12bo$bo12bo$obo10bobo$bo12bo$bo12bo$2bo3b4o3bo$6b4o$2b4o4b4o2$4bo6bo$5b2o2b2o!",
)  # fmt: skip
PUFFER_TRAIN = Pattern(
    "Puffer train", period=20, moves=(10, 0),
    cells="3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!",
)  # fmt: skip
SIMKIN_GUN = Pattern(
    "Simkin gun", period=120,
    cells="2o5b2o$2o5b2o2$4b2o$4b2o5$22b2ob2o$21bo5bo$21bo6bo2b2o$21b3o3bo3b2o$26bo4$20b2o$20bo$"
    "21b3o$23bo!",
)  # fmt: skip
ACORN = Pattern("Acorn", "bo$3bo$2o2b3o!")
TOAD = Pattern("Toad", "b3o$3o!", 2)
GALAXY = Pattern("Kok's galaxy", "6ob2o$6ob2o$7b2o$2o5b2o$2o5b2o$2o5b2o$2o$2ob6o$2ob6o!", 8)
QUEEN_BEE = Pattern("Queen bee", "9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!", 30)
FIGURE_EIGHT = Pattern("Figure eight", "2o$2obo$4bo$bo$2bob2o$4b2o!", 8)
OCTAGON = Pattern("Octagon", "3b2o$2bo2bo$bo4bo$o6bo$o6bo$bo4bo$2bo2bo$3b2o!", 5)

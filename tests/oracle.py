"""Life with every plugin, square by square, written from the rules and sharing no engine code."""

from collections import Counter, defaultdict

TEAMS = "RBGY"
ALIVE = "o" + TEAMS
AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def parse(picture, x=0, y=0):
    return {
        (x + column, y + row): glyph
        for row, line in enumerate(picture.split())
        for column, glyph in enumerate(line)
        if glyph != "."
    }


def squares_of(board):
    return parse(board.picture(), board.box.x, board.box.y)


def rim(width, height):
    """The squares just outside a board."""
    ends = [(x, y) for x in range(-1, width + 1) for y in (-1, height)]
    return ends + [(x, y) for x in (-1, width) for y in range(height)]


def shown(births, survivals, generation, neighbours=8):
    """The counts for a board that shows only what differs from the background."""
    if 0 not in births:
        return births, survivals
    stays_lit = neighbours in survivals
    lit, lit_next = stays_lit or generation % 2 == 1, stays_lit or generation % 2 == 0

    def differs_next(differs, count):
        alive, count = differs != lit, neighbours - count if lit else count
        return (count in (survivals if alive else births)) != lit_next

    return [[n for n in range(neighbours + 1) if differs_next(one, n)] for one in (False, True)]


def step(world, births=(3,), survivals=(2, 3), edge="infinite", size=None, teams=2, around=AROUND):
    if edge == "infinite":
        squares = set(world) | {(x + dx, y + dy) for x, y in world for dx, dy in AROUND}
    else:
        squares = {(x, y) for x in range(size[0]) for y in range(size[1])}

    def at(x, y):
        if edge == "wrap":
            x, y = x % size[0], y % size[1]
        if edge == "live" and (x, y) not in squares:
            return "@"
        return world.get((x, y), ".")

    # Each live square, or rock, is told to those that have it as a neighbour.
    parents = defaultdict(list)
    for x, y in [*world, *([] if edge == "infinite" else rim(*size))]:
        if (glyph := at(x, y)) in ALIVE + "@":
            for dx, dy in around:
                parents[x - dx, y - dy].append(glyph)

    after = {}
    for x, y in squares:
        here, live = world.get((x, y), "."), parents.get((x, y), ())
        if here in "#@" or (here in ALIVE and len(live) in survivals):
            after[x, y] = here
        elif here == "." and len(live) in births:
            after[x, y] = newborn([glyph for glyph in live if glyph in TEAMS], teams)
    return after


def newborn(parents, teams):
    if teams == 4 and len(parents) == len(set(parents)) == 3:
        return (set(TEAMS) - set(parents)).pop()
    ranked = Counter(parents).most_common(2)
    if not ranked or (len(ranked) == 2 and ranked[0][1] == ranked[1][1]):
        return "o"
    return ranked[0][0]


def claim(ground, world):
    """Ground after the cells of `world` have stood on it."""
    return ground | {square: glyph for square, glyph in world.items() if glyph in TEAMS}


def tally(world):
    glyphs = list(world.values())
    return glyphs.count("R"), glyphs.count("B")

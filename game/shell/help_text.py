"""What the help screen says."""

from typing import NamedTuple

from game.modes.arena import arcade
from game.modes.arena import rules as arena
from game.modes.duel import rules as duel


class Example(NamedTuple):
    """What happens to the middle square of a picture. The engine works out the answer."""

    title: str
    picture: str
    text: str


EXAMPLES = {
    "The rules of Life: every square looks at its eight neighbours, and all change at once": (
        Example("Loneliness", "o.. .o. ...", "A cell with fewer than two neighbours dies."),
        Example("Survival", "o.. .oo .o.", "A cell with two or three neighbours lives on."),
        Example("Crowding", "o.o .o. oo.", "A cell with four or more neighbours dies."),
        Example("Birth", "o.o ... .o.", "A free square with exactly three neighbours comes alive."),
    ),
    "What Cellfront adds": (
        Example(
            "Teams", "R.B ... .R.", "A newborn takes the colour that most of its parents have."
        ),
        Example("Ties", "R.B ... .o.", "With no majority the newborn is a plain cell."),
        Example(
            "Walls", "o.o .#. .o.", "A wall never holds a cell, and counts as a dead neighbour."
        ),
        Example("Rocks", "@.@ ... .o.", "A rock never changes, and counts as a live neighbour."),
    ),
}
GUIDES = {
    "Puzzles": (
        "Place pieces inside the dashed area, then press Space. The goals are on the right, and "
        "lettered areas are their targets.",
        "If it fails, the panel says why and red frames show where. Space brings back the start, "
        "with your pieces still in place.",
        "Point at any square to see its neighbours and its fate. With counts on, green numbers "
        "will be born and red ones will die.",
        "Gold dots show where the stamp in hand would fly, and grey ones where the last try went.",
        "Par earns three stars, one piece more earns two, and any solution earns one.",
    ),
    "Editor": (
        "Choose a brush on the left and a shape below. Drag a line or a rectangle, or click its "
        "two corners. The right button erases.",
        "A mirror repeats every stroke, and swaps red for blue on the far side.",
        "The Level tab sets the mode and the words. For a puzzle, mark a build area and targets, "
        "then set goals and a budget on the Puzzle tab.",
        "F5 tests the level and comes back. Solving a puzzle there records its solution and par.",
        "Saved levels are in Wall levels on the title menu, under Yours.",
    ),
    "Patterns": (
        "Found a pattern on the web? Copy its RLE and paste it into the sandbox, or drop its file "
        "on the window.",
        "The game reads RLE, plaintext, Life 1.05 and 1.06, macrocell and bare pictures, gzipped "
        "or not.",
        "The library has classics to watch and to stamp.",
        "With the Select tool, drag a rectangle, then drag it away, turn it, or copy it.",
        "Export writes the selection or the whole board, as a pattern, a picture or an animation.",
    ),
    "Lens": (
        "Nearly every soup ends as still lifes, oscillators and spaceships. The lens colours "
        "them light blue, light green and red, in the sandbox and in Clash.",
        "Point at one for its name, period and speed. The census counts each kind.",
        "The sandbox's timeline says when the board has died out, stood still or begun to repeat.",
        "Drag it back to see how. Gold marks are your edits, and playing on repeats them. Draw, "
        "and a new future begins.",
    ),
    "Arena": (
        "A square belongs to the last colour that lived on it, so tracks are territory.",
        f"Every second, whoever holds more ground scores 1. First to {arena.TARGET} wins, or "
        f"whoever leads after {arena.TIME_LIMIT // 60} minutes.",
        f"Stamps cost energy. It grows by {arena.INCOME} a second and stops at "
        f"{arena.MOST_ENERGY}, so keep spending it.",
        f"Build in your third of the board, or within {arena.REACH} squares of your own cells, "
        "but never in your rival's third. The dashed line shows where.",
        "The dots foretell a stamp's path, and the number is what it adds to your lead over the "
        "next six seconds.",
        "Gliders fly on the slant and spaceships straight. Bombs spread. A block stops a ship, or "
        "stirs up what it touches.",
    ),
    "Duel": (
        "Wipe out the other colour. If both last for "
        f"{duel.ROUNDS} rounds, the one with more cells wins.",
        "On your turn, kill any live cell; or give birth on a free square and give up two cells "
        "of your own; or pass. One generation follows every move.",
        "Each square shows what comes next: a bright cell lives on, a faint one will die, and a "
        "small one will be born.",
        "Try a move, and gold corners mark all that it changes. Nothing happens until you confirm.",
        "A newborn takes the colour of most of its parents, so one cell of yours beside a rival's "
        "colony can turn all of it.",
        "A block of four heals after any kill. To break one, give birth beside it.",
    ),
    "Clash": (
        "Every team starts with the same colony. Most cells at the end wins.",
        "You have a few cells to drop on free squares. A bomb beside your rival's quiet cells "
        "can take them over.",
        "You play red. Click another team's card to play that colour, or to take turns with a "
        "friend.",
        "It ends when one colour is left, the board settles, or time runs out.",
    ),
}
MODES = {
    "Arcade run": (
        f"{len(arcade.OPPONENTS)} Arena matches against ever stronger bots, with {arcade.LIVES} "
        "lives.",
        "A defeat costs a life, and you try that round again.",
        "Wide wins in late rounds score the most. The ten best runs make the table.",
    ),
    "Sandbox": (
        "Draw cells with a brush, or stamp a shape, and press Space to let time run.",
        "Nothing can go wrong: undo takes back any change, and Home returns to the start.",
        "The panel changes the size, the edge, the rule, the plugins and the colours.",
    ),
    "Wall levels": (
        "Each is a sandbox with something going on, and a line that says what to try.",
        "A pink ring marks a mutant: a plain cell that lands at random, whatever the rule says.",
        "Save any board, and it joins them.",
    ),
}

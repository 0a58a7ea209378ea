"""The Duel's controls."""

from game.parts.controls import DELETE, letter
from game.ui.intents import Intent, legend

POINT = legend("Click", "Choose", "Choose a square")
MARK = legend("Enter", "Choose", "Choose the square at the cursor")
END_TURN = letter("end turn", "Space", "Confirm", "Confirm the move")
TAKE_BACK = Intent(
    "take back", DELETE.keys, "Backspace", "Take back", "Take it back (also right click)"
)
PASS_TURN = letter("pass", "P", "Pass", "Pass")

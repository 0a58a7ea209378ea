"""The Duel's controls."""

from game.parts.controls import DELETE, letter
from game.ui.intents import Intent, legend

POINT = legend("Click", "Choose", "Choose a square")
MARK = legend("Enter", "Choose", "Choose the square at the cursor")
END_TURN = Intent("end turn", "space pad:x", "Space", "Confirm", "Confirm the move")
TAKE_BACK = Intent(
    "take back",
    f"{DELETE.keys} pad:lt",
    "Backspace",
    "Take back",
    "Take it back (also right click)",
)
PASS_TURN = Intent("pass", "p pad:y", "P", "Pass", "Pass")
SKIP = letter("skip first duel", "K", "Skip", "Skip the lesson")

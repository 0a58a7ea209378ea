"""The Duel's controls."""

from game.parts.controls import letter
from game.ui.intents import Intent, legend

POINT = legend("Click", "Choose", "Choose a square")
MARK = legend("Enter", "Choose", "Choose the square at the cursor")
END_TURN = Intent("end turn", "space pad:x", "Confirm", "Confirm the move")
TAKE_BACK = Intent(
    "take back",
    "backspace delete pad:lt",
    "Take back",
    "Take it back (also right click)",
)
PASS_TURN = Intent("pass", "p pad:y", "Pass", "Pass")
SKIP = letter("skip first duel", "K", "Skip", "Skip the lesson")

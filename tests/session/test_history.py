"""Undo."""

from itertools import islice

from game import from_picture
from game.session import history
from game.session.history import History


def test_history_drops_its_oldest_states_when_heavy(monkeypatch):
    boards = list(islice(from_picture("ooo", edge="wrap").generations(), 10))
    monkeypatch.setattr(history, "MAX_BYTES", 3 * boards[0].cells.words.nbytes)
    past = History(boards[0], lambda board: [board])
    for board in boards[1:]:
        past.do(board)
    assert [board.generation for board in past.past] == [6, 7, 8]

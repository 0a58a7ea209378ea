"""Replays: what is stored comes back, and what is damaged is named."""

import random
from dataclasses import replace

import pytest
from helpers import DUEL, DUELS, GAMES, STORED, fixture, load_replay, read_replay, replay_of

from game import BadInput
from game.storage import replays


@pytest.mark.parametrize("name", ["arena-1", "duel-1"])
def test_format_1_replays_still_play(name):
    stored = load_replay(STORED / f"{name}.replay")
    session = stored.playback().session
    session.finish()
    again = replay_of(session)
    assert (again.inputs, again.result) == (stored.inputs, stored.result)


def test_a_saved_match_keeps_any_text_and_never_replaces_another():
    level = replace(DUELS[2], name="\"\"\"ライフ\\n''' <b>/..")
    played = fixture("duel", level, 8, ("scout", "tactician")).session()
    end = played.finish()
    first, second = (replays.save(replay_of(played, ('Árvíz "', "\\"))) for _ in range(2))
    assert {first, second} == set(replays.saved()) and first != second
    replay, playback = replays.load_level_or_replay(first, GAMES)
    assert (replay.players.names, playback.state.level.name) == (('Árvíz "', "\\"), level.name)
    playback.jump(3)
    assert playback.state.course == end.course[:4]
    assert playback.finish().board.picture() == end.board.picture()


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("format = 1\nseed", "format = 4\nseed", "format 4, from a newer Cellfront"),
        ("seed = 3", "seed = 5", "damaged"),
        ("seed = 3", 'seed = "3"', "'seed' should be a whole number"),
        ('"0 ', '"0 jump ', "the move 'jump .* at tick 0 .*not a Duel move"),
        ('"0 ', '7, "0 ', r"'moves\[0\]' should be text in quotes"),
        ("]\nlevel", '"199 kill 1,1"]\nlevel', "do not lead to its result"),
        ("generation = ", "generation = 1", "do not lead to its result"),
        ("[result]", "[other]", "'result' is missing"),
        ('mode = "duel"', 'mode = "clash"', "damaged: the move .* not a Clash move"),
        ('mode = "duel"', 'mode = "arena"', "damaged: the move .* not an Arena move"),
        ("#", "?", "in its level, line"),
    ],
)
def test_a_damaged_replay_says_how(tmp_path, old, new, cause):
    path = tmp_path / "match.replay"
    assert old in DUEL
    path.write_text(DUEL.replace(old, new, 1))
    with pytest.raises(BadInput, match=f"match.replay: .*{cause}"):
        replays.load_level_or_replay(path, GAMES)


def test_a_mangled_replay_is_refused_or_plays_the_same():
    rng, whole = random.Random(0), read_replay(DUEL).playback().session.finish()
    for _ in range(150):
        cut = rng.randrange(len(DUEL))
        text = DUEL[:cut] + rng.choice(["", rng.choice('09"\n,[-') + DUEL[cut + 1 :]])
        try:
            assert read_replay(text).playback().session.finish().course == whole.course
        except BadInput as error:
            assert "replay" in str(error)

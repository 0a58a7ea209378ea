"""The rules of a Clash."""

from dataclasses import replace

import pytest
from helpers import after

from game import BadInput, Mutants, Teams, from_picture
from game.engine import Squares
from game.formats.level import Level
from game.modes.clash.rules import RULES, Clash, ClashSettings, Drop, Ending, fits_teams
from game.plugins.teams import team_populations
from game.rules.shapes import line
from game.storage import library

RED, BLUE = Teams.layers[:2]


MAPS = {entry.contents.name: entry.contents for entry in library.shipped("clash")}


ROW = line((0, 0), (3, 0))


def level(picture, edge="dead", **options):
    return Level.of(from_picture(picture.replace(" ", "\n"), edge=edge, **options))


def finished(match):
    while not match.ending:
        match = match.step()
    return match


class TestClash:
    @pytest.mark.parametrize("teams", [2, 3, 4])
    def test_starts_are_equal_and_stay_so_without_mutants(self, teams):
        maps = [level for level in MAPS.values() if fits_teams(level, teams)]
        assert len(maps) >= 3
        for level in maps:
            board = Clash.start(ClashSettings(level, teams, seed=5)).board
            calm = board.using(p for p in board.plugins if p.name != "mutants")
            for state in (board, calm.after(40)):
                counts = list(team_populations(state).values())
                assert counts == [counts[0]] * teams and counts[0] > 0

    def test_lopsided_walls_make_no_fair_map(self):
        assert fits_teams(level("#... ...#"), 2)
        assert not fits_teams(level("#... ...."), 2)

    def test_a_seed_decides_the_match_and_the_storm_breaks_the_tie(self):
        settings = ClashSettings(MAPS["Open field"], limit=300)
        results = [finished(Clash.start(replace(settings, seed=seed))) for seed in (1, 1, 2)]
        assert results[0].populations == results[1].populations != results[2].populations
        assert all(result.leader for result in results)

    def calm(self, picture, **settings):
        return Clash.start(
            ClashSettings(level(picture, plugins=[Mutants(rate=0)]), **settings, seed=1)
        )

    def test_the_last_colour_alive_wins(self):
        match = finished(self.calm("RR...B RR...."))
        assert (match.ending, match.leader, match.board.generation) == (Ending.LAST_ALIVE, RED, 1)

    def test_a_repeating_board_has_settled(self):
        match = finished(self.calm("....... RRR..BB .....BB"))
        assert (match.ending, match.leader, match.board.generation) == (Ending.SETTLED, BLUE, 2)

    def test_a_state_is_the_same_whatever_became_of_its_successors(self):
        first = self.calm("......... RRR...BBB .........")
        second = first.step()
        ends = [finished(state) for state in (first, second, first)]
        assert [(end.ending, end.tick, end.period) for end in ends] == [(Ending.SETTLED, 2, 2)] * 3
        assert (first.ending, second.ending) == (None, None)
        with pytest.raises(TypeError):
            first.reserves["red"] = 0

    def test_equal_numbers_at_the_limit_draw(self):
        match = finished(self.calm("......... RRR...BBB .........", limit=1))
        assert (match.ending, match.leader) == (Ending.LIMIT, None)

    def test_nothing_settles_while_mutants_fall(self):
        sealed = level("RR#BB#. RR#BB#.")
        match = finished(Clash.start(ClashSettings(sealed, seed=1)))
        assert match.ending is Ending.SETTLED and match.board.generation > RULES.storm

    @pytest.mark.parametrize(("refill", "left"), [(True, [1, 2, 5]), (False, [1, 1, 1])])
    def test_reserves_refill_up_to_their_size(self, refill, left):
        settings = ClashSettings(MAPS["Open field"], reserve=5, refill=refill)
        match = Clash.start(replace(settings, seed=1)).act(Drop(RED, ROW))
        later = [after(match, n) for n in (9, 10, 60)]
        assert [dict(one.reserves) for one in later] == [{"red": n, "blue": 5} for n in left]

    def test_drops_are_limited_and_only_on_free_squares(self):
        match = self.calm("....#B RR....", reserve=5).act(Drop(RED, ROW))
        assert (match.reserves, match.populations["red"]) == ({"red": 1, "blue": 5}, 6)
        assert match.act(Drop(BLUE, line((0, 1), (3, 1)))).board.picture() == "RRRR#B\nRRBB.."
        assert match.act(Drop(BLUE, line((0, 1), (3, 1)))).reserves["blue"] == 3
        with pytest.raises(BadInput, match="only 1 cell left"):
            match.act(Drop(RED, line((2, 1), (3, 1))))
        for x in (0, 4, 5, 6):
            with pytest.raises(BadInput, match="free squares"):
                match.act(Drop(BLUE, Squares.at([x], [0])))

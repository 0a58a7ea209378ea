"""The ladder: a match against each bot in turn. It is stored while it lasts, and then its score."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from game import notices
from game.engine import BadInput, Chance
from game.formats import tables
from game.formats.digest import of_text
from game.formats.level import Level
from game.formats.tables import Count
from game.modes.dogfight.content import CURRENT_RULES
from game.modes.dogfight.contract import GAME
from game.modes.dogfight.rules.state import DogfightSettings
from game.rules.match import Pair, Side, ahead
from game.session import replay_file
from game.session.bot import BOTS
from game.session.game import Table
from game.session.replay import Replay
from game.storage import library, paths, saved_games
from game.storage.saved_games import SaveFile
from game.storage.scores import Score, ScoreFile

PLAYER, LIVES = Side.BLUE, 3
_FORMAT, _KIND = 1, "ladder"


class LadderScore(Score, frozen=True, kw_only=True):
    beaten: Count
    """How many of the bots."""

    @property
    def achievement(self) -> str:
        return f"{self.beaten} beaten"


class LadderScores(ScoreFile[LadderScore]):
    version, title, row_type = 1, "file of ladder scores", LadderScore

    @staticmethod
    def path() -> Path:
        return paths.mode_folder(GAME.id) / "scores.toml"


class Ladder(NamedTuple):
    seed: int
    beaten: int = 0
    lives: int = LIVES
    score: int = 0
    match: Replay | None = None
    """The one that is under way."""
    last_match: Replay | None = None
    """The last that was finished. It becomes the replay of the score."""

    @property
    def over(self) -> bool:
        return not self.lives or self.beaten == len(BOTS)

    @property
    def bots(self) -> tuple[str, None]:
        """By seat, for the next match."""
        return BOTS[self.beaten], None

    @property
    def settings(self) -> DogfightSettings:
        seed = Chance(self.seed, self.beaten, self.lives).below(1 << 30)
        return DogfightSettings(self.map(self.beaten), seed, CURRENT_RULES)

    def map(self, rung: int) -> Level:
        return Chance(self.seed, "maps").shuffled(library.shipped(GAME.id))[rung].level

    def after(self, score: Pair, replay: Replay) -> "Ladder":
        """Only a win scores, so that losing on purpose earns nothing. A draw is played again."""
        won, lost = ahead(score) is PLAYER, ahead(score) is PLAYER.rival
        earned = won * (self.beaten + 1) * score[PLAYER]
        return Ladder(
            self.seed, self.beaten + won, self.lives - lost, self.score + earned, None, replay
        )

    def row(self, initials: str) -> LadderScore:
        key = of_text(str((self.seed, self.beaten, self.score)))
        return LadderScore(
            initials=initials, points=self.score, beaten=self.beaten, date=str(date.today()), id=key
        )


class _File(Struct, omit_defaults=True):
    format: Count
    seed: int
    beaten: Count
    lives: Count
    score: Count
    match: Table | None = None
    last_match: Table | None = None


def new_file() -> SaveFile:
    return SaveFile(GAME.id, _KIND)


def exists() -> bool:
    return saved_games.exist(GAME.id, _KIND)


def under_way() -> list[Ladder]:
    return [ladder for _, ladder in saved_games.load(GAME.id, _read) if not ladder.over]


def latest(initials: str) -> tuple[SaveFile, Ladder] | None:
    """The newest that is unfinished. Any ended one whose score was not stored is entered first."""
    found = saved_games.load(GAME.id, _read)
    for file, ladder in found:
        try:
            if ladder.over:
                store(file, ladder, initials)
        except BadInput as error:
            notices.report(str(error))
    return next((one for one in found if not one[1].over), None)


def store(file: SaveFile, ladder: Ladder, initials: str) -> None:
    """Save a ladder or, if it is over, enter its score."""
    if ladder.over:
        LadderScores().enter_run(
            ladder.row(initials), ladder.last_match, file, lambda: _text(ladder)
        )
    else:
        file.write(_text(ladder))


def _text(ladder: Ladder) -> str:
    match, last = (replay_file.to_table(one) if one else None for one in ladder[-2:])
    return tables.dumps(tables.plain(_File(_FORMAT, *ladder[:4], match, last)))


def _read(text: str) -> Ladder:
    table = tables.parse(text)
    tables.check_format(tables.field(table, "format", Count), _FORMAT, "saved ladder")
    file = tables.convert(table, _File)
    if file.beaten > len(BOTS) or file.lives > LIVES:
        raise BadInput("its place is not on the ladder")
    stored = file.match, file.last_match
    match, last = (replay_file.from_table(one, {GAME.id: GAME}) if one else None for one in stored)
    return Ladder(file.seed, file.beaten, file.lives, file.score, match, last)

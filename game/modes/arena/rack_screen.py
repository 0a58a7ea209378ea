"""Choosing four of the stamps that a player has earned."""

from collections.abc import Sequence
from functools import partial

from pygame import Rect

from game.engine import BadInput, Board
from game.modes.arena import Options
from game.modes.arena.feats import FeatFile
from game.modes.arena.rules.arena import Arena
from game.modes.arena.rules.rule_sets import HILLS
from game.parts.board.tools import draw_cells
from game.parts.living_picture import LivingPicture, generations
from game.parts.screen import Host, Screen, page_header
from game.play import stamps
from game.play.match import Side
from game.play.stamps import StampKind
from game.plugins.ground import Ground
from game.plugins.teams import Teams
from game.ui import key_bar, theme
from game.ui.buttons import Card
from game.ui.canvas import Canvas
from game.ui.layout import centred, cut_bottom, cut_grid
from game.ui.widget import Widget
from game.view.synth import Cue

_SHOWN_FOR = 75
"""Generations."""
_SIDE = 36


class RackScreen(Screen):
    help_page = Arena.mode

    def __init__(self, host: Host, side: Side = Side.RED) -> None:
        """Blue's is the second person's."""
        super().__init__(host)
        self._side, self._key = side, ("rack", "second_rack")[side]
        self._options: Options = host.settings.modes[Arena.mode]
        self._feats = FeatFile()
        self._pictures = {
            stamp: LivingPicture(host, partial(generations, _alone(stamp, side), _SHOWN_FOR), 15)
            for stamp in self._feats.stamps
        }
        self._chosen = list(self._feats.rack(getattr(self._options, self._key)))

    def build(self, area: Rect) -> Sequence[Widget]:
        goal = f"Take {HILLS.rack} into a match. Put one back to make room for another."
        header = page_header(area, "Your stamps", goal, self.host.pop)
        room = centred(area, min(area.width, 1200), min(area.height - 16, 640))
        places = cut_grid(room, len(HILLS.prices), 5, room.height // 2 - 6, 12)
        cards = [
            Card(
                rect,
                str(stamp),
                partial(self._toggle, stamp),
                partial(self._draw, stamp),
                partial(self._chosen.__contains__, stamp),
            )
            for stamp, rect in zip(HILLS.prices, places, strict=True)
        ]
        return [*cards, *header]

    def update(self, elapsed: float) -> bool:
        pictures = () if self.host.look.calm else self._pictures.values()
        return sum(picture.update(elapsed) for picture in pictures) > 0

    def _toggle(self, stamp: StampKind) -> None:
        if stamp in self._chosen:
            self._chosen.remove(stamp)
        elif stamp not in self._pictures:
            raise BadInput(_how_to_earn(stamp))
        elif len(self._chosen) == HILLS.rack:
            raise BadInput(f"You have {HILLS.rack}. Put one back first.")
        else:
            self._chosen.append(stamp)
        self.host.sound(Cue.PLACE)
        setattr(self._options, self._key, " ".join(map(str, self._chosen)))

    def _draw(self, stamp: StampKind, canvas: Canvas, rect: Rect) -> None:
        room, picture = rect.inflate(-20, -20), self._pictures.get(stamp)
        text, line = cut_bottom(room, 38, 0), cut_bottom(room, 30)
        canvas.box(room, theme.PAGE, radius=0)
        if picture:
            picture.draw(canvas, room)
        else:
            draw_cells(canvas, room, stamps.posed(stamp, 0).mask, theme.FAINT, 12, "")
        canvas.text(
            str(stamp).title(), line.midleft, 20, theme.TEXT if picture else theme.DIM, bold=True
        )
        canvas.text(str(HILLS.prices[stamp]), line.midright, 20, theme.FOCUS, "midright", bold=True)
        canvas.paragraph(stamp.about if picture else _how_to_earn(stamp), text, 14)
        if stamp in self._chosen:
            key_bar.draw_cap(canvas, str(self._chosen.index(stamp) + 1), room.move(6, 19).topleft)


def _how_to_earn(stamp: StampKind) -> str:
    assert stamp.feat
    return f"To earn it: {stamp.feat.task}"


def _alone(stamp: StampKind, side: Side) -> Board:
    shape = stamps.posed(stamp, stamp.eastward)
    height, width = shape.mask.shape
    left = 2 if stamp.flies_straight else (_SIDE - width) // 2
    cells = shape.squares.moved(left, (_SIDE - height) // 2)
    board = Board.blank(_SIDE, _SIDE, plugins=[Teams(), Ground()])
    return board.painted({side.team.glyph: cells})

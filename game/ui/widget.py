"""What every widget can be asked to do."""

from collections.abc import Callable, Hashable, Sequence

from pygame import Rect

from game.ui import theme
from game.ui.canvas import Canvas, Point
from game.ui.intents import Click, Press, Wheel


class Widget:
    """A rectangle that draws itself. It reads its value through a function, never a copy."""

    focusable = True
    tangible = True
    """Whether the pointer meets it, or passes through to what is behind."""
    holds_pointer = True
    """Whether a press is its alone until the release, so that other buttons go unheard."""
    takes_text = False
    """Whether it wants typing, and so takes the focus when it is clicked."""

    def __init__(self, rect: Rect, id: str = "", label: str = "") -> None:
        self.rect = rect
        self.id = id
        """What it is known by in the next layout. The label is only shown."""
        self.label = label
        self.hint = ""
        self.hovered = self.focused = False
        self.children: Sequence[Widget] = ()

    @property
    def usable(self) -> bool:
        """Whether it is worth a visit just now."""
        return True

    def draw(self, canvas: Canvas) -> None:
        pass

    def looks(self) -> Hashable:
        """All that its picture depends on, so that the picture can be kept; or None."""
        return None

    def press(self, at: Point, button: Click) -> None:
        pass

    def drag(self, at: Point) -> None:
        pass

    def release(self) -> None:
        pass

    def hover(self, at: Point) -> None:
        pass

    def wheel(self, at: Point, turn: Wheel) -> bool:
        """Whether the wheel was of any use here."""
        return False

    def key(self, press: Press) -> bool:
        """Whether the key was of any use here."""
        return False

    def type(self, text: str) -> None:
        pass

    def enter(self) -> None:
        """The focus arrives."""

    def leave(self) -> None:
        """The focus goes."""

    def reveal(self, child: "Widget") -> None:
        """Bring a child into view."""

    def draw_focus(self, canvas: Canvas) -> None:
        canvas.box(self.rect.inflate(8, 8), line=theme.TEXT, radius=11, thickness=2)

    def complaint_anchor(self) -> Rect:
        """What a message about this widget should stand beside."""
        return self.rect

    def draw_face(self, canvas: Canvas, *, chosen: bool = False) -> None:
        fill = theme.RAISED if self.hovered else theme.PANEL
        canvas.box(self.rect, fill, theme.FOCUS if chosen else theme.LINE, thickness=1 + chosen)


class Drawing(Widget):
    """Something to look at, drawn by a function."""

    focusable = tangible = False

    def __init__(
        self, rect: Rect, paint: Callable[[Canvas, Rect], None], face: Hashable = None
    ) -> None:
        """One that never changes can give, as `face`, all that `paint` depends on."""
        super().__init__(rect)
        self._paint, self._face = paint, face

    def looks(self) -> Hashable:
        return self._face

    def draw(self, canvas: Canvas) -> None:
        self._paint(canvas, self.rect)


def plate(rect: Rect) -> Drawing:
    """What a dialog or a group of things stands on."""
    return Drawing(rect, lambda canvas, rect: canvas.box(rect, theme.WELL, theme.LINE, radius=12))


def heading(rect: Rect, text: str) -> Drawing:
    def paint(canvas: Canvas, rect: Rect) -> None:
        canvas.text(text.upper(), rect.midleft, theme.SMALL, theme.DIM, bold=True, width=rect.width)

    return Drawing(rect, paint)


def note(rect: Rect, text: str, size: int = theme.SMALL, *, centred: bool = False) -> Drawing:
    return Drawing(rect, lambda canvas, rect: canvas.paragraph(text, rect, size, centred=centred))

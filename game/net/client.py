"""What a player knows of a room, and what they can ask of it."""

from math import ceil
from time import monotonic

from game.engine import BadInput
from game.net import limits, rooms, terms
from game.net import messages as m
from game.net.follower import Follower
from game.net.invitation import Invitation
from game.net.link import Closed, Link, Lost, News
from game.play.match import AnyMatch, Side
from game.session.session import Signal

_MOST_NEWS = 50
"""At a time, so that a server which floods cannot hold up a frame."""
_SILENCE = 2
"""In a match, the server says something every second."""


class Client:
    def __init__(self, invitation: Invitation, name: str = "", mode: str = "") -> None:
        self.invitation, self.you = invitation, 0
        self.roster: m.Roster | None = None
        self.opening: AnyMatch | None = None
        """What is to be played next, as it would start."""
        self.follower: Follower | None = None
        self.closed = ""
        """Why it has ended, once it has."""
        self.on_refusal = Signal()
        """With the reason, unless it was a move."""
        self._lost: Lost | None = None
        self._heard_at = monotonic()
        name = m.plain(name, limits.LONGEST_NAME)
        self.link = Link(invitation.url, m.Hello(name, rooms.plugins(), invitation.room, mode=mode))

    @property
    def people(self) -> tuple[m.Person, ...]:
        return self.roster.people if self.roster else ()

    @property
    def own(self) -> m.Person | None:
        return next((person for person in self.people if person.number == self.you), None)

    @property
    def inside(self) -> bool:
        return bool(self.own and self.opening)

    @property
    def playing(self) -> Follower | None:
        return self.follower if self.follower and not self.follower.finished else None

    @property
    def notice(self) -> str:
        """Why nothing is happening, if there is a reason."""
        if self._lost:
            seconds = max(0, ceil(self._lost.until - monotonic()))
            return f"Your connection is lost. Trying again for {seconds} s."
        if not (follower := self.playing):
            return ""
        if monotonic() - self._heard_at > _SILENCE:
            return "Waiting for the server…"
        match follower.countdown:
            case m.Countdown(m.Wait.RETURN, seconds, Side() as side):
                name = follower.names[side]
                return f"{name} has lost the connection, and forfeits in {seconds} s."
            case m.Countdown(m.Wait.START, seconds) if follower.match.tick:
                return f"The match goes on in {seconds}."
        return ""

    def seated(self, side: Side) -> m.Person | None:
        return next((person for person in self.people if person.side is side), None)

    def update(self, elapsed: float, seconds: float) -> bool:
        """Take the news, follow the match for at most that long, and say whether there was any."""
        heard = 0
        try:
            while heard < _MOST_NEWS and not self.closed and (news := self.link.take()):
                heard, self._heard_at = heard + 1, monotonic()
                self._hear(news)
                if isinstance(news, m.Terms | m.Start):  # Those are work.
                    break
            heard += bool(self.follower and self.follower.follow(elapsed, seconds))
        except BadInput as error:
            self.closed, self.follower = m.plain(str(error)), None
            self.close()
        return bool(heard)

    def close(self) -> None:
        self.link.close()

    def _hear(self, news: News) -> None:
        follower = self.follower
        match news:
            case Closed(reason):
                self.closed, self._lost = reason or "The server has hung up.", None
            case Lost():
                self._lost = news
                if follower:
                    follower.cut_off = True
            case m.Welcome(room, _, you):
                self.invitation = self.invitation._replace(room=room)
                self.you, self._lost = you, None
            case m.Roster():
                self.roster = news
            case m.Terms():
                self.opening = terms.started(news, seed=0)
            case m.Start() if follower and follower.number == news.match:
                follower.resume(news)
            case m.Start():
                self.follower = Follower(news, self.you, self.link.send)
            case m.Refused(reason) if not (follower and follower.unanswered and not follower.end):
                self.on_refusal(reason)
            case _ if follower:
                follower.hear(news)

"""A server's address and a room's code, as one line: `192.168.1.20/KQZ7MP`."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import urlsplit

from game.engine import BadInput

PORT = 23323
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKMNPQRSTVWXZ234679", 6
"""No two of these look alike, and without vowels they spell no words."""
_FORM = re.compile(
    r"""(?P<scheme>wss?://)?
    (?P<host>\[[0-9a-f:.]+\] | [a-z0-9][a-z0-9.-]*)
    (?::(?P<port>[0-9]{1,5}))?
    (?P<path>(?:/[\w.~-]*)*)
    (?:[ #]+(?P<code>[a-z0-9]{1,32}))?""",
    re.I | re.X | re.A,
)
_IPV4 = re.compile(r"((25[0-5]|2[0-4][0-9]|1[0-9][0-9]|[1-9]?[0-9])(\.|$)){4}")
_LOCAL = re.compile(r"127\.[0-9.]+|0\.0\.0\.0|::1?|localhost")
_EXAMPLE = "An invitation looks like 192.168.1.20/KQZ7MP."


class Invitation(NamedTuple):
    server: str
    """A host with an optional port, or a whole `ws://` or `wss://` address."""
    room: str = ""
    """If it is empty, a new room is opened."""

    def __str__(self) -> str:
        mark = "#" if "://" in self.server else "/"
        return self.server + (mark + self.room if self.room else "")

    @property
    def url(self) -> str:
        if "://" in self.server:
            return self.server
        return f"ws://{self.server}" + ("" if re.search(r":[0-9]+$", self.server) else f":{PORT}")

    @property
    def is_local(self) -> bool:
        """Whether it names this machine in a way that works on no other."""
        return bool(_LOCAL.fullmatch(urlsplit(self.url).hostname or ""))

    @staticmethod
    def parse(text: str) -> "Invitation":
        """It accepts stray spaces, and the punctuation around text cut out of a sentence."""
        text = " ".join(unicodedata.normalize("NFKC", text).split()).strip("\"'`“”<>().,! ")
        if len(text) == CODE_LENGTH and set(text.upper()) <= set(CODE_LETTERS):
            raise BadInput(f"That is a room's code, and needs the address before it. {_EXAMPLE}")
        if not (found := _FORM.fullmatch(re.sub(r" ?([/:]) ?", r"\1", text))):
            raise BadInput(f"That is not an invitation. {_EXAMPLE}" if text else _EXAMPLE)
        scheme, host, port, path, code = (part or "" for part in found.groups())
        if re.fullmatch(r"[0-9.]+", host) and not _IPV4.fullmatch(host):
            raise BadInput(f"{host[:40]} is not a whole address. {_EXAMPLE}")
        if port and not 0 < int(port) < 1 << 16:
            raise BadInput("A port is from 1 to 65535.")
        server = (scheme + host + (port and f":{port}")).lower()
        if scheme:
            return Invitation(server + path, code.upper())
        if (code and path.strip("/")) or not re.fullmatch(r"/?[a-zA-Z0-9]{0,32}/?", path):
            raise BadInput(f"That is not a room's code. {_EXAMPLE}")
        return Invitation(server, (code or path.strip("/")).upper())


def server_at(address: str, port: int) -> str:
    host = f"[{address}]" if ":" in address else address
    return f"{host}:{port}"

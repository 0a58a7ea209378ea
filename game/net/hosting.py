"""A server with one room, inside the game."""

from ipaddress import IPv4Address, ip_address

import ifaddr

from game.engine import BadInput
from game.net import server
from game.net.background import Background
from game.net.invitation import PORT, server_at

EVERYWHERE, LOOPBACK = "0.0.0.0", "127.0.0.1"


class Hosting:
    def __init__(self, address: str = "") -> None:
        """With no address, it listens on all that the machine has."""
        try:
            listener = server.listen(address or EVERYWHERE, PORT)
        except BadInput:
            listener = server.listen(address or EVERYWHERE, 0)
        address, port = listener.getsockname()[:2]
        everywhere = ip_address(address).is_unspecified
        self.own = server_at(LOOPBACK if everywhere else address, port)
        self.servers = [
            server_at(one, port).removesuffix(f":{PORT}")
            for one in (own_addresses() if everywhere else [address])
        ]
        """What a friend may call it, the likeliest first."""
        run = server.Server(most_rooms=1).run(listener, "The host has closed the room.")
        self.background = Background(run)

    def close(self) -> None:
        self.background.stop()


def own_addresses() -> list[str]:
    """Read off the interfaces. Home routers give out 192.168, and containers take 172."""
    listed = (one.ip for adapter in ifaddr.get_adapters() for one in adapter.ips)
    found = {IPv4Address(one) for one in listed if isinstance(one, str)}
    usable = sorted(str(one) for one in found if not (one.is_loopback or one.is_link_local))
    usable.sort(key=lambda one: (not one.startswith("192.168."), one.startswith("172.")))
    return usable or [LOOPBACK]

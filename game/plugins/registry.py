"""Every plugin that can be switched on: the game's own, and those of installed packages."""

import re
import string
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from importlib.metadata import entry_points

from game import notices
from game.engine import Kind, Layer, Plugin
from game.engine.errors import unknown
from game.plugins.charge import Charge
from game.plugins.grates import Grates
from game.plugins.ground import Ground
from game.plugins.guard import guarded
from game.plugins.history import History
from game.plugins.mutants import Mutants
from game.plugins.player import Player
from game.plugins.teams import Teams
from game.plugins.walls import Walls

ENTRY_POINTS = "cellfront.plugins"
# The rest mean something in pictures, run-length text or TOML strings.
_FREE_GLYPHS = set(string.ascii_letters + string.punctuation) - set(".oOX*$!'\"\\=")


@cache
def available() -> Mapping[str, type[Plugin]]:
    """The plugin classes by name. One that cannot be loaded is named in a warning and left out."""
    own = Teams, Walls, Mutants, Player, Charge, Grates, Ground, History
    found: dict[str, type[Plugin]] = {kind.name: kind for kind in own}
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda entry: entry.name):
        try:
            kind = _vetted(entry.load(), found)
        except Exception as error:  # Somebody else's code: anything can happen in it.
            notices.report(f"The plugin {entry.name!r} is left out: {error}")
        else:
            found[kind.name] = kind
    return found


def find(name: str) -> type[Plugin]:
    if name not in available():
        raise unknown("plugin", name, available())
    return available()[name]


def drawable_layers() -> list[Layer]:
    """The layers that have a glyph, whether or not their plugin is on."""
    return [layer for kind in available().values() for layer in kind.layers if layer.glyph]


def defaults() -> list[Plugin]:
    return [kind() for kind in available().values() if kind.on_by_default]


def covering(plugins: Iterable[Plugin], keys: Collection[str]) -> tuple[Plugin, ...]:
    """`plugins`, with whatever must be switched on or widened to hold the layers of those keys."""
    chosen = {plugin.name: plugin for plugin in plugins}
    homeless = set(keys) - {key for one in chosen.values() for key in _keys(one.layers)}
    wider = [one.within.glyph for one in drawable_layers() if one.within and one.glyph in keys]
    keys, homeless = {*keys, *wider}, {*homeless, *wider}
    for name, kind in available().items():
        if name not in chosen and homeless & _keys(kind.layers):
            chosen[name] = kind()
    return tuple(plugin.covering(keys) for plugin in chosen.values())


def _keys(layers: Iterable[Layer]) -> set[str]:
    return {key for layer in layers for key in (layer.glyph, layer.name) if key}


def _vetted(kind: object, others: Mapping[str, type[Plugin]]) -> type[Plugin]:
    if not (isinstance(kind, type) and issubclass(kind, Plugin)):
        raise TypeError("its entry point is not a subclass of game.Plugin")
    if not re.fullmatch(r"[a-z][a-z0-9_-]*", getattr(kind, "name", "")):
        raise ValueError("it needs a name in lower case")
    if kind.name in others:
        raise ValueError(f"the name {kind.name!r} is taken")
    kind = guarded(kind)
    kind()
    taken = [layer for other in others.values() for layer in other.layers]
    for layer in kind.layers:
        if layer.name in {other.name for other in taken}:
            raise ValueError(f"the layer name {layer.name!r} is taken")
        if layer.glyph and layer.glyph not in _FREE_GLYPHS - {other.glyph for other in taken}:
            raise ValueError(f"the glyph {layer.glyph!r} is taken or reserved")
        if layer.glyph and layer.kind in (Kind.FLASH, Kind.GROUND):
            raise ValueError(f"the layer {layer.name!r} is of a kind that cannot have a glyph")
        if len(layer.colour) != 3 or not all(part in range(256) for part in layer.colour):
            raise ValueError(f"the colour of {layer.name!r} must be three numbers from 0 to 255")
        taken.append(layer)
    return kind

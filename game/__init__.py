"""Cellfront's Python API. What this module exports is public; the rest of the package is not."""

from game import api as _api
from game import mode_registry as _modes
from game.api import from_array, from_text, load
from game.engine import BadInput, Board, Change, Kind, Layer, Parameter, Plane, Plugin, Proposal
from game.formats.picture import from_picture
from game.formats.rule_search import accept_folders as _accept_rule_folders
from game.formats.toml_level import accept_modes as _accept_modes
from game.plugins.mutants import Mutants
from game.plugins.teams import Teams

Board.services = _api
_accept_rule_folders(_api.rule_folders)
_accept_modes(_modes.NAMES, _modes.section_reader)

__all__ = [
    "BadInput",
    "Board",
    "Change",
    "Kind",
    "Layer",
    "Mutants",
    "Parameter",
    "Plane",
    "Plugin",
    "Proposal",
    "Teams",
    "from_array",
    "from_picture",
    "from_text",
    "load",
]

"""Where the game's own data is, and where the player's goes."""

import os
import sys
from datetime import datetime
from pathlib import Path

import platformdirs

_PACKAGE = Path(__file__).resolve().parent.parent


def shipped(folder: str) -> Path:
    """`assets` or `levels`: inside the package when installed, beside it in a checkout."""
    inside = _PACKAGE / folder
    return inside if inside.is_dir() else _PACKAGE.parent / folder


def settings_file() -> Path:
    return platformdirs.user_config_path("cellfront", appauthor=False) / "settings.toml"


def own_levels() -> Path:
    return platformdirs.user_data_path("cellfront", appauthor=False) / "levels"


def own_rules() -> Path:
    return own_levels().with_name("rules")


def rule_folders() -> list[Path]:
    """Where rule files are looked for: the player's own, the game's, and any Golly's."""
    if sys.platform == "win32":
        roots = (Path(os.environ.get(name, "/")) for name in ("ProgramFiles", "LOCALAPPDATA"))
    else:
        roots = (Path(root) for root in ("/usr/share", "/usr/local/share", "/Applications"))
    gollys = [platformdirs.user_data_path("Golly", appauthor=False, roaming=True)]
    gollys += [Path(os.path.expanduser("~/.golly"))]  # noqa: PTH111 (which never raises)
    gollys += [golly for root in roots for golly in sorted(root.glob("[Gg]olly*"))]
    return [own_rules(), shipped("assets") / "rules", *(golly / "Rules" for golly in gollys)]


def unsaved_levels() -> Path:
    return own_levels().with_name("unsaved")


def autosaves() -> Path:
    return own_levels().with_name("autosave")


def replays() -> Path:
    return own_levels().with_name("replays")


def clips() -> Path:
    return own_levels().with_name("clips")


def held_seats() -> Path:
    return own_levels().with_name("seats")


def scores_file() -> Path:
    return own_levels().with_name("scores.toml")


def mode_folder(mode: str) -> Path:
    return own_levels().with_name(mode)


def progress_file() -> Path:
    return own_levels().with_name("progress.toml")


def can_name(text: str) -> bool:
    """Whether a path can hold that text, in this system's encoding of file names."""
    try:
        return b"\0" not in os.fsencode(text)
    except UnicodeEncodeError:
        return False


def newest_first(folder: Path) -> list[Path]:
    try:
        found = [path for path in folder.iterdir() if path.is_file() and path.name[0] != "."]
        return sorted(found, key=lambda path: (path.stat().st_mtime, path.name), reverse=True)
    except OSError:  # Nothing saved yet.
        return []


def when(path: Path) -> str:
    """When a file was written, in words; empty if it has gone, or its time is no date."""
    try:
        return f"{datetime.fromtimestamp(path.stat().st_mtime):%d %b %Y, %H:%M}"
    except (OSError, ValueError, OverflowError):
        return ""

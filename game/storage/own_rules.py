"""The player's own rule files."""

import os
from itertools import count
from pathlib import Path

from game.formats import decoding, files, rule_file
from game.formats.rule_search import SUFFIX
from game.storage import atomic, paths


def is_rule_file(path: Path) -> bool:
    """A browser may have added `.txt` to its name."""
    return path.name.lower().removesuffix(".txt").endswith(SUFFIX)


def install_file(path: Path) -> str:
    with files.naming(path):
        return install(decoding.read(path, rule_file.MAX_BYTES).text)


def install(text: str) -> str:
    """Keep a rule, and return what to tell the player. An earlier one of that name is renamed."""
    name = rule_file.read(text).name
    path, kept = paths.own_rules() / f"{name}{SUFFIX}", ""
    with files.naming(path):
        if path.exists() and (earlier := path.read_bytes()).split() != text.encode().split():
            names = (path.with_name(f"{path.name}.{n}.old") for n in count(1))
            atomic.write(old := next(one for one in names if not os.path.lexists(one)), [earlier])
            kept = f" The earlier file is kept as {old.name}."
        path.parent.mkdir(parents=True, exist_ok=True)
        atomic.write(path, [text.encode()])
    return (
        f"The rule {name} is installed. Open a pattern for it, or type its name as the rule.{kept}"
    )

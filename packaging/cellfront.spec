"""A folder that plays without Python, for the system that builds it. See docs/platforms.md."""

import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

root = Path(SPECPATH).parent
sys.path.insert(0, str(root))
icon = str(root / "assets" / "icon.png")
shipped = [(str(root / folder), f"game/{folder}") for folder in ("assets", "levels")]

analysis = Analysis(
    [str(root / "packaging" / "start.py")],
    pathex=[str(root)],
    # The modes and the commands are imported by name.
    hiddenimports=[*collect_submodules("game"), *collect_submodules("chardet"), "fontpkg_play"],
    datas=[*shipped, *collect_data_files("fontpkg_play"), *collect_data_files("chardet")],
    excludes=["tkinter", "setuptools", "pkg_resources", "pytest", "hypothesis", "mypy", "psutil"],
)
program = EXE(
    PYZ(analysis.pure),
    analysis.scripts,
    exclude_binaries=True,
    name="cellfront",
    icon=icon if sys.platform in ("win32", "darwin") else None,
    # The commands print to a terminal. A double click on Windows should not leave one open.
    hide_console="hide-early" if sys.platform == "win32" else None,
)
COLLECT(program, analysis.binaries, analysis.datas, name="cellfront")

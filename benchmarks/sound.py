"""The levels and the spectrum of the music and the cues, as sox measures them.

    python benchmarks/sound.py [FOLDER]

Needs sox. The WAV files are kept if a folder is named. Exits with 1 if a target is missed.
"""

import re
import subprocess
import sys
import tempfile
import wave
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from time import thread_time
from typing import NamedTuple

import numpy as np
from verdicts import peak, report

from game.view import synth
from game.view.music import score
from game.view.music.player import Performance
from game.view.music.themes import THEMES, Theme
from game.view.speaker import pcm
from game.view.synth import RATE, Cue, Wave
from game.work import Task

DANGERS = {"low": 0, "middle": 0.5, "full": 1}
BANDS = ("lowpass", "250"), ("highpass", "250", "lowpass", "4000"), ("highpass", "4000")
BEATS = 4 * score.BARS + 4
"""The whole piece, and on into its repeat."""
FREQUENT = Cue.SHOT, Cue.DRY, Cue.TURN, Cue.HARVEST, Cue.GRAZE, Cue.WARNING
FIGHT = {
    Cue.SHOT: 0.125,
    Cue.HARVEST: 0.05,
    Cue.TURN: 0.21,
    Cue.GRAZE: 0.7,
    Cue.WHOLE: 1.3,
    Cue.SHIP_LOST: 3.1,
}
"""The seconds after which each comes again."""


class Levels(NamedTuple):
    """In decibels below full scale, but for the offset."""

    peak: float
    rms: float
    offset: float
    bass: float
    middle: float
    treble: float


def stats(path: Path, *filters: str) -> dict[str, str]:
    command = ["sox", str(path), "-n", *filters, "stats"]
    text = subprocess.run(command, capture_output=True, text=True, check=True).stderr
    return dict(re.findall(r"^(\S+(?: \S+)*) {2,}(\S+)", text, re.M))


def measure(path: Path, stereo: Wave) -> Levels:
    with wave.open(str(path), "wb") as file:
        file.setparams((2, 2, RATE, 0, "NONE", ""))
        file.writeframes(pcm(stereo.clip(-1, 1)))
    whole = stats(path)
    levels = Levels(
        *(float(whole[name]) for name in ("Pk lev dB", "RMS lev dB", "DC offset")),
        *(float(stats(path, *band)["RMS lev dB"]) for band in BANDS),
    )
    figures = (f"{k} {v:6.{4 if k == 'offset' else 1}f}" for k, v in levels._asdict().items())
    print(f"       {path.stem:15}", *figures, sep="  ")
    return levels


def perform(theme: Theme, danger: float, beats: int = BEATS) -> list[Wave]:
    performance = Performance(theme)
    return [Task(performance.next_beat(danger)).result for _ in range(beats)]


def seam(beats: list[Wave]) -> float:
    """The sharpest bend where two beats meet, against the sharpest in an ordinary beat."""
    joints = (np.hstack([before[:, -2:], after[:, :2]]) for before, after in pairwise(beats))
    ordinary = np.median([abs(np.diff(beat, 2)).max() for beat in beats])
    return max(abs(np.diff(joint, 2)).max() for joint in joints) / ordinary


def with_fight(music: Wave) -> Wave:
    mix = music.copy()
    for cue, every in FIGHT.items():
        samples = synth.wave(cue)
        for start in range(0, mix.shape[1] - len(samples), int(every * RATE)):
            mix[:, start : start + len(samples)] += samples
    return mix


def pieces(theme: Theme, beats: int) -> Iterator[float]:
    """The processor's time for each piece of work, in milliseconds."""
    performance = Performance(theme)
    for _ in range(beats):
        task = Task(performance.next_beat(1))
        while not task.done:
            start = thread_time()
            task.run(0)
            yield (thread_time() - start) * 1000


def theme_results(folder: Path, number: int, cues: dict[Cue, Levels]) -> Iterator[bool]:
    theme, levels, seams = THEMES[number], [], []
    for name, danger in DANGERS.items():
        beats = perform(theme, danger)
        seams.append(seam(beats))
        levels.append(measure(folder / f"theme-{number}-{name}.wav", np.hstack(beats)))
    fight = measure(folder / f"theme-{number}-fight.wav", with_fight(np.hstack(beats)))
    full, steps = levels[-1], list(pairwise(levels))
    yield report("headroom in a fight, at full volume", -fight.peak, "dB", least=0.1)
    yield report("DC offset", max(abs(one.offset) for one in levels), "of full scale", most=0.001)
    yield report("bend at a seam", max(seams), "of an ordinary beat's", most=1)
    yield report("louder with danger", min(b.rms - a.rms for a, b in steps), "dB", least=1)
    brighter = min((b.treble - b.rms) - (a.treble - a.rms) for a, b in steps)
    yield report("brighter with danger", brighter, "dB", least=1)
    yield report("treble below the whole", full.rms - full.treble, "dB", least=12)
    for kind, frequent, least in ("frequent", True, 0.1), ("other", False, 1):
        quietest = min(one.rms for cue, one in cues.items() if (cue in FREQUENT) == frequent)
        yield report(f"{kind} cues above the music", quietest - full.rms, "dB", least=least)


def results(folder: Path) -> Iterator[bool]:
    cues = {
        cue: measure(folder / f"{cue.name.lower()}.wav", np.tile(synth.wave(cue), (2, 1)))
        for cue in Cue
    }
    treble = min(one.rms - one.treble for one in cues.values())
    yield report("a cue's treble below the whole", treble, "dB", least=6)
    offset = max(abs(one.offset) for one in cues.values())
    yield report("a cue's DC offset", offset, "of full scale", most=0.002)
    for number in range(len(THEMES)):
        yield from theme_results(folder, number, cues)
    slowest = min(THEMES, key=lambda theme: theme.tempo)
    times = np.min([list(pieces(slowest, 64))[-1000:] for _ in range(3)], axis=0)
    yield report("the longest piece of synthesis", times.max(), "ms", most=1)
    yield report("memory", peak(lambda: sum(pieces(slowest, 64))) / 1e6, "MB", most=5)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(sys.argv[1] if sys.argv[1:] else scratch)
        folder.mkdir(parents=True, exist_ok=True)
        met = list(results(folder))
    sys.exit(not all(met))

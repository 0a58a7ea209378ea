"""One line for each figure, saying whether it meets its target."""

from math import inf


def report(what: str, value: float, unit: str, least: float = 0, most: float = inf) -> bool:
    met = least <= value <= most
    limits = [f"at least {least:.3g}"] * (least > 0) + [f"at most {most:.3g}"] * (most < inf)
    verdict = "ok    " if met else "MISSED"
    print(f"{verdict} {what}: {value:.3g} {unit} ({', '.join(limits)})", flush=True)
    return met

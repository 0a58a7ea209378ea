"""The places that an act can lie in, and the rules of the route through them."""

from game.engine import Edge
from game.modes.raid.content import layouts
from game.modes.raid.rules.rule_set import Region, Reward, RouteRules


def _rows(row: str, count: int) -> str:
    return " ".join([row] * count)


_BAR = _rows("#" * 14, 2)
_CORNER = f"{_rows('#' * 11, 2)} {_rows('##', 6)}"
_BLOCK = _rows("####", 4)
_BOULDER = f"..###.. .#####. {_rows('#######', 3)} .#####. ..###.."
_STONE = f".###. {_rows('#####', 3)} .###."
_DIAMOND = "...#... ..###.. .#####. ####### .#####. ..###.. ...#..."
_GRATE = _rows("H" * 12, 2)

_REGIONS = (
    Region(
        "outskirts", "Outskirts", "Walls stop ships, bolts and Life alike.", "night", acts=(0,),
        pieces=(_BAR, _CORNER, _CORNER, _BLOCK),
        enemies=("glider", "spaceship", "bomb", "flock", "fleet", "pi"),
        goals=("turn", "nests", "hold", "escort", "garden", "purge", "nests", "outrun"),
        boss="fortress",
    ),
    Region(
        "quarry", "Quarry", "Rocks breed white cells, which take any colour.", "rust", acts=(0, 1),
        pieces=(_BOULDER, _STONE, "@@@@@", "@@@@"),
        enemies=(
            "spaceship", "pentadecathlon", "bomb", "flock", "minefield", "acorn", "heavyweight",
            "pulsar",
        ),
        goals=("turn", "nests", "bank", "garden", "hold", "gather", "escort"),
        boss="prism",
    ),
    Region(
        "sea", "Open sea", "The edges wrap: what leaves comes back.", "ocean", acts=(0, 1, 2),
        pieces=(_DIAMOND, "..#.. .###. ##### .###. ..#..", _rows("HHHHH", 5)),
        enemies=(
            "spaceship", "flock", "pi", "weekender", "fleet", "minelayer", "heavyweight", "schick",
            "lancer", "puffer", "rake",
        ),
        goals=("turn", "nests", "escort", "outrun", "hold", "gather", "purge"),
        boss="flagship", edge=Edge.WRAP,
    ),
    Region(
        "spores", "Spore garden", "Mutants rain down, and wake what they touch.", "spore",
        acts=(1, 2),
        pieces=(_STONE, "..#.. ##### ##### ##### ..#..", ".HHH. HH#HH H###H HH#HH .HHH."),
        enemies=(
            "bomb", "flock", "galaxy", "shuttle", "acorn", "heavyweight", "hornet", "simkin",
            "pulsar", "gun", "fleet",
        ),
        goals=("turn", "nests", "gather", "garden", "hold", "outrun", "bank"),
        boss="hydra", mutants=400,
    ),
    Region(
        "highlife", "HighLife", "The rule has changed: six neighbours give birth too.", "storm",
        acts=(1, 2),
        pieces=(_BAR, _rows("#" * 8, 2), _GRATE),
        enemies=(
            "replicator", "flock", "spaceship", "surge", "heavyweight", "minefield", "fleet",
            "hornet", "flood", "lancer",
        ),
        goals=("turn", "outrun", "garden", "hold", "gather", "purge"),
        boss="flood", rule="B36/S23",
    ),
    Region(
        "foundry", "Foundry", "Here red is charged too. The stronger charge wins.", "forge",
        acts=(2,),
        pieces=(_GRATE, _rows("######", 4), f"{_rows('##HHHHHH##', 2)} {_rows('##......##', 2)}"),
        enemies=(
            "lancer", "fleet", "firebomb", "flock", "hornet", "heavyweight", "pi", "acorn", "rake",
            "gun",
        ),
        goals=("turn", "nests", "bank", "escort", "hold", "purge", "outrun"),
        boss="rival",
    ),
)  # fmt: skip

_UPGRADE = Reward("Upgrade", "Take one of three upgrades.", seeds=0)
_PATTERN = Reward("Pattern", "Take one of three patterns to plant.", seeds=3)
_REPAIR = Reward("Repair", "Win a ship.", picks=0, lives=1)
_ELITE = Reward("Elite", "Charged red joins in. Take two cards.", picks=2, elite=True)
_GAMBLE = Reward("Gamble", "Life has another rule. Take two cards.", picks=2, changes_rule=True)

ROUTE = RouteRules(
    regions={region.id: region for region in _REGIONS},
    layouts=layouts.LAYOUTS,
    rewards=(*[_UPGRADE] * 5, *[_PATTERN] * 3, _REPAIR, _ELITE, _ELITE, _GAMBLE, _GAMBLE),
    first_reward=Reward("Card", "Take one of three cards."),
    boss_reward=Reward("Boss", "Win a ship, and take a card."),
    lesson=layouts.LESSON,
    open_goals=("turn", "hold", "gather", "garden"),
    gambles=("B36/S23", "B37/S23", "B38/S238"),
    elites=("hornet", "firebomb", "lancer"),
)

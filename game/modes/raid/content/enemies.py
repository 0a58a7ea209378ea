"""Life's zoo, as a pilot meets it."""

from game.flight.content import zoo
from game.flight.patterns import Pattern
from game.modes.raid.rules.rule_set import Approach, Enemy

FIRST_SET = (
    Enemy(
        "glider", worth=10, approach=Approach.AIMED,
        advice="Slow and slanting. One bolt turns it.",
        pattern=zoo.GLIDER,
    ),
    Enemy(
        "flock", worth=10, approach=Approach.AIMED, count=3, group="Glider flock",
        advice="Three abreast. Sweep your aim along them.",
        pattern=zoo.GLIDER,
    ),
    Enemy(
        "spaceship", worth=12, approach=Approach.AIMED,
        advice="Twice as fast, and straight. Step aside, then fire.",
        pattern=zoo.SPACESHIP,
    ),
    Enemy(
        "fleet", worth=12, approach=Approach.AIMED, count=4, group="Fleet",
        advice="Turn one, and fly through the gap.",
        pattern=zoo.SPACESHIP,
    ),
    Enemy(
        "heavyweight", worth=16, approach=Approach.AIMED,
        advice="Turn all of it, or the red end takes it back.",
        pattern=zoo.HEAVYWEIGHT,
    ),
    Enemy(
        "schick", worth=40, approach=Approach.AIMED,
        advice="Two tugs and a tail. Get beside it and rake its length.",
        pattern=zoo.SCHICK_ENGINE,
    ),
    Enemy(
        "weekender", worth=30, approach=Approach.AIMED,
        advice="Slow and wide. It takes several bolts.",
        pattern=zoo.WEEKENDER,
    ),
    Enemy(
        "bomb", worth=15, approach=Approach.NEAR,
        advice="A bomb: one bolt now, or twenty later.",
        pattern=zoo.R_PENTOMINO,
    ),
    Enemy(
        "pi", worth=15, approach=Approach.NEAR,
        advice="It falls on whoever stands still. Keep moving.",
        pattern=zoo.PI_HEPTOMINO,
    ),
    Enemy(
        "acorn", worth=20, approach=Approach.FAR,
        advice="It lands far off, and grows into a forest. Go and get it.",
        pattern=zoo.ACORN,
    ),
    Enemy(
        "replicator", worth=20, approach=Approach.FAR,
        advice="Under this rule it copies itself. Turn it, and the copies are yours.",
        pattern=zoo.REPLICATOR,
    ),
    Enemy(
        "minefield", worth=4, approach=Approach.AROUND, count=6, group="Toad minefield",
        advice="Mines all round you. Shoot a way out, or dash.",
        pattern=zoo.TOAD,
    ),
    Enemy(
        "pulsar", worth=30, approach=Approach.NEAR,
        advice="A mine in four quarters. Turn them all, and it is a full reload.",
        pattern=zoo.PULSAR,
    ),
    Enemy(
        "pentadecathlon", worth=20, approach=Approach.NEAR,
        advice="A mine that lashes out at both ends. Come at it from the side.",
        pattern=zoo.PENTADECATHLON,
    ),
    Enemy(
        "galaxy", worth=30, approach=Approach.NEAR,
        advice="A spinning mine. Red spreads back unless you keep firing.",
        pattern=zoo.GALAXY,
    ),
    Enemy(
        "shuttle", worth=25, approach=Approach.FAR,
        advice="She flies between two blocks. Hit her as she turns.",
        pattern=zoo.QUEEN_BEE,
    ),
    Enemy(
        "minelayer", worth=35, approach=Approach.AIMED,
        advice="It lays mines. Turn its head, and it lays ammunition.",
        pattern=zoo.BLINKER_PUFFER,
    ),
    Enemy(
        "puffer", worth=40, approach=Approach.AIMED,
        advice="Its smoke fills the sky. Turn the engine first.",
        pattern=zoo.PUFFER_TRAIN,
    ),
    Enemy(
        "rake", worth=50, approach=Approach.AIMED,
        advice="A gun that flies. Its gliders go out sideways.",
        pattern=zoo.SPACE_RAKE,
    ),
    Enemy(
        "gun", worth=60, approach=Approach.FAR,
        advice="It fires for ever. Turn it, and it fires for you.",
        pattern=zoo.GOSPER_GUN,
    ),
    Enemy(
        "simkin", worth=60, approach=Approach.FAR,
        advice="A slow gun in scattered pieces. Find every one.",
        pattern=zoo.SIMKIN_GUN,
    ),
)  # fmt: skip

SECOND_SET = (
    *FIRST_SET,
    Enemy(
        "nest", worth=30, approach=Approach.FAR, group="Nest", brood="glider",
        advice="It breeds gliders. Line up with it, and send a torpedo over its grate.",
        pattern=zoo.OCTAGON,
    ),
    Enemy(
        "hive", worth=40, approach=Approach.FAR, group="Hive", brood="spaceship",
        advice="It breeds spaceships, along the very lanes that you need.",
        pattern=zoo.FIGURE_EIGHT,
    ),
    Enemy(
        "hornet", worth=20, approach=Approach.AIMED, group="Hornet", charge=4,
        advice="Charged red shrugs off bolts. Dash through it, or meet it with charge.",
        pattern=zoo.GLIDER,
    ),
    Enemy(
        "lancer", worth=24, approach=Approach.AIMED, group="Lancer", charge=4,
        advice="It is charged, and turns your blue. A fresh torpedo has the stronger charge.",
        pattern=zoo.SPACESHIP,
    ),
    Enemy(
        "firebomb", worth=25, approach=Approach.FAR, group="Firebomb", charge=3,
        advice="Its fire is charged. Keep away until that fades, or smother it with a bomb.",
        pattern=zoo.PI_HEPTOMINO,
    ),
    Enemy(
        "flood", worth=0, approach=Approach.NEAR, group="Flood", density=34,
        advice="Too much to shoot. A charged bomb burns through all of it.",
        pattern=Pattern("Flood", "2o$2o19$20b2o$20b2o!", 1),
    ),
    Enemy(
        "surge", worth=0, approach=Approach.NEAR, group="Surge", density=40,
        advice="A patch of raw Life. Get clear of it, and throw a bomb into it.",
        pattern=Pattern("Surge", "2o$2o10$11b2o$11b2o!", 1),
    ),
    Enemy(
        "rival", worth=60, approach=Approach.AIMED, group="Rival", charge=8,
        advice="It flies for your blue. Leave charge where it is going.",
        pattern=zoo.HEAVYWEIGHT,
    ),
)  # fmt: skip

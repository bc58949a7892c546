"""The dicts that Celfray takes and gives. Their keys are those of the command's JSON."""

from typing import Any, Literal, TypedDict

Json = str | bytes | dict[str, Any]
Outcome = Literal["win", "loss", "draw", "time_out"]


class Event(TypedDict):
    """Something that happened. `life` is the target's afterwards, and `kind` is that of damage."""

    tick: int
    event: str
    source: int | None
    target: int | None
    amount: int
    life: int
    cause: str | None
    buff: str | None
    kind: Literal["physical", "magic", "pure"] | None
    absorbed: int
    critical: bool
    working: str | None


class Unit(TypedDict):
    """A unit on the field, living or dead."""

    id: int
    name: str
    side: Literal["heroes", "enemies"]
    state: str
    x: float
    y: float
    life: int
    max_life: int
    shield: int
    energy: int
    max_energy: int
    can_cast: bool
    summoned: bool
    buffs: list[str]


class Totals(TypedDict):
    """What one hero or enemy has done."""

    unit: int
    name: str
    side: Literal["heroes", "enemies"]
    damage: int
    healing: int
    damage_taken: int
    kills: int
    alive: bool


class Result(TypedDict):
    """How a battle stands."""

    tick: int
    outcome: Outcome | None
    winner: Literal["heroes", "enemies", "none"]
    stars: int
    ended_by: Literal["work", "ticks"] | None
    hash: str
    totals: list[Totals]


class Verdict(TypedDict, total=False):
    """It always has `ok`. If that is true it has a Result's keys, and else a `reason`."""

    ok: bool
    reason: str
    warnings: list[str]
    terms: Literal["server"]
    carried_content: bool
    stage: str
    lineup: dict[str, Any]
    seed: str
    rules: int
    auto_cast: bool
    tick: int
    outcome: Outcome
    winner: Literal["heroes", "enemies", "none"]
    stars: int
    ended_by: Literal["work", "ticks"] | None
    hash: str
    totals: list[Totals]


class Tally(TypedDict):
    """What many battles add up to. `interval` is the 95% interval of the win rate."""

    runs: int
    wins: int
    win_rate: float
    interval: list[float]
    outcomes: dict[Outcome, int]
    ticks: int
    seconds: dict[str, Any]
    heroes: list[dict[str, Any]]

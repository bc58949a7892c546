from os import PathLike
from typing import Any, final

from ._tables import Event, Json, Outcome, Result, Tally, Unit, Verdict

__all__ = [
    "Battle",
    "Content",
    "Error",
    "RULES_VERSION",
    "Refused",
    "Replay",
    "TICKS_PER_SECOND",
    "VERSION",
    "add_tallies",
    "fight_many",
]

VERSION: str
RULES_VERSION: int
TICKS_PER_SECOND: int

class Error(ValueError):
    """Something is wrong with a content, a line-up or a replay."""

class Refused(Error):
    """A battle does not take a command now."""

@final
class Content:
    """Units, skills, buffs and stages. It never changes."""

    def __new__(cls, data: Json, name: str = "content") -> Content:
        """From JSON, or a dict of the same shape. Errors call it `name`."""
    @staticmethod
    def load(path: str | PathLike[str]) -> Content:
        """From a JSON file, an xlsx workbook or a folder of CSV files."""
    @staticmethod
    def sample() -> Content: ...
    @property
    def hash(self) -> str: ...
    @property
    def units(self) -> list[str]: ...
    @property
    def stages(self) -> list[str]: ...
    @property
    def warnings(self) -> list[str]:
        """Likely mistakes."""
    def to_json(self) -> str: ...
    def battle(
        self, stage: str | None = None, *, lineup: Json | None = None, seed: int | str = 1, auto: bool = False
    ) -> Battle:
        """By default on the first stage, with that stage's own heroes."""
    def verify(
        self,
        replay: Replay | Json,
        *,
        seed: int | str,
        stage: str | None = None,
        lineup: Json | None = None,
        auto: bool = False,
        rules: int | None = None,
    ) -> Verdict:
        """Whether a replay is the whole of the battle that a server dealt. Only bad terms raise an error."""

@final
class Battle:
    """One battle. `copy.copy` gives a snapshot, which plays on exactly as the original."""

    def advance(self, ticks: int = 1, *, explain: bool = False) -> list[Event]:
        """With `explain`, an event's `working` says how its amount came about."""
    def run_to_end(self, *, explain: bool = False) -> list[Event]: ...
    def cast(self, hero: int) -> None:
        """Orders a hero's ultimate, or raises Refused."""
    def can_cast(self, hero: int) -> bool: ...
    def set_auto(self, on: bool) -> None: ...
    @property
    def tick(self) -> int: ...
    @property
    def outcome(self) -> Outcome | None: ...
    @property
    def hash(self) -> str: ...
    def result(self) -> Result: ...
    def units(self) -> list[Unit]: ...
    def stat(self, unit: int, name: str) -> float:
        """With all its buffs."""
    def record(self, *, with_content: bool = False) -> Replay: ...
    def __copy__(self) -> Battle: ...

@final
class Replay:
    """A recorded battle, or a saved game."""

    def __new__(cls, data: Replay | Json, name: str = "replay") -> Replay: ...
    @property
    def ticks(self) -> int: ...
    def to_json(self) -> str: ...
    def carried_content(self) -> Content | None:
        """The copy that it carries. Never use that on a server."""
    def start(self, content: Content) -> Battle:
        """Its battle at tick 0."""
    def resume(self, content: Content) -> Battle:
        """Its battle where the recording stops, checked on the replay's own terms."""
    def play_to(self, battle: Battle, tick: int) -> list[Event]:
        """Moves a battle from `start` on, with the recorded commands."""

def fight_many(
    content: Content, stage: str | None, lineup: Json | None, first_seed: int, runs: int
) -> tuple[dict[str, list[Any]], dict[str, list[Any]], str]: ...
def add_tallies(parts: list[str]) -> Tally: ...

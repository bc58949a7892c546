"""Many battles, on this machine's cores or on any executor."""

import os
import sys
from array import array
from collections.abc import MutableSequence
from concurrent.futures import Executor, ThreadPoolExecutor
from dataclasses import dataclass, field
from typing import Any

from ._native import Content, add_tallies, fight_many
from ._tables import Json, Tally

Columns = dict[str, MutableSequence[Any]]

# Enough parts to keep many workers busy, each short enough that an interrupt or a lost worker costs little.
_PARTS = 128
_MOST_RUNS_IN_PART = 2000


@dataclass(frozen=True)
class Simulation:
    """`battles` has a row for each battle, and `heroes` one for each hero of each. pandas.DataFrame takes either."""

    tally: Tally
    battles: Columns = field(repr=False)
    heroes: Columns = field(repr=False)


def simulate(
    content: Content,
    stage: str | None = None,
    *,
    lineup: Json | None = None,
    runs: int = 1000,
    first_seed: int = 1,
    executor: Executor | None = None,
) -> Simulation:
    """Fights on auto with each of `runs` seeds. The executor, by default a thread for each core, changes no result."""
    if runs < 1:
        raise ValueError(f"runs must be at least 1, not {runs}")
    if executor is None:
        with ThreadPoolExecutor(os.cpu_count()) as threads:
            return simulate(content, stage, lineup=lineup, runs=runs, first_seed=first_seed, executor=threads)
    # A mistake is to show here, once, and not on each worker.
    content.battle(stage, lineup=lineup, seed=first_seed)

    size = min(runs // _PARTS + 1, _MOST_RUNS_IN_PART)
    waiting = [
        executor.submit(fight_many, content, stage, lineup, (int(first_seed) + done) % 2**64, min(size, runs - done))
        for done in range(0, runs, size)
    ]
    waiting.reverse()
    battles: Columns = {}
    heroes: Columns = {}
    tallies = []
    try:
        while waiting:
            more_battles, more_heroes, tally = waiting.pop().result()
            _extend(battles, more_battles)
            _extend(heroes, more_heroes)
            tallies.append(tally)
    finally:
        for part in waiting:
            part.cancel()
    return Simulation(add_tallies(tallies), battles, heroes)


def _extend(columns: Columns, more: dict[str, list[Any]]) -> None:
    """Numbers go into arrays and equal strings are shared, to save memory."""
    for name, values in more.items():
        if type(values[0]) is int:
            columns.setdefault(name, array("Q" if name == "seed" else "q")).extend(values)
        else:
            columns.setdefault(name, []).extend(map(sys.intern, values) if type(values[0]) is str else values)

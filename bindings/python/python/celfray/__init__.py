"""Celfray's deterministic card battle, for balance work and for servers."""

from ._native import RULES_VERSION, TICKS_PER_SECOND, VERSION, Battle, Content, Error, Refused, Replay
from ._simulation import Simulation, simulate
from ._tables import Event, Result, Tally, Totals, Unit, Verdict

__version__ = VERSION
__all__ = [
    "RULES_VERSION",
    "TICKS_PER_SECOND",
    "Battle",
    "Content",
    "Error",
    "Event",
    "Refused",
    "Replay",
    "Result",
    "Simulation",
    "Tally",
    "Totals",
    "Unit",
    "Verdict",
    "simulate",
]

"""How long each network trains."""

from typing import NamedTuple


class Schedule(NamedTuple):
    """`most_steps` cuts the passes short."""

    passes: int
    rate: float
    frozen_layers: int = 0
    tokens_a_step: int = 32_000
    most_steps: int | None = None


class Schedules(NamedTuple):
    has_teacher: bool
    assistant: Schedule
    english: Schedule
    multilingual: Schedule


# The multilingual encoder's lower layers stay as they are, since they are what the languages have in common.
FULL = Schedules(True, Schedule(4, 2e-4), Schedule(10, 7e-4), Schedule(3, 3e-4, 3))
SMALL = Schedules(
    False,
    Schedule(2, 1e-4, 0, 4_000, 900),
    Schedule(2, 4e-4, 0, 4_000, 900),
    Schedule(1, 1.5e-4, 3, 4_000, 250),
)

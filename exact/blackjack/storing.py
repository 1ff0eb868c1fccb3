"""Solved deals in the user's cache folder. Most nodes never draw, so only the others are kept."""

import zlib

import numpy as np

from tabletop_calc._runtime import store
from tabletop_calc._runtime.arrays import Array

_KIND = "blackjack"


def keep(key: str, draws: Array, low: float, high: float) -> None:
    places = np.flatnonzero(draws)
    numbers = np.concatenate([[low, high], np.diff(places, prepend=0), draws.flat[places]])
    store.keep(_KIND, key, zlib.compress(numbers.astype("<f8").tobytes(), 1))


def recall(key: str, shape: tuple[int, ...]) -> tuple[Array, float, float] | None:
    if (stored := store.recall(_KIND, key)) is None:
        return None
    numbers, draws = np.frombuffer(zlib.decompress(stored), "<f8"), np.zeros(shape)
    steps, chances = np.split(numbers[2:], 2)
    draws.flat[steps.astype(np.int64).cumsum()] = chances
    return draws, float(numbers[0]), float(numbers[1])

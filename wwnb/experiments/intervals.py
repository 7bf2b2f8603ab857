"""95% intervals. They measure the luck of the dice, and not how wrong the model may be."""

import math
from collections.abc import Iterable
from typing import NamedTuple

import numpy
from scipy.special import ndtri, stdtrit

_Z = float(ndtri(0.975))  # `scipy.stats` has most of this, but is slow to import.


class Estimate(NamedTuple):
    value: float = math.nan
    low: float = math.nan
    high: float = math.nan


def share(count: int, total: int) -> Estimate:
    """Wilson's, which stays sound when the share is none or all."""
    if not total:
        return Estimate()
    square = _Z**2
    middle = (count + square / 2) / (total + square)
    half = math.sqrt(square * (count * (total - count) / total + square / 4)) / (total + square)
    return Estimate(count / total, max(0.0, middle - half), min(1.0, middle + half))


def change_of_share(changes: Iterable[float]) -> Estimate:
    """From pairs, each -1, 0 or 1. Agresti and Min's, which has a width even if all are 0."""
    found = list(changes)
    if not found:
        return Estimate()
    up, down, total = found.count(1) + 0.5, found.count(-1) + 0.5, len(found) + 2
    middle, half = (up - down) / total, _Z * math.sqrt(up + down - (up - down) ** 2 / total) / total
    value = sum(found) / len(found)
    return Estimate(value, max(-1.0, middle - half), min(1.0, middle + half))


def mean(values: Iterable[float]) -> Estimate:
    """Student's."""
    found = numpy.array(list(values), float)
    if len(found) < 2:
        return Estimate(*found.tolist())
    middle = float(found.mean())
    half = float(stdtrit(len(found) - 1, 0.975) * found.std(ddof=1) / math.sqrt(len(found)))
    return Estimate(middle, middle - half, middle + half)

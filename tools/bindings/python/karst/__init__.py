"""Generates dungeon and cave levels, and judges them by the million.

In arrays 0 is floor, 1 wall and 2 rubble, and a recipe's own tiles follow in order, unless its `values` give them
other numbers. Bad input raises `Error`.
Long calls use every core, release the GIL, and stop on Ctrl-C.
"""

import json
import operator
import os
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _native
from ._level import Event, Evidence, Failure, Item, ItemKind, Level, Link, Play, Point, Room, TileKind
from ._native import Error, builtin_names, seed_from_text
from ._results import Batch, SweepResult, Verdicts

__all__ = [
    "Batch",
    "Chunks",
    "Error",
    "Event",
    "Evidence",
    "Failure",
    "Item",
    "ItemKind",
    "Level",
    "Link",
    "Play",
    "Point",
    "Recipe",
    "Room",
    "SweepResult",
    "TileKind",
    "Verdicts",
    "World",
    "builtin_names",
    "check",
    "seed_from_text",
]
__version__ = _native.version


def _toml(value: object) -> str:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if isinstance(value, Mapping):
        return "{" + ", ".join(f"{_toml(key)} = {_toml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def _assignments(overrides: Mapping[str, object] | None) -> list[str]:
    return [f"{key}={_toml(value)}" for key, value in (overrides or {}).items()]


def _seed(given: int) -> int:
    seed = operator.index(given)
    if not 0 <= seed < 2**64:
        raise Error(f"{seed} is not a seed: seeds run from 0 to 2**64 - 1")
    return seed


def _coordinate(given: int) -> int:
    number = operator.index(given)
    if abs(number) >= 2**31:
        raise Error(f"{number} is beyond any world")
    return number


def _is_run(seeds: range) -> bool:
    return seeds.step == 1 and seeds.start < seeds.stop


def _seed_array(seeds: Iterable[int]) -> NDArray[np.uint64]:
    if isinstance(seeds, range) and _is_run(seeds):
        first, last = _seed(seeds[0]), _seed(seeds[-1])
        return np.arange(last - first + 1, dtype=np.uint64) + np.uint64(first)
    return np.fromiter(map(_seed, seeds), np.uint64)


def _names(metrics: Sequence[str]) -> Sequence[str]:
    return [metrics] if isinstance(metrics, str) else metrics


class Recipe:
    """A built-in recipe, or a file: TOML, a sweep's result or a seed pack. `set` is like `--set`."""

    def __init__(self, name: str | os.PathLike[str], set: Mapping[str, object] | None = None) -> None:
        self._take(_native.load(os.fspath(name), _assignments(set), None))

    @classmethod
    def parse(cls, text: str, set: Mapping[str, object] | None = None) -> "Recipe":
        """A recipe from its TOML. One without steps serves `check` alone."""
        recipe = cls.__new__(cls)
        recipe._take(_native.load("recipe", _assignments(set), text))
        return recipe

    def _take(self, native: _native.Recipe) -> None:
        self._native = native
        self.width = native.width
        self.height = native.height
        self.floors = native.floors
        self.tiles = native.tiles
        """The name of each number in an array."""
        self.toml = native.toml

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return Recipe.parse, (self.toml,)

    def generate(self, seed: int, *, floor: int = 1) -> Level:
        """The level of `karst gen`: the first attempt that passes, or else the last."""
        return Level(_native.generate(self._native, _seed(seed), floor))

    def batch(
        self, seeds: Iterable[int], *, floor: int = 1, metrics: Sequence[str] = (), threads: int | None = None
    ) -> Batch:
        """The same for many seeds, in their order, as one array. `metrics` adds to those that the recipe checks."""
        listed = _seed_array(seeds)
        cells = np.empty((len(listed), self.height, self.width), np.uint8)
        hashes = np.empty(len(listed), np.uint64)
        table = _native.batch(self._native, listed, floor, cells, hashes, _names(metrics), threads)
        batch = Batch(len(listed), table, lambda index: _native.generate(self._native, int(listed[index]), floor))
        batch.seeds, batch.cells, batch.hashes = listed, cells, hashes
        return batch

    def sweep(self, seeds: Iterable[int], *, metrics: Sequence[str] = (), threads: int | None = None) -> SweepResult:
        """Judges each seed once, with all its floors, and keeps only statistics."""
        if isinstance(seeds, range) and _is_run(seeds):
            ranges = [(_seed(seeds[0]), _seed(seeds[-1]))]
        else:
            ranges = [(seed, seed) for seed in map(_seed, seeds)]
        return SweepResult(_native.sweep(self._native, ranges, _names(metrics), threads))


class _Map:
    """What a world's file and its recipe have in common. Threads may share it."""

    def __init__(self, native: _native.World) -> None:
        self._native = native
        self.width = native.width
        self.height = native.height
        self.seed = native.seed
        self.attempt = native.attempt
        self.tiles = native.tiles
        """The name of each number in an array."""

    def find(self, name: str, near: Point | None = None, *, count: int = 5, within: int | None = None) -> list[Point]:
        """The nearest landmarks or items of a name, as `karst find` lists them.

        What a recipe scatters is sought 4096 cells far, unless `within` is given.
        """
        point = None if near is None else (_coordinate(near[0]), _coordinate(near[1]))
        return self._native.find(name, point, _coordinate(count), None if within is None else _coordinate(within))

    def _window(self, *window: int) -> Level:
        return Level(self._native.window(*map(_coordinate, window)))


class World(_Map):
    """A file from `karst world`. Only what is asked for is read."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = os.path.abspath(path)
        super().__init__(_native.open_world(self.path))

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return World, (self.path,)

    def read(self, x: int, y: int, width: int, height: int) -> Level:
        return self._window(x, y, width, height)


class Chunks(_Map):
    """The world of a recipe whose steps look only nearby, made a window at a time with no file."""

    def __init__(
        self,
        recipe: Recipe | str | os.PathLike[str],
        seed: int,
        set: Mapping[str, object] | None = None,
        *,
        attempt: int | None = None,
    ) -> None:
        name, text = ("recipe", recipe.toml) if isinstance(recipe, Recipe) else (os.fspath(recipe), None)
        super().__init__(_native.make_world(name, _assignments(set), text, _seed(seed), attempt))

    def make(self, x: int, y: int, width: int, height: int) -> Level:
        return self._window(x, y, width, height)


def check(
    arrays: ArrayLike, recipe: Recipe | str | None = None, *, metrics: Sequence[str] = (), threads: int | None = None
) -> Verdicts:
    """Judges one level (rows, columns) or many (levels, rows, columns). Without a recipe, a level must be one region.

    True is wall. karst places the stairs as far apart as it can, unless the recipe's `values` give them numbers.
    """
    levels = np.asarray(arrays)
    if levels.ndim not in (2, 3):
        raise Error(f"expected an array of 2 or 3 axes, not of the shape {levels.shape}")
    if levels.dtype.kind not in "biu" and levels.dtype not in (np.float32, np.float64):
        raise Error(f"expected an array of booleans or whole numbers, not of {levels.dtype}")
    if not (levels.dtype.isnative and levels.flags.aligned):
        levels = levels.astype(levels.dtype.newbyteorder("="))
    if levels.ndim == 2:
        levels = levels[np.newaxis]
    rules = (recipe if isinstance(recipe, Recipe) else Recipe(recipe or ""))._native
    table = _native.check(rules, levels, _names(metrics), threads)
    return Verdicts(len(levels), table, lambda index: _native.check_one(rules, levels, index))

"""A level and its parts, in the shape that docs/library.md gives for every language."""

import json
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native

Point = tuple[int, int]
"""x and y from the top left. The cell is `cells[y, x]`."""


@dataclass(frozen=True)
class _Kind:
    name: str
    symbol: str
    colour: int
    """0xRRGGBB"""
    properties: dict[str, bool | int | str]
    """The keys of its table in the recipe, such as `needs`."""


class TileKind(_Kind):
    @property
    def walk(self) -> bool:
        return bool(self.properties["walk"])


class ItemKind(_Kind):
    @property
    def blocks(self) -> bool:
        return bool(self.properties["blocks"])


@dataclass(frozen=True)
class Item:
    name: str
    at: Point
    kind: int
    """An index into the level's `item_kinds`."""
    blocks: bool


@dataclass(frozen=True)
class Room:
    x: int
    y: int
    width: int
    height: int


@dataclass(frozen=True)
class Link:
    """A tunnel or corridor, by its two end cells."""

    from_: Point
    to: Point
    length: int
    loop: bool
    blocked: bool


@dataclass(frozen=True)
class Failure:
    """A broken bound, or a fault such as `no_floor`, which has no side, value or bound."""

    check: str
    side: str
    help: str
    value: float
    bound: float


@dataclass(frozen=True)
class Event:
    verb: str
    name: str
    at: Point
    step: int
    """An index into the play's `path`."""
    to: Point | None = None
    """Where a pad leads, or a pushed item ends up."""


@dataclass(frozen=True)
class Play:
    """A way through a level, in words and as cells. Each is one step from the last, but a pad or stair leads far."""

    text: str
    path: list[Point]
    floors: list[int]
    """The floor of each cell of the path."""
    events: list[Event]


@dataclass(frozen=True)
class Evidence:
    """The cells at fault for a reason, and for a soft-lock the play that leads into it."""

    reason: str
    cells: list[Point]
    play: Play | None
    why: str
    """What a win lacks, such as "no key exists"; or empty."""


def _point(pair: list[int]) -> Point:
    return pair[0], pair[1]


def _points(pairs: list[list[int]]) -> list[Point]:
    return [(x, y) for x, y in pairs]


def _link(told: dict[str, Any]) -> Link:
    return Link(_point(told["from"]), _point(told["to"]), told["length"], told["loop"], told["blocked"])


def _failure(told: dict[str, Any], meaning: str) -> Failure:
    return Failure(told["check"], told.get("side", ""), meaning, told.get("value", 0), told.get("bound", 0))


def _event(told: dict[str, Any]) -> Event:
    to = _point(told["to"]) if "to" in told else None
    return Event(told["do"], told["name"], _point(told["at"]), told["step"], to)


def _play(told: dict[str, Any] | None, floor: int) -> Play | None:
    if not told:
        return None
    events = [_event(event) for event in told["events"]]
    return Play(told["text"], _points(told["path"]), told.get("floors", [floor] * len(told["path"])), events)


class Level:
    """`str()` gives its rows, and `document` is what `karst gen --format json` writes.

    A part of a world is not judged: it has no metrics and no failures.
    """

    def __init__(self, native: _native.Level) -> None:
        self._native = native
        document: dict[str, Any] = json.loads(native.json())
        self.document = document
        self.seed = int(document["seed"])
        self.attempt: int = document["attempt"]
        self.floor: int = document.get("floor", 0)
        self.hash = int(document["hash"], 16)
        self.width: int = document["width"]
        self.height: int = document["height"]
        self.origin = _point(document.get("origin", [0, 0]))
        """Where the top left cell lies, for a part of a world. All other points count from that cell."""
        self.tile_kinds = [TileKind(*row) for row in native.tile_kinds()]
        self.item_kinds = [ItemKind(*row) for row in native.item_kinds()]
        kinds = {kind.name: number for number, kind in enumerate(self.item_kinds)}
        self.items = [Item(i["name"], _point(i["at"]), kinds[i["name"]], i["blocks"]) for i in document["items"]]
        self.entrances = _points(document["entrances"])
        self.exits = _points(document["exits"])
        self.rooms = [Room(room["x"], room["y"], room["width"], room["height"]) for room in document["rooms"]]
        self.links = [_link(link) for link in document["links"]]
        self.metrics: dict[str, float] = document.get("metrics", {})
        self.accepted: bool = document.get("accepted", True)
        self.failures = list(map(_failure, document.get("failures", []), native.help_texts()))
        self.evidence = [
            Evidence(e["reason"], _points(e["cells"]), _play(e.get("play"), self.floor), e.get("why", ""))
            for e in document.get("evidence", [])
        ]
        self.reasons = tuple(evidence.reason for evidence in self.evidence)
        self.solution = _play(document.get("solution"), self.floor)

    @cached_property
    def cells(self) -> NDArray[np.uint8]:
        """Indices into `tile_kinds`, which `check` reads back as the same tiles."""
        return np.frombuffer(self._native.tiles(), np.uint8).reshape(self.height, self.width).copy()

    def tile(self, x: int, y: int) -> TileKind:
        """Outside the level there is wall."""
        if 0 <= x < self.width and 0 <= y < self.height:
            return self.tile_kinds[int(self.cells[y, x])]
        return next(kind for kind in self.tile_kinds if kind.name == "wall")

    def png(self, *, solution: bool = False) -> bytes:
        return self._native.png(solution)

    def _repr_png_(self) -> bytes:
        return self.png()

    def __str__(self) -> str:
        return self._native.text()

    def __repr__(self) -> str:
        verdict = ", ".join(self.reasons) or "accepted"
        if "origin" in self.document:
            verdict = f"at {self.origin[0]},{self.origin[1]}"
        return f"<karst.Level {self.width}x{self.height}, hash {self.hash:016x}: {verdict}>"

"""What the functions for many levels return."""

import html
import json
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _native
from ._level import Level


class Verdicts:
    """The verdicts on many levels, an entry a level. A metric is NaN where it has no value."""

    def __init__(
        self,
        count: int,
        table: tuple[dict[str, bytes], dict[int, tuple[str, ...]]],
        make_again: Callable[[int], _native.Level],
    ) -> None:
        columns, rejected = table
        self._make_again = make_again
        self.metrics: dict[str, NDArray[np.float64]] = {
            name: np.frombuffer(column, np.float64).copy() for name, column in columns.items()
        }
        self.accepted: NDArray[np.bool_] = np.ones(count, np.bool_)
        self.accepted[list(rejected)] = False
        self.reasons: list[tuple[str, ...]] = [()] * count
        for index, reasons in rejected.items():
            self.reasons[index] = reasons

    def level(self, index: int) -> Level:
        """One of the levels in full, with its evidence and its solution."""
        return Level(self._make_again(range(len(self))[index]))

    def __len__(self) -> int:
        return len(self.accepted)

    def _repr_png_(self) -> bytes | None:
        shown = np.argsort(self.accepted, kind="stable")[:6]  # rejected ones first
        return _native.sheet([self._make_again(int(index)) for index in shown]) if len(shown) else None

    def __repr__(self) -> str:
        return f"<karst.{type(self).__name__}: {int(self.accepted.sum()):,} of {len(self):,} levels accepted>"


class Batch(Verdicts):
    """Generated levels: `cells[i]` is that of `seeds[i]`."""

    seeds: NDArray[np.uint64]
    cells: NDArray[np.uint8]
    hashes: NDArray[np.uint64]


class SweepResult:
    """A sweep's statistics. `str()` gives its summary, and `document` is what `karst sweep --json` writes."""

    def __init__(self, native: _native.Sweep) -> None:
        self._native = native
        self.document: dict[str, Any] = json.loads(native.json())
        self.seeds: int = self.document["seeds"]
        self.accepted: int = self.document["accepted"]
        self.rejected: int = self.document["rejected"]
        lists = (self.document.get(key, {"seeds": []}) for key in ("rejected_examples", "more_rejected_examples"))
        self.rejected_examples = [int(seed) for examples in lists for seed in examples["seeds"]]

    def html(self) -> str:
        """The page of `karst sweep --html`."""
        return self._native.page()

    def _repr_html_(self) -> str:
        # The frame keeps the page's styles from the notebook's.
        return f'<iframe srcdoc="{html.escape(self.html())}" style="width:100%;height:720px;border:0"></iframe>'

    def __repr__(self) -> str:
        return self._native.summary()

"""Collects arcs as OpenFst text, which kaldifst compiles far faster than it adds them singly."""

import kaldifst

EPSILON = 0


class FstBuilder:
    """A transducer under construction. State 0 is the start, and weights are costs (-log p)."""

    def __init__(self) -> None:
        self._lines: list[str] = []
        self._states = 1

    def state(self) -> int:
        self._states += 1
        return self._states - 1

    def arc(self, source: int, target: int, ilabel: int, olabel: int, cost: float = 0.0) -> None:
        self._lines.append(f"{source} {target} {ilabel} {olabel} {cost:.4f}")

    def final(self, state: int, cost: float = 0.0) -> None:
        self._lines.append(f"{state} {cost:.4f}")

    def build(self, sort_by: str) -> kaldifst.StdVectorFst:
        """The transducer, its arcs sorted by "ilabel" or "olabel" for composition."""
        fst = kaldifst.compile("\n".join(self._lines), keep_state_numbering=True)
        fst.start = 0
        kaldifst.arcsort(fst, sort_type=sort_by)
        return fst

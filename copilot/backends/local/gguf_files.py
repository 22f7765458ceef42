"""Choosing among the several quantisations that a repository or folder may hold."""

from collections.abc import Iterable

FASTEST_FIRST = ("q4_0.", "q4_0-", "q4_k_m", "q4", "q5", "q6", "q8")


def best_gguf(names: Iterable[str]) -> str | None:
    # An mmproj file is a vision adapter, not a model.
    models = [name for name in names if name.lower().endswith(".gguf") and "mmproj" not in name.lower()]
    return min(models, key=lambda name: (_rank(name.lower()), name), default=None)


def _rank(name: str) -> int:
    return next((rank for rank, kind in enumerate(FASTEST_FIRST) if kind in name), len(FASTEST_FIRST))

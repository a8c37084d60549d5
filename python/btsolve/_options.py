"""Keywords, as the text that a config would hold. The native module checks them."""

import math
import os
from collections.abc import Mapping
from datetime import timedelta
from decimal import Decimal
from typing import Any

from ._expressions import flattened, is_collection
from ._native import KeywordError


def flattened_keywords(keywords: Mapping[str, Any]) -> dict[str, Any]:
    """A dict stands for a section, so params={"n": 8} is params_n=8. None is the default."""
    flat: dict[str, Any] = {}
    for name, value in keywords.items():
        if value is None:
            continue
        if name == "sweep":
            raise KeywordError("a sweep gives several results, so it is for solve_each")
        if name == "assume":
            flat[name] = flattened([value])  # a batch reads it more than once
        elif isinstance(value, Mapping):
            flat.update((f"{name}_{key}", item) for key, item in value.items() if item is not None)
        elif name in ("params", "limits"):
            raise KeywordError(f"{name} is {value!r}; expected a dict")
        elif name != "time_limit" or value != math.inf:
            flat[name] = value
    if "strategy_name" in flat:
        flat["strategy"] = flat.pop("strategy_name")
    return flat


def keyword_of(key: str) -> str:
    """Of a dotted key or a flag. The name of a parameter or of an option stays as it is."""
    section, dot, rest = key.partition(".")
    return section.replace("-", "_") + ("_" + rest if dot else "")


def option_text(value: Any) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, timedelta):
        value = value.total_seconds()
    if isinstance(value, float):
        # Fifteen digits drop the noise of binary fractions, and bt reads at most 18 places.
        value = Decimal(f"{round(value, 18):.15g}") if value % 1 else Decimal(value)
    if isinstance(value, Decimal):
        return f"{value:f}"
    if isinstance(value, os.PathLike):
        return os.fsdecode(value)
    return ",".join(map(option_text, value)) if is_collection(value) else str(value)

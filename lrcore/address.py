"""Settings as a page's address writes them, and back."""

import math
from collections.abc import Mapping, Sequence
from typing import Any


def to_text(value: object) -> str:
    if isinstance(value, list):
        return ",".join(map(to_text, value))
    return f"{value:z.10g}" if isinstance(value, float | bool) else str(value)


def parse(
    text: str,
    default: object,
    options: Sequence[object] = (),
    min_value: float = -math.inf,
    max_value: float = math.inf,
    max_chars: int | None = None,
    step: float | None = None,
) -> Any:
    """A value of the type of `default`, or ValueError. The limits are named as Streamlit's widgets name them.

    A number need not lie on a `step`, and a text that is too long is cut.
    """
    if isinstance(default, list):
        return [parse(part, "", options) for part in dict.fromkeys(text.split(",")) if part]
    if options := (False, True) if isinstance(default, bool) else options:
        texts = list(map(to_text, options))
        # 1.0 and 1e-4 name the options that are written 1 and 0.0001.
        return options[texts.index(text if text in texts else to_text(float(text)))]
    if isinstance(default, int | float):
        number = type(default)(text)
        if not min_value <= number <= max_value:
            raise ValueError(text)
        return number
    return text[:max_chars]


def read_query(
    query: Mapping[str, str], defaults: Mapping[str, object], limits: Mapping[str, Mapping[str, Any]]
) -> tuple[dict[str, Any], list[str]]:
    """The values that a query gives for the keys of `defaults`, and the keys whose values cannot be used."""
    values, refused = {}, []
    for key in filter(query.__contains__, defaults):
        try:
            values[key] = parse(query[key], defaults[key], **limits.get(key, {}))
        except ValueError:
            refused.append(key)
    return values, refused


def write_query(values: Mapping[str, object], defaults: Mapping[str, object]) -> dict[str, str]:
    """The shortest query for these values."""
    return {key: to_text(value) for key, value in values.items() if value != defaults[key]}

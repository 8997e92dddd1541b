"""Knows the errors that come from something that LeetCode's Python has and this one lacks."""

from __future__ import annotations

import re
import sys

# Names in the modules that LeetCode imports, after the minor version that brought each.
NAMES = (
    (10, "itertools", "pairwise"),
    (10, "typing", "TypeAlias"),
    (11, "math", "cbrt"),
    (11, "typing", "Self"),
    (12, "itertools", "batched"),
    (12, "math", "sumprod"),
    (12, "typing", "override"),
)
MISSING_NAME = (
    "name '{name}' is not defined"
    "|module '{module}' has no attribute '{name}'"
    "|cannot import name '{name}' from '{module}'"
)
# Anything else, with the error that an older Python gives for it.
OTHERS = (
    (10, "match", r"\n +match\b.*: *(#.*)?\n.*\nSyntaxError"),
    (10, "int.bit_count", r"'int' (object )?has no attribute 'bit_count'"),
    (10, "zip(strict=)", r"zip\(\) takes no keyword arguments"),
    (10, "bisect's key=", r"'key' is an invalid keyword argument for (bisect|insort)"),
    (10, "Counter.total", r"'Counter' object has no attribute 'total'"),
    (10, "dataclass(slots=)", r"dataclass\(\) got an unexpected keyword \w+ 'slots'"),
    (10, "| between types", r"for \|: '(type|types.GenericAlias)' and"),
    (12, "the type statement", r"\n +type \w+.*=.*\n.*\nSyntaxError"),
)


def explain(thrown: str) -> str | None:
    """What to tell the user, if only a newer Python can judge code that threw this."""
    features = list(OTHERS)
    for minor, module, name in NAMES:
        features.append((minor, name, MISSING_NAME.format(module=module, name=name)))

    for minor, name, error in features:
        if sys.version_info.minor < minor and re.search(error, thrown):
            own = f"Python 3.{sys.version_info.minor}"
            install = f"Install Python 3.{minor} or later"
            return f"it uses {name}, which {own} lacks. {install}"
    return None

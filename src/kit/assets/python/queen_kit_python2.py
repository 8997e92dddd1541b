"""Makes a file in LeetCode's Python 2 starter compute as it does under Python 2.7."""

from __future__ import annotations

import ast
import functools
import math
import re
from typing import Any

NOTE = "It was judged as Python 2. To choose Python 3, write `class Solution:`."
# These names of 2.7 are not supplied.
ABSENT = "apply buffer coerce execfile file ifilterfalse intern izip_longest reload"


def is_meant(source: str) -> bool:
    """Annotations and f-strings show that the author meant Python 3."""
    try:
        nodes = list(ast.walk(ast.parse(source)))
    except (SyntaxError, ValueError):
        starter = re.search(r"(?m)^class +Solution *\( *object *\)", source)
        return bool(starter) and not re.search(r"\) *->|: *int *[,)]|\bf[\"']", source)
    fields = (
        getattr(it, key, None) for it in nodes for key in ("annotation", "returns")
    )
    classes = [
        it for it in nodes if isinstance(it, ast.ClassDef) and it.name == "Solution"
    ]
    is_starter = any(
        list(map(ast.unparse, it.bases)) == ["object"] for it in classes[-1:]
    )
    return is_starter and not any(fields) and ast.JoinedStr not in map(type, nodes)


class Divisor:
    """It stands to the right of each `/` and `/=`, so that integers round down."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __rtruediv__(self, left: Any) -> Any:
        are_whole = isinstance(left, int) and isinstance(self.value, int)
        return left // self.value if are_whole else left / self.value


def rewrite(tree: ast.Module) -> None:
    futures = (
        it
        for it in tree.body
        if isinstance(it, ast.ImportFrom) and it.module == "__future__"
    )
    if any(name.name == "division" for line in futures for name in line.names):
        return
    for node in ast.walk(tree):
        if isinstance(node, (ast.BinOp, ast.AugAssign)) and isinstance(
            node.op, ast.Div
        ):
            side = "right" if isinstance(node, ast.BinOp) else "value"
            call = ast.Call(
                ast.Name("queen_kit_divisor", ast.Load()), [getattr(node, side)], []
            )
            setattr(node, side, ast.copy_location(call, node))
    ast.fix_missing_locations(tree)


def round_half_away(number: float, digits: int = 0) -> float:
    return float(
        math.copysign((abs(number) * 10**digits + 0.5) // 1, number) / 10**digits
    )


def supply(scope: dict[str, Any]) -> None:
    def converted(function: Any, kind: type) -> Any:
        return lambda *arguments: kind(function(*arguments))

    scope.update({it.__name__: converted(it, list) for it in (range, map, filter, zip)})
    for name in ("floor", "ceil"):
        scope[name] = vars(math)[name] = converted(vars(math)[name], float)
    scope.update(
        xrange=range, imap=map, ifilter=filter, izip=zip, reduce=functools.reduce
    )
    scope.update(long=int, unicode=str, basestring=str, unichr=chr, raw_input=input)
    scope.update(round=round_half_away, maxint=2**63 - 1, queen_kit_divisor=Divisor)
    scope.update(cmp=lambda a, b: (a > b) - (a < b), div=lambda a, b: a / Divisor(b))


def may_be_python_3s(crash: BaseException, source: str) -> bool:
    if isinstance(crash, NameError):
        # In 2.7, the variable of a list comprehension outlives it.
        leaked = " ".join(re.findall(r"\[.*?\bfor\b(.*?)\bin\b", source))
        return any(
            f"'{name}'" in str(crash)
            for name in re.findall(r"\w+", f"{ABSENT} {leaked}")
        )
    kinds = (SyntaxError, AttributeError, TypeError, ImportError)
    return isinstance(crash, kinds) or type(crash) is RuntimeError

"""Makes a file in LeetCode's Python 2 starter compute as it does under Python 2.7."""

from __future__ import annotations

import ast
import math
import re
from typing import Any

NOTE = "It was judged as Python 2. To choose Python 3, write `class Solution:`."
# These names of 2.7 are not supplied.
ABSENT = "apply buffer coerce execfile file ifilterfalse intern izip_longest reload"


def solution_classes(tree: ast.Module) -> list[ast.ClassDef]:
    classes = (node for node in tree.body if isinstance(node, ast.ClassDef))
    return [node for node in classes if node.name == "Solution"]


def is_meant(source: str) -> bool:
    """Annotations and f-strings show that the author meant Python 3."""
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError):
        starter = re.search(r"(?m)^class +Solution *\( *object *\)", source)
        return bool(starter) and not re.search(r"\) *->|: *int *[,)]|\bf[\"']", source)
    for node in ast.walk(tree):
        annotation = getattr(node, "annotation", None) or getattr(node, "returns", None)
        if annotation or isinstance(node, ast.JoinedStr):
            return False
    last = solution_classes(tree)[-1:]
    return [ast.unparse(base) for node in last for base in node.bases] == ["object"]


class Divisor:
    """It stands to the right of each `/` and `/=`, so that integers round down."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __rtruediv__(self, left: Any) -> Any:
        are_whole = isinstance(left, int) and isinstance(self.value, int)
        return left // self.value if are_whole else left / self.value


def rewrite(tree: ast.Module) -> None:
    imports = [node for node in tree.body if isinstance(node, ast.ImportFrom)]
    if any(re.search("__future__.*division", ast.unparse(line)) for line in imports):
        return
    divisor = ast.Name("queen_kit_divisor", ast.Load())
    for node in list(ast.walk(tree)):
        if isinstance(getattr(node, "op", None), ast.Div):
            side = "right" if isinstance(node, ast.BinOp) else "value"
            call = ast.Call(divisor, [getattr(node, side)], [])
            setattr(node, side, ast.copy_location(call, node))
    ast.fix_missing_locations(tree)


def round_half_away(number: float, digits: int = 0) -> float:
    scale = 10.0**digits
    return math.copysign((abs(number) * scale + 0.5) // 1, number) / scale


def supply(scope: dict[str, Any]) -> None:
    def converted(function: Any, kind: type) -> Any:
        return lambda *arguments: kind(function(*arguments))

    for lazy in (range, map, filter, zip):
        scope[lazy.__name__] = converted(lazy, list)
    for name in ("floor", "ceil"):
        scope[name] = vars(math)[name] = converted(vars(math)[name], float)
    scope.update(xrange=range, imap=map, ifilter=filter, izip=zip)
    scope.update(long=int, unicode=str, basestring=str, unichr=chr, raw_input=input)
    scope.update(round=round_half_away, maxint=2**63 - 1, queen_kit_divisor=Divisor)
    scope.update(cmp=lambda a, b: (a > b) - (a < b), div=lambda a, b: a / Divisor(b))


def may_be_python_3s(crash: BaseException, source: str) -> bool:
    if isinstance(crash, NameError):
        # In 2.7, the variable of a list comprehension outlives it.
        leaked = " ".join(re.findall(r"\[.*?\bfor\b(.*?)\bin\b", source))
        names = re.findall(r"\w+", f"{ABSENT} {leaked}")
        return any(f"'{name}'" in str(crash) for name in names)
    kinds = (SyntaxError, AttributeError, TypeError, ImportError)
    return isinstance(crash, kinds) or type(crash) is RuntimeError

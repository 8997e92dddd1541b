"""Makes a file in LeetCode's Python 2 starter compute as it does under Python 2.7."""

from __future__ import annotations

import ast
import math
import re
import sys
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from queen_kit_version import imports_from_future

NOTE = "It was judged as Python 2. To choose Python 3, write `class Solution:`."
MAXINT = 2**63 - 1
# These names of 2.7 are not supplied.
ABSENT = (
    "apply",
    "buffer",
    "coerce",
    "execfile",
    "file",
    "ifilterfalse",
    "intern",
    "izip_longest",
    "reload",
)
# What has variables of its own in 2.7. A list comprehension has none.
SCOPES = (
    ast.FunctionDef,
    ast.Lambda,
    ast.ClassDef,
    ast.GeneratorExp,
    ast.SetComp,
    ast.DictComp,
)


def rewrite(tree: ast.Module) -> None:
    if not imports_from_future(tree, "division"):
        round_divisions_down(tree)
    for node in list(ast.walk(tree)):
        if isinstance(node, (ast.Module, ast.FunctionDef, ast.Lambda)):
            let_comprehensions_overwrite(node)
    ast.fix_missing_locations(tree)


class Divisor:
    """It stands to the right of each `/` and `/=`, so that integers round down."""

    def __init__(self, value: Any) -> None:
        self.value = value

    def __rtruediv__(self, left: Any) -> Any:
        are_whole = isinstance(left, int) and isinstance(self.value, int)
        return left // self.value if are_whole else left / self.value


def round_divisions_down(tree: ast.Module) -> None:
    for node in list(ast.walk(tree)):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            node.right = as_divisor(node.right, node)
        elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Div):
            node.value = as_divisor(node.value, node)


def as_divisor(value: ast.expr, division: ast.AST) -> ast.Call:
    call = ast.Call(ast.Name("queen_kit_divisor", ast.Load()), [value], [])
    return ast.copy_location(call, division)


def let_comprehensions_overwrite(scope: ast.AST) -> None:
    """Where `d` is also a parameter or a variable, `[… for d in all]` becomes
    `[… for queen_kit_d in all if [d := queen_kit_d]]`, which overwrites it."""
    nodes = list(nodes_in(scope))
    comprehensions = [node for node in nodes if isinstance(node, ast.ListComp)]
    loops = [loop for node in comprehensions for loop in node.generators]

    targets = {
        name for loop in loops for name in names_stored_in(ast.walk(loop.target))
    }
    variables = {name.id for name in names_stored_in(nodes) if name not in targets}
    variables |= {node.arg for node in nodes if isinstance(node, ast.arg)}

    for loop in loops:
        for name in names_stored_in(ast.walk(loop.target)):
            if name.id in variables:
                outer = ast.Name(name.id, ast.Store())
                name.id = f"queen_kit_{name.id}"
                assignment = ast.NamedExpr(outer, ast.Name(name.id, ast.Load()))
                loop.ifs.insert(0, ast.List([assignment], ast.Load()))


def nodes_in(scope: ast.AST) -> Iterator[ast.AST]:
    """Those that belong to this scope, and to none inside it."""
    waiting = list(ast.iter_child_nodes(scope))
    while waiting:
        node = waiting.pop()
        if not isinstance(node, SCOPES):
            yield node
            waiting.extend(ast.iter_child_nodes(node))


def names_stored_in(nodes: Iterable[ast.AST]) -> list[ast.Name]:
    names = (node for node in nodes if isinstance(node, ast.Name))
    return [name for name in names if isinstance(name.ctx, ast.Store)]


def round_half_away(number: float, digits: int = 0) -> float:
    scale = 10.0**digits
    return math.copysign((abs(number) * scale + 0.5) // 1, number) / scale


def filter_keeping_type(function: Any, items: Any) -> Any:
    kept = list(filter(function, items))
    if isinstance(items, str):
        return "".join(kept)
    return tuple(kept) if isinstance(items, tuple) else kept


def returning(kind: type, function: Any) -> Callable[..., Any]:
    return lambda *arguments: kind(function(*arguments))


def supply(scope: dict[str, Any]) -> None:
    """Gives the file 2.7's builtins."""
    for lazy in (range, map, zip):
        scope[lazy.__name__] = returning(list, lazy)
    for name in ("floor", "ceil"):
        scope[name] = returning(float, getattr(math, name))
        setattr(math, name, scope[name])

    scope.update(filter=filter_keeping_type, round=round_half_away)
    scope.update(xrange=range, imap=map, ifilter=filter, izip=zip)
    scope.update(long=int, unicode=str, basestring=str, unichr=chr, raw_input=input)
    scope.update(maxint=MAXINT, queen_kit_divisor=Divisor)
    vars(sys).update(maxint=MAXINT)
    scope.update(cmp=lambda a, b: (a > b) - (a < b), div=lambda a, b: a / Divisor(b))


def may_be_python_3s(crash: BaseException, source: str) -> bool:
    """Whether 2.7 might have run on where Python 3 crashed."""
    if isinstance(crash, NameError):
        # In 2.7, the variable of a list comprehension outlives it.
        leaked = " ".join(re.findall(r"\[.*?\bfor\b(.*?)\bin\b", source))
        names = [*ABSENT, *re.findall(r"\w+", leaked)]
        return any(f"'{name}'" in str(crash) for name in names)

    kinds = (SyntaxError, AttributeError, TypeError, ImportError)
    return isinstance(crash, kinds) or type(crash) is RuntimeError

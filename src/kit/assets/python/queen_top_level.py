"""What the statements at the top level of the user's file can tell about a failure."""

from __future__ import annotations

import ast
import builtins
import types


def is_solution(node: ast.AST) -> bool:
    return isinstance(node, ast.ClassDef) and node.name == "Solution"


def second_solution(source: str) -> str | None:
    """A sentence, if one `class Solution` hides another."""
    if source.count("class Solution") < 2:
        return None
    lines = [node.lineno for node in ast.parse(source).body if is_solution(node)]
    if len(lines) < 2:
        return None
    return f"A second `class Solution`, on line {lines[-1]}, hides the one on line {lines[-2]}."


def names(nodes: list[ast.AST]) -> set[str]:
    return {getattr(node, field, "") for node in nodes for field in ("id", "attr")} - {
        ""
    }


def shared_names(code: types.CodeType) -> set[str]:
    """The globals and attributes that the code uses, as opposed to its local variables."""
    inner = (it for it in code.co_consts if isinstance(it, types.CodeType))
    return set(code.co_names).union(*map(shared_names, inner))


class Skipped:
    """The statements that did not run, or not to their end, because of an error on a line."""

    def __init__(self, source: str, line: int) -> None:
        body = ast.parse(source).body
        ran = [statement for statement in body if (statement.end_lineno or line) < line]
        self.skipped = [node for it in body[len(ran) :] for node in ast.walk(it)]
        self.names_above = shared_names(compile(ast.Module(ran, []), "", "exec"))

    def has_solution(self) -> bool:
        return any(map(is_solution, self.skipped))

    def may_matter(self, method: str) -> bool:
        """False only if they have nothing to do with the code above, but to call the method."""
        definitions = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
        if any(isinstance(node, definitions) for node in self.skipped):
            return True
        stores = [
            node
            for node in self.skipped
            if isinstance(getattr(node, "ctx", None), ast.Store)
        ]
        harmless = {"Solution", method, *vars(builtins)} - names(stores)
        return bool((self.names_above & names(self.skipped)) - harmless)

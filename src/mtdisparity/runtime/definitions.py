"""A module as its top-level definitions, each with a digest of what it does and the names that it uses."""

import ast
import json
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mtdisparity.caches import cache_root
from mtdisparity.io.files import write_lines
from mtdisparity.runtime.checksums import checksum, digest

ON_IMPORT = ""
"""The name for the statements that define nothing, and run whenever the module is used."""
HELP_KEYWORDS = ("help", "description", "epilog", "metavar", "choices")


class Outline(NamedTuple):
    definitions: dict[str, tuple[str, list[str]]]
    """Each name's digest, and the dotted names that it uses."""
    imports: dict[str, list[str]]
    """The dotted names behind each imported name: two functions may import different things as one."""


class _WithoutProse(ast.NodeTransformer):
    """Drops docstrings, type hints and, in the command line's modules, help texts."""

    def __init__(self, is_command_line: bool) -> None:
        self.is_command_line = is_command_line

    def visit_Expr(self, node: ast.Expr) -> ast.AST | None:
        return None if isinstance(node.value, ast.Constant) else self.generic_visit(node)

    def visit_arg(self, node: ast.arg) -> ast.AST:
        return ast.arg(node.arg)

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        node.returns = None
        return self.generic_visit(node)

    def visit_keyword(self, node: ast.keyword) -> ast.AST | None:
        return None if self.is_command_line and node.arg in HELP_KEYWORDS else self.generic_visit(node)

    def visit_If(self, node: ast.If) -> ast.AST | None:
        return None if getattr(node.test, "id", "") == "TYPE_CHECKING" else self.generic_visit(node)


def read_outline(path: Path, top_package: Path) -> Outline:
    """Kept on disk, because parsing every module would add a second to each dry run."""
    package = ".".join(path.parent.relative_to(top_package.parent).parts)
    kept = cache_root() / "outlines" / digest(f"{package} {checksum(path)} {_own_checksum()}")
    with suppress(OSError, ValueError, TypeError):
        return Outline(*json.loads(kept.read_bytes()))
    made = _outline(path.read_bytes(), package)
    with suppress(OSError):
        write_lines(kept, [json.dumps(made)])
    return made


@cache
def _own_checksum() -> str | None:
    return checksum(Path(__file__))


def _outline(source: bytes, package: str) -> Outline:
    """`package` is the one that the module's relative imports start from."""
    tree = _WithoutProse(".cli" in package).visit(ast.parse(source))
    imports: dict[str, list[str]] = defaultdict(list)
    for node in ast.walk(tree):
        for name, target in _imported(node, package):
            imports[name].append(target)
    statements: dict[str, list[ast.stmt]] = defaultdict(list)
    for statement in tree.body:
        if not isinstance(statement, ast.Import | ast.ImportFrom):
            for name in _defined(statement, set(statements)):
                statements[name].append(statement)
    definitions = {}
    for name, parts in statements.items():
        uses = {use for part in parts for use in _uses(part)}
        definitions[name] = (digest("\n".join(map(ast.unparse, parts))), sorted(uses))
    return Outline(definitions, {name: sorted(set(targets)) for name, targets in imports.items()})


def _imported(node: ast.AST, package: str) -> Iterator[tuple[str, str]]:
    if isinstance(node, ast.Import):
        for alias in node.names:
            top = alias.name.partition(".")[0]
            yield (alias.asname, alias.name) if alias.asname else (top, top)
    elif isinstance(node, ast.ImportFrom):
        base = [package.rsplit(".", node.level - 1)[0]] if node.level else []
        for alias in node.names:
            yield alias.asname or alias.name, ".".join(filter(None, [*base, node.module, alias.name]))


def _defined(statement: ast.stmt, earlier: set[str]) -> set[str]:
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        # `@overload(f)` and `@f.register` add to what `f` does.
        extended = {
            use.partition(".")[0] for decorator in statement.decorator_list for use in _uses(decorator)
        }
        return {statement.name} | (extended & earlier)
    if isinstance(statement, ast.Assign | ast.AnnAssign):
        targets = statement.targets if isinstance(statement, ast.Assign) else [statement.target]
        return {node.id for target in targets for node in ast.walk(target) if isinstance(node, ast.Name)}
    return {ON_IMPORT}


def _uses(node: ast.AST) -> Iterator[str]:
    """Dotted names, and strings that name one of our modules for a later import."""
    attributes = []
    while isinstance(node, ast.Attribute):
        attributes.append(node.attr)
        node = node.value
    if isinstance(node, ast.Name):
        yield ".".join([node.id, *reversed(attributes)])
    elif isinstance(node, ast.Constant) and str(node.value).startswith("mtdisparity."):
        yield str(node.value).replace(":", ".")
    for child in ast.iter_child_nodes(node):
        yield from _uses(child)

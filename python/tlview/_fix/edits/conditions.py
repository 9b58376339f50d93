"""Writes a Python test of tensors as a tensor of booleans."""

import ast

from tlview._fix.edits import names
from tlview._fix.edits.source import Source, UnfitError, bracketed

_BOOLEAN = {"any", "all", "isnan", "isinf", "isfinite", "isclose", "bool", "logical_not"}
_PYTHONS = {"equal", "allclose", "len", "numel", "size", "dim", "random", "int", "round"}
_IDENTITY = (ast.Is, ast.IsNot, ast.In, ast.NotIn)


def split_test(source: Source, test: ast.expr) -> tuple[list[str], ast.expr]:
    """`self.training and x.max() > 1` as the part that can stay Python's, and the rest."""
    if not isinstance(test, ast.BoolOp) or not isinstance(test.op, ast.And):
        return [], test
    count = 0
    while count + 1 < len(test.values) and _is_plain(test.values[count]):
        count += 1
    rest = test.values[count:]
    plain = [source.text_of(each) for each in test.values[:count]]
    return plain, rest[0] if len(rest) == 1 else ast.BoolOp(ast.And(), rest)


def _is_plain(test: ast.expr) -> bool:
    if isinstance(test, ast.UnaryOp):
        return _is_plain(test.operand)
    if isinstance(test, ast.Compare):
        is_setting = ast.unparse(test.left).startswith("self.") and not names.calls([test])
        return is_setting or isinstance(test.ops[0], _IDENTITY)
    return isinstance(test, (ast.Name, ast.Attribute))


def tensor_test(source: Source, test: ast.expr, is_negated: bool = False) -> str:
    if isinstance(test, ast.UnaryOp) and isinstance(test.op, ast.Not):
        return tensor_test(source, test.operand, not is_negated)
    if is_negated:
        return "~" + bracketed(tensor_test(source, test))
    if isinstance(test, ast.BoolOp):
        sign = " & " if isinstance(test.op, ast.And) else " | "
        return sign.join(bracketed(tensor_test(source, each)) for each in test.values)
    is_of_shape = any(each.endswith(".shape") for each in names.mentions([test]))
    if (
        is_of_shape
        or names.called([test]) & _PYTHONS
        or names.has([test], *_IDENTITY, ast.NamedExpr)
    ):
        raise UnfitError("the test is not of a tensor's values alone")
    if isinstance(test, ast.Compare) and len(test.ops) > 1:
        raise UnfitError("the test is a chain of comparisons")
    text = without_conversions(source, test, "")
    inner = _converted(test) or test
    is_boolean = isinstance(inner, ast.Compare) or (
        isinstance(inner, ast.Call) and names.called_name(inner) in _BOOLEAN
    )
    return text if is_boolean else f"{bracketed(text)}.bool()"


def without_conversions(source: Source, node: ast.expr, suffix: str) -> str:
    """With `suffix` in place of each `.item()` and `float()`."""
    changes: dict[ast.expr, str] = {}
    waiting: list[ast.AST] = [node]
    while waiting:
        each = waiting.pop()
        if isinstance(each, ast.expr) and (inner := _converted(each)):
            changes[each] = bracketed(without_conversions(source, inner, suffix)) + suffix
        else:
            waiting += ast.iter_child_nodes(each)
    return source.text_of(node, changes)


def _converted(node: ast.expr) -> ast.expr | None:
    if not isinstance(node, ast.Call):
        return None
    if isinstance(node.func, ast.Attribute):
        return node.func.value if node.func.attr == "item" else None
    is_cast = names.called_name(node) in ("float", "bool") and len(node.args) == 1
    return node.args[0] if is_cast and not isinstance(node.args[0], ast.Constant) else None

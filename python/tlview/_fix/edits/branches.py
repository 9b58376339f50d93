"""Turns a branch on a tensor into a selection between its two sides.

A run may never take one of them, so whatever could go wrong only then is refused here.
"""

import ast
import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from tlview._fix.edits import names
from tlview._fix.edits.conditions import split_test, tensor_test, without_conversions
from tlview._fix.edits.job import Job, require_torch
from tlview._fix.edits.source import UnfitError, fill, indented

# Outside their domain these raise, or give a NaN that reaches the gradients though not chosen.
_PARTIAL = {
    *("log", "log2", "log10", "log1p", "sqrt", "rsqrt", "exp", "pow", "reciprocal", "div", "std"),
    *("acos", "asin", "atanh", "inv", "inverse", "cholesky", "solve", "multinomial"),
    *("masked_select", "nonzero", "index_select", "gather", "cross_entropy", "softmax"),
}
_NEUTRAL = dict.fromkeys(["Mult", "Div", "mul_", "div_"], "1")
_NEUTRAL |= dict.fromkeys(["Add", "Sub", "add_", "sub_"], "0")
_RESULT = "return"


@dataclass
class _Side:
    is_taken: bool  # when the test holds
    lines: list[str] = field(default_factory=list)
    values: dict[str, list[str]] = field(default_factory=dict)  # of each target; several of a tuple

    def value_of(self, target: str) -> str:
        return self.values.get(target, [target])[0]


def select(job: Job) -> None:
    require_torch(job.source)
    choices = job.source.on_line(job.line, ast.IfExp)
    if isinstance(job.statement, ast.If) and not choices:
        _Selection(job, job.statement.test).replace_statement(job.statement)
    elif choices:
        _Selection(job, choices[0].test).replace_expression(choices[0])
    else:
        raise UnfitError("it is no branch")


class _Selection:
    def __init__(self, job: Job, test: ast.expr) -> None:
        self._job, self._source = job, job.source
        self._plain, rest = split_test(job.source, test)
        self._test = tensor_test(job.source, rest)
        self._runs_both = "lambda" not in job.code
        # What the test is worked out from, which is what it protects a side against.
        self._tested = set(names.reads([test]))
        for statement in reversed(names.earlier(job.source, job.statement)):
            if self._tested & set(names.writes([statement])) and names.calls([statement]):
                self._tested.update(names.reads([statement]))
        self._tested -= {"torch", "self", "F"}

    def replace_expression(self, choice: ast.IfExp) -> None:
        if self._plain:
            raise UnfitError("a part of the test is plain Python")
        sides = self._value(choice.body, True, {}), self._value(choice.orelse, False, {})
        self._source.replace(choice, self._chosen(*sides))

    def replace_statement(self, branch: ast.If) -> None:
        source, otherwise = self._source, branch.orelse
        replaced: list[ast.stmt] = [branch]
        if isinstance(branch.body[-1], ast.Return) and not otherwise:
            block = source.block_of(branch)
            otherwise = block[block.index(branch) + 1 :]
            replaced += otherwise
        self._require_no_repair(branch)
        if self._plain and otherwise:
            raise UnfitError("a part of the test is plain Python")
        test = self._test
        name = self._test = source.fresh_name("condition")
        if not otherwise and all(map(_is_update, branch.body)):
            lines = [*map(self._update, branch.body)]
        else:
            sides = self._side(branch.body, True), self._side(otherwise, False)
            lines = self._merged(branch, *sides)
        if len(lines) == 1 and len(uses := re.split(rf"\b{name}\b", lines[0])) == 2:
            code = test.join(uses)
        else:
            code = "\n".join([f"{name} = {test}", *lines])
        is_elif = source.is_elif(branch)
        if self._plain or is_elif:
            word = "elif" if is_elif else "if"
            head = f"{word} {' and '.join(self._plain)}" if self._plain else "else"
            code = f"{head}:\n{indented(code, source.indent())}"
        source.rewrite(replaced, code)

    def _require_no_repair(self, branch: ast.If) -> None:
        """A NaN that is merely not chosen still gets into the gradients."""
        tests, repairs = names.called([branch.test]), names.called(branch.body)
        if tests & {"isnan", "isinf", "isfinite"} and not repairs & {"nan_to_num", "clamp"}:
            raise UnfitError("a value that is not finite would reach the gradients")

    def _chosen(self, if_true: str, if_false: str) -> str:
        if if_true == if_false:
            return if_true
        code = self._job.code
        for hole, value in [("if_true", if_true), ("if_false", if_false)]:
            if isinstance(ast.parse(f"({value})", mode="eval").body, ast.BinOp):
                code = code.replace(f"{hole}.clone()", hole)  # it is a new tensor already
        return fill(code, {"test": self._test, "if_true": if_true, "if_false": if_false})

    def _update(self, statement: ast.stmt) -> str:
        """A change in place, which stays one: others may hold the same tensor."""
        if not self._runs_both:
            raise UnfitError("the branch changes a tensor in place")
        if isinstance(statement, ast.AugAssign):
            amount, neutral = statement.value, _NEUTRAL[type(statement.op).__name__]
        else:
            call = names.calls([statement])[0]
            amount, neutral = call.args[0], _NEUTRAL[names.called_name(call)]
        chosen = self._chosen(self._value(amount, True, {}), neutral)
        return self._source.text_of(statement, {amount: chosen})

    def _side(self, statements: Sequence[ast.stmt], is_taken: bool) -> _Side:
        """Works it out under other names, so that the second side sees what the first did."""
        side = _Side(is_taken)
        renamed: dict[str, str] = {}
        for statement in statements:
            target, value = _assignment(statement)
            parts = value.elts if isinstance(value, ast.Tuple) and target == _RESULT else [value]
            texts = [self._value(each, is_taken, renamed) for each in parts]
            if len(statements) > 1 and target != _RESULT:
                if not self._runs_both:
                    raise UnfitError("a side has several statements")
                stem = f"{target.rpartition('.')[2]}_{'if' if is_taken else 'else'}"
                name = renamed.setdefault(target, self._source.fresh_name(stem))
                side.lines.append(f"{name} = {texts[0]}")
                texts = [name]
            side.values[target] = texts
        return side

    def _merged(self, branch: ast.If, taken: _Side, other: _Side) -> list[str]:
        lines = taken.lines + other.lines
        targets = [*{**taken.values, **other.values}]
        if _RESULT in targets:
            results = taken.values.get(_RESULT, []), other.values.get(_RESULT, [])
            if len(results[0]) != len(results[1]) or any("." in each for each in targets):
                raise UnfitError("its sides do not return alike")
            return [*lines, "return " + ", ".join(map(self._chosen, *results))]
        needed = names.outputs(self._source, [branch])
        kept = {*needed, *names.declared(self._source.function_of(branch))}
        targets = [each for each in targets if "." in each or each in kept]
        one_sided = taken.values.keys() ^ other.values.keys()
        for target in one_sided & set(needed) - names.bound_before(self._source, branch):
            raise UnfitError(f"only one side gives `{target}` a value")
        if not targets:
            raise UnfitError("the branch sets nothing that is used")
        chosen = [self._chosen(taken.value_of(each), other.value_of(each)) for each in targets]
        if lines:
            return lines + [
                f"{each} = {value}" for each, value in zip(targets, chosen, strict=True)
            ]
        return [f"{', '.join(targets)} = {', '.join(chosen)}"]

    def _value(self, node: ast.expr, is_taken: bool, renamed: dict[str, str]) -> str:
        changes: dict[ast.expr, str] = {}
        waiting: list[ast.AST] = [node]
        while waiting:
            each = waiting.pop()
            self._require_harmless(each)
            if isinstance(each, (ast.Name, ast.Attribute)) and ast.unparse(each) in renamed:
                changes[each] = renamed[ast.unparse(each)]
            elif isinstance(each, ast.BinOp) and self._may_divide_by_zero(each):
                sides = [self._value(each.right, is_taken, renamed), "1"]
                changes[each.right] = self._chosen(*(sides if is_taken else reversed(sides)))
                waiting.append(each.left)
            else:
                waiting += ast.iter_child_nodes(each)
        if not changes:
            return without_conversions(self._source, node, ".detach()")
        return self._source.text_of(node, changes)

    def _may_divide_by_zero(self, node: ast.BinOp) -> bool:
        is_variable = any(name != "self" for name in names.reads([node.right]))
        return self._runs_both and isinstance(node.op, ast.Div) and is_variable

    def _require_harmless(self, node: ast.AST) -> None:
        if isinstance(node, ast.Call) and names.is_in_place(node):
            raise UnfitError("the branch changes a tensor in place")
        if isinstance(node, ast.Constant) and isinstance(node.value, str | None):
            owner = self._source.parent(node)
            owner = self._source.parent(owner) if isinstance(owner, ast.Tuple) else owner
            if not isinstance(owner, (ast.Call, ast.keyword, ast.Subscript)):
                raise UnfitError("a side is no tensor")
        if isinstance(node, ast.Call) and self._job.recording.has_gradients():
            callee = ast.unparse(node.func)
            if re.fullmatch(r"self\.[\w\[\]]+", callee):
                raise UnfitError(f"`{callee}` would get a gradient of zero where it gets none")
        if self._runs_both and self._tested & set(names.reads(_limited_operands(node))):
            raise UnfitError("a side may fail where the test would have kept it from running")


def _limited_operands(node: ast.AST) -> list[ast.AST]:
    """The parts of it that may not have just any value."""
    match node:
        case ast.Subscript(slice=index):
            return [index]
        case ast.BinOp(op=ast.Pow(), right=ast.Constant(value=int())):
            return []
        case ast.BinOp(op=ast.Mod() | ast.FloorDiv() | ast.Pow()):
            return [node]
        case ast.Call() if names.called_name(node) in _PARTIAL:
            return [node]
    return []


def _assignment(statement: ast.stmt) -> tuple[str, ast.expr]:
    if isinstance(statement, ast.Return) and statement.value:
        return _RESULT, statement.value
    if isinstance(statement, ast.Assign) and len(statement.targets) == 1:
        target = ast.unparse(statement.targets[0])
        if all(part.isidentifier() for part in target.split(".")) and not target.endswith(".data"):
            return target, statement.value
    raise UnfitError("the branch does more than assign and return")


def _is_update(statement: ast.stmt) -> bool:
    if isinstance(statement, ast.AugAssign):
        return type(statement.op).__name__ in _NEUTRAL
    call = statement.value if isinstance(statement, ast.Expr) else None
    return (
        isinstance(call, ast.Call) and names.called_name(call) in _NEUTRAL and len(call.args) == 1
    )

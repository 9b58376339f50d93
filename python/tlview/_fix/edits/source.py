"""A Python file under edit. Python's parser finds the places, and only the text there changes."""

import ast
import bisect
import io
import itertools
import re
import tokenize
from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

Node = TypeVar("Node", bound=ast.AST)
Placed = ast.stmt | ast.expr | ast.keyword


class UnfitError(Exception):
    """The remedy cannot be applied here with certainty. The message says why."""


class Source:
    """Edits wait until `settle`, so that the nodes stay valid meanwhile."""

    def __init__(self, path: str, content: bytes) -> None:
        self.path = path
        self._encoding = tokenize.detect_encoding(io.BytesIO(content).readline)[0]
        self._read(content.decode(self._encoding))
        self._first_starts, self._first_lines = self._starts, self._lines
        self._newline = match[0] if (match := re.search(r"\r\n?|\n", self.text)) else "\n"

    def _read(self, text: str) -> None:
        self.text = text
        self.tree = ast.parse(text)
        self._lines = io.StringIO(text, newline="").readlines()
        self._starts = [0]
        for line in self._lines:
            self._starts.append(self._starts[-1] + len(line))
        self._parents = {
            child: node for node in ast.walk(self.tree) for child in ast.iter_child_nodes(node)
        }
        self._splices: list[tuple[int, int, str]] = []

    def settle(self) -> None:
        text = self.text
        for start, end, new in sorted(self._splices, key=lambda each: each[:2])[::-1]:
            added = new.replace("\n", self._newline)
            text = text[:start] + added + text[end:]
            shift = len(added) - (end - start)
            self._first_starts = [at + shift * (at >= end) for at in self._first_starts]
        compile(text, self.path, "exec", dont_inherit=True)
        self._read(text)

    def content(self) -> bytes:
        self.settle()
        return self.text.encode(self._encoding)

    # Finding

    def line(self, number: int) -> str:
        return self._lines[number - 1].rstrip("\r\n") if 0 < number <= len(self._lines) else ""

    def moved(self, number: int) -> int:
        """Where a line of the text as it was read is now."""
        return bisect.bisect_right(self._starts, self._first_starts[number - 1])

    def new_lines(self) -> set[str]:
        return set(map(str.strip, self._lines)) - set(map(str.strip, self._first_lines))

    def parent(self, node: ast.AST) -> ast.AST:
        return self._parents[node]

    def around(self, node: ast.AST, kind: type[Node] | tuple[type[Node], ...]) -> Iterator[Node]:
        """From the innermost."""
        while node in self._parents:
            node = self._parents[node]
            if isinstance(node, kind):
                yield node

    def on_line(self, number: int, kind: type[Node]) -> list[Node]:
        """From the outermost."""
        return [
            node
            for node in ast.walk(self.tree)
            if isinstance(node, kind) and first_line(node) <= number <= last_line(node)
        ]

    def statement_at(self, number: int) -> ast.stmt:
        """The first that begins on the line, or else the innermost that runs through it."""
        found = self.on_line(number, ast.stmt)
        if not found:
            raise UnfitError("no statement is on that line")
        return next((each for each in found if each.lineno == number), found[-1])

    def function_of(self, node: ast.AST) -> ast.FunctionDef:
        function = next(self.around(node, ast.FunctionDef), None)
        if function is None:
            raise UnfitError("the line is in no function")
        return function

    def block_of(self, statement: ast.stmt) -> list[ast.stmt]:
        blocks = (value for _, value in ast.iter_fields(self.parent(statement)))
        return next(each for each in blocks if isinstance(each, list) and statement in each)

    def is_elif(self, statement: ast.stmt) -> bool:
        return self.text_of(statement).startswith("elif ")

    def is_taken(self, name: str) -> bool:
        """By a variable, an attribute or a definition, of the file or of an edit that waits."""
        fields = ("id", "attr", "name", "arg", "asname")
        return any(re.search(rf"\b{name}\b", new) for _, _, new in self._splices) or any(
            getattr(node, field, None) == name for node in self._parents for field in fields
        )

    def fresh_name(self, wanted: str) -> str:
        names = (wanted if number == 1 else f"{wanted}_{number}" for number in itertools.count(1))
        return next(name for name in names if not self.is_taken(name))

    # Reading

    def span(self, node: Placed) -> tuple[int, int]:
        start = self._offset(node.lineno, node.col_offset)
        return start, self._offset(last_line(node), node.end_col_offset or 0)

    def _offset(self, line: int, column: int) -> int:
        return self._starts[line - 1] + len(self._lines[line - 1].encode()[:column].decode())

    def text_of(self, node: Placed, changes: Mapping[ast.expr, str] | None = None) -> str:
        """With `changes` in place of some of the nodes in it."""
        at, end = self.span(node)
        text = ""
        for (start, stop), new in sorted((self.span(k), v) for k, v in (changes or {}).items()):
            if at <= start and stop <= end:
                text, at = text + self.text[at:start] + new, stop
        return re.sub(r"\r\n?", "\n", text + self.text[at:end])

    def margin(self, statement: ast.stmt) -> str:
        line = self.line(statement.lineno)
        return line[: len(line) - len(line.lstrip())]

    def indent(self) -> str:
        """The file's own step of indentation."""
        bodies = (getattr(each, "body", None) for each in self.tree.body)
        return next((self.margin(b[0]) for b in bodies if b and self.margin(b[0])), "    ")

    def lines_of(self, statements: Sequence[ast.stmt]) -> str:
        """Neighbouring statements with their comments, without their margin."""
        start, end = self._whole_lines(statements)
        text = re.sub(r"\r\n?", "\n", self.text[start:end]).rstrip("\n")
        if '"""' in text or "'''" in text:
            raise UnfitError("moving it would change the text of a string")
        margin = self.margin(statements[0])
        return "\n".join(line.removeprefix(margin) for line in text.split("\n"))

    def has_own_lines(self, statements: Sequence[ast.stmt]) -> bool:
        first, last = statements[0], statements[-1]
        before = self.text[self._starts[first.lineno - 1] : self.span(first)[0]]
        after = self.text[self.span(last)[1] : self._starts[last_line(last)]].strip()
        return not before.strip() and after[:1] in ("", "#")

    def _whole_lines(self, statements: Sequence[ast.stmt]) -> tuple[int, int]:
        """From the comments that stand right above."""
        if not self.has_own_lines(statements):
            raise UnfitError("it shares its line with another statement")
        first = first_line(statements[0])
        while self.line(first - 1).startswith(self.margin(statements[0]) + "#"):
            first -= 1
        return self._starts[first - 1], self._starts[last_line(statements[-1])]

    def comments_in(self, first: int, last: int) -> list[str]:
        tokens = tokenize.generate_tokens(io.StringIO(self.text, newline=None).readline)
        comments = (each for each in tokens if each.type == tokenize.COMMENT)
        return [each.string for each in comments if first <= each.start[0] <= last]

    # Changing

    def splice(self, start: int, end: int, text: str) -> None:
        if (start, end, text) not in self._splices:
            self._splices.append((start, end, text))

    def replace(self, node: Placed, text: str) -> None:
        self.splice(*self.span(node), text)

    def rewrite(self, statements: Sequence[ast.stmt], code: str) -> None:
        """Puts other code in their place, and keeps their comments."""
        first, last = statements[0], statements[-1]
        inner = self.comments_in(first.lineno, last_line(last) - 1)
        code = "\n".join([*(each for each in inner if each not in code), code])
        if "\n" in code and not self.has_own_lines(statements):
            raise UnfitError("it shares its line with another statement")
        text = indented(code, self.margin(first)).lstrip()
        self.splice(self.span(first)[0], self.span(last)[1], text)

    def take_out(self, statements: Sequence[ast.stmt], code: str = "") -> None:
        """Removes all that `lines_of` gives, and leaves `code` there."""
        if not code and len(self.block_of(statements[0])) == len(statements):
            code = "pass"
        lines = indented(code, self.margin(statements[0])) + "\n" if code else ""
        self.splice(*self._whole_lines(statements), lines)

    def insert_before(self, statement: ast.stmt, code: str) -> None:
        if self.margin(statement) != self.line(statement.lineno)[: statement.col_offset]:
            raise UnfitError("it shares its line with another statement")
        first = first_line(statement)
        while first > 3 and self.line(first - 1).startswith(self.margin(statement) + "#"):
            first -= 1
        self.insert_at(first, indented(code, self.margin(statement)))

    def insert_after(self, statement: ast.stmt, code: str) -> None:
        start = next(e for e in self.block_of(statement) if last_line(e) >= statement.lineno)
        if self.margin(start) != self.line(start.lineno)[: start.col_offset]:
            self.splice(self.span(statement)[1], self.span(statement)[1], f"; {code}")
        else:
            self.insert_at(last_line(statement) + 1, indented(code, self.margin(start)))

    def insert_at(self, line: int, lines: str) -> None:
        at = self._starts[line - 1]
        is_unended = at > 0 and self.text[at - 1] not in "\r\n"
        self.splice(at, at, "\n" + lines if is_unended else lines + "\n")

    def decorate(self, function: ast.FunctionDef, decorator: str) -> None:
        """It comes after any others, and so is applied first."""
        start = self.span(function)[0]
        self.splice(start, start + len("def"), f"{decorator}\n{self.margin(function)}def")

    def remove_lines(self, first: int, last: int) -> None:
        self.splice(self._starts[first - 1], self._starts[last], "")


def first_line(node: ast.AST) -> int:
    return min(getattr(each, "lineno", 0) for each in [node, *getattr(node, "decorator_list", [])])


def last_line(node: ast.AST) -> int:
    return getattr(node, "end_lineno", None) or 0


def indented(code: str, margin: str) -> str:
    return "\n".join(margin + line if line else "" for line in code.split("\n"))


def fill(code: str, holes: Mapping[str, str]) -> str:
    """A rule's code, with the program's own expressions for some of its names."""
    form = Source("<rule>", code.encode())
    for node in ast.walk(form.tree):
        if isinstance(node, ast.Name) and node.id in holes:
            text = holes[node.id]
            is_operand = isinstance(form.parent(node), (ast.Attribute, ast.UnaryOp))
            form.replace(node, bracketed(text) if is_operand else text)
    form.settle()
    return form.text


def bracketed(expression: str) -> str:
    """In brackets, unless it holds together without."""
    node = ast.parse(f"({expression})", mode="eval").body
    is_tight = isinstance(node, (ast.Name, ast.Attribute, ast.Call, ast.Subscript))
    return expression if is_tight and "\n" not in expression else f"({expression})"

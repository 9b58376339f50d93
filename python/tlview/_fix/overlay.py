"""Has Python run a draft's text in place of the user's files, under their own names."""

import ast
import os
import sys
import tokenize
from importlib.machinery import ModuleSpec, SourceFileLoader
from types import CodeType, ModuleType
from typing import Any

from tlview._fix.draft import Draft

# A built-in that the probe defines. It stands in no line of the text, so no number shifts.
WATCH = "__tlview_watch__"


def lay_over(draft: Draft) -> None:
    if not draft.files:
        return
    get_code, open_source = SourceFileLoader.get_code, tokenize.open

    def get_edited_code(loader: SourceFileLoader, name: str) -> CodeType | None:
        if os.path.realpath(loader.path) not in draft.files:
            return get_code(loader, name)
        return compile(_parse(draft, loader.path), loader.path, "exec", dont_inherit=True)

    # Tracebacks and `inspect` read source through this, and so does PyTorch's log.
    def open_edited(path: Any) -> Any:
        file = None if isinstance(path, int) else draft.files.get(os.path.realpath(path))
        return open_source(file.edited if file else path)

    # Python asks these hooks about its script, which could be an archive.
    def take_script(path: str) -> _Script:
        if os.path.realpath(path) not in draft.files:
            raise ImportError(path)
        return _Script(draft, path)

    SourceFileLoader.get_code = get_edited_code  # type: ignore[assignment]
    tokenize.open = open_edited  # type: ignore[assignment]
    sys.path_hooks.insert(0, take_script)


def _parse(draft: Draft, path: str) -> ast.Module:
    real = os.path.realpath(path)
    tree = ast.parse(draft.read(real), path)
    for node in ast.walk(tree):
        if isinstance(node, ast.FunctionDef) and node.name in draft.callers.get(real, []):
            node.decorator_list.append(ast.copy_location(ast.Name(WATCH, ast.Load()), node))
    return tree


class _Script:
    """Finds and loads an edited script, and hides that it was imported."""

    def __init__(self, draft: Draft, path: str) -> None:
        self._draft = draft
        self._path = path

    def find_spec(self, name: str, target: ModuleType | None = None) -> ModuleSpec | None:
        loader: Any = self
        return ModuleSpec(name, loader, origin=self._path) if name == "__main__" else None

    def create_module(self, spec: ModuleSpec) -> None:
        return None

    def exec_module(self, module: ModuleType) -> None:
        exec(self.get_code(module.__name__), vars(module))

    def get_code(self, name: str) -> CodeType:
        if sys.path[0] == self._path:
            sys.path[0] = os.path.dirname(os.path.realpath(self._path))
        tree = _parse(self._draft, self._path)
        first = int(ast.get_docstring(tree) is not None) + sum(
            isinstance(each, ast.ImportFrom) and each.module == "__future__" for each in tree.body
        )
        # By these, multiprocessing and Lightning tell how to start the program again.
        tree.body[first:first] = ast.parse("__spec__ = __package__ = None").body
        return compile(tree, self._path, "exec", dont_inherit=True)

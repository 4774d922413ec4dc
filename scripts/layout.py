#!/usr/bin/env python3
"""Fails if modules of a crate import each other, directly or by way of others.

A name counts where it is defined, whichever re-export it came through. Two folders import each other if any of
their files do, and a `mod.rs` counts as one more file of its folder. Comments and unit tests are left out.
"""

import re
import sys
from collections import defaultdict
from collections.abc import Iterator
from graphlib import CycleError, TopologicalSorter
from pathlib import Path

Names = tuple[str, ...]

IGNORED = re.compile(
    r"""//[^\n]*|r#".*?"#|'(?:\\.|[^'\\])'|"(?:\\.|[^"\\])*"|#\[cfg\(test\)\]\s*mod .*""", re.DOTALL
)
USE = re.compile(r"^\s*(pub(?:\([^)]*\))? )?use ([^;]*);", re.MULTILINE)
PATH = re.compile(r"(?<![\w:])\w+(?:::\w+)+")


def leaves(tree: str) -> Iterator[tuple[Names, str]]:
    """Each path of a `use` tree, with the name that it brings in."""
    stack: list[list[str]] = [[]]
    path: list[str] = []
    for token in [*re.findall(r"\w+|[{},*]", tree), ","]:
        if token == "{":
            stack.append(stack[-1] + path)
        elif token not in ",}":
            path.append(token)
            continue
        elif path:
            named = path[: path.index("as")] if "as" in path else path
            yield tuple(name for name in stack[-1] + named if name != "self"), path[-1]
        if token == "}":
            stack.pop()
        path = []


class Crate:
    def __init__(self, root: Path) -> None:
        self.sources: dict[Names, str] = {}
        for file in root.parent.rglob("*.rs"):
            module = () if file == root else file.relative_to(root.parent).with_suffix("").parts
            self.sources[tuple(name for name in module if name != "mod")] = IGNORED.sub("", file.read_text())

    def uses(self, module: Names) -> Iterator[tuple[bool, Names, str]]:
        for public, tree in USE.findall(self.sources[module]):
            for path, name in leaves(tree):
                yield bool(public), path, name

    def home(self, module: Names, path: Names) -> Names | None:
        """The module that defines what `path` names in `module`, unless another crate does."""
        if not path:
            return module
        first, rest = path[0], path[1:]
        if first in ("crate", "super"):
            return self.home(module[:-1] if first == "super" else (), rest)
        if (*module, first) in self.sources:
            return self.home((*module, first), rest)
        for _, target, name in self.uses(module):
            if name == first:
                return self.home(module, target + rest) if target[0] != first else None
        defined = re.search(
            rf"\b(struct|enum|trait|type|fn|const|static|mod|macro_rules!) {first}\b", self.sources[module]
        )
        return module if defined else None

    def imports(self, module: Names) -> set[Names]:
        """The modules whose items the code of `module` uses. To re-export an item is not to use it."""
        code = USE.sub("", self.sources[module])
        paths = [
            path for public, path, name in self.uses(module) if not public or re.search(rf"\b{name}\b", code)
        ]
        paths += [tuple(path.split("::")) for path in PATH.findall(code)]
        return {
            home
            for path in paths
            if (home := self.home(module, path)) not in (None, module) and home is not None
        }

    def cycles(self) -> Iterator[str]:
        folders: dict[Names, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
        for module in self.sources:
            for other in self.imports(module):
                depth = next(n for n in range(len(module) + 1) if module[n : n + 1] != other[n : n + 1])
                ends = ["".join(end[depth : depth + 1]) or "mod.rs" for end in (module, other)]
                folders[module[:depth]][ends[1]].add(ends[0])
        for folder, graph in folders.items():
            try:
                TopologicalSorter(graph).prepare()
            except CycleError as error:
                yield f"{'::'.join(('crate', *folder))}: {' imports '.join(error.args[1])}"


def main(workspace: Path) -> int:
    roots = list(workspace.glob("*/src/lib.rs"))
    faults = [
        f"{root.relative_to(workspace)}: {cycle}" for root in sorted(roots) for cycle in Crate(root).cycles()
    ]
    print("\n".join(faults) or f"No modules import each other in {len(roots)} crates.")
    return 1 if faults or not roots else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).resolve().parent.parent))

"""A book's folder, as parsed YAML."""

from pathlib import Path
from typing import Any

import yaml

from rules.text import NotTextError, decode

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


class BookError(Exception):
    """A book cannot be loaded. The message names each file and entry at fault."""


class _StrictLoader(_Loader):  # type: ignore[misc]
    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> Any:
        """Refuse a key given twice. PyYAML would keep the last, and silently lose a whole section."""
        seen = set()
        for key, _ in node.value:
            if isinstance(key, yaml.ScalarNode):
                if key.value in seen:
                    raise yaml.MarkedYAMLError(problem=f'"{key.value}" is given twice', problem_mark=key.start_mark)
                seen.add(key.value)
        return super().construct_mapping(node, deep)


def book_files(folder: Path) -> list[Path]:
    """Return the YAML files in a folder and below it, in a fixed order."""
    found = []
    for path in folder.rglob("*"):
        is_yaml = path.suffix.lower() in (".yaml", ".yml")
        if is_yaml and path.is_file() and not path.name.startswith("."):
            found.append(path)
    return sorted(found, key=lambda path: path.as_posix())


def parse(path: Path) -> dict[Any, Any]:
    try:
        data = yaml.load(decode(path.read_bytes()), _StrictLoader)  # noqa: S506
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BookError(f"{path}{line}: {error.problem}.") from None
    except (yaml.YAMLError, NotTextError, OSError, ValueError) as error:
        raise BookError(f"{path}: {error}") from None
    if not isinstance(data, dict | None):
        raise BookError(f"{path}: a file holds sections, such as `items:` or `lists:`.")
    return data or {}

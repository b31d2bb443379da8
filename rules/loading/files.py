"""A book's folder, as parsed YAML."""

from pathlib import Path
from typing import Any

import yaml

from rules.text import NotTextError, decode

_Loader: Any = getattr(yaml, "CSafeLoader", yaml.SafeLoader)
_DEEPEST = 20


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
        text = decode(path.read_bytes())
    except (NotTextError, OSError) as error:
        raise BookError(f"{path}: {error}") from None
    return parse_text(path, text)


def parse_text(path: Path, text: str, is_upload: bool = False) -> dict[Any, Any]:
    """Return the sections in a file's text. `path` names it in errors."""
    try:
        if is_upload:
            _refuse_unless_plain(text)
        data = yaml.load(text, _StrictLoader)  # noqa: S506
    except yaml.MarkedYAMLError as error:
        line = f", line {error.problem_mark.line + 1}" if error.problem_mark else ""
        raise BookError(f"{path}{line}: {error.problem}.") from None
    except (yaml.YAMLError, ValueError, KeyError, AttributeError) as error:  # The last two come of tags such as !!bool.
        raise BookError(f"{path}: {error}") from None
    if not isinstance(data, dict | None):
        raise BookError(f"{path}: a file holds sections, such as `items:` or `lists:`.")
    return data or {}


def _refuse_unless_plain(text: str) -> None:
    """Refuse aliases and deep nesting, with which a small file could take any amount of memory."""
    depth = 0
    for event in yaml.parse(text, _Loader):
        mark: Any = event.start_mark
        if isinstance(event, yaml.CollectionStartEvent):
            depth += 1
        elif isinstance(event, yaml.CollectionEndEvent):
            depth -= 1
        if isinstance(event, yaml.AliasEvent):
            raise yaml.MarkedYAMLError(problem="write this out in full, not as an alias", problem_mark=mark)
        if depth > _DEEPEST:
            raise yaml.MarkedYAMLError(problem="this is nested too deeply", problem_mark=mark)

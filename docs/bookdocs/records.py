"""What a chapter records on a GPU, how that is stored, and whether it is still true."""

import hashlib
import json
import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from . import BookError
from .chapters import Chapter, read_text, with_includes

VERSION = 1
SIMULATOR = "warpsim"  # What a simulated record has in place of a GPU's name.
MEASUREMENTS = ("bench", "counters")
NAMED = ("output", "simulated", "picture")

SETTINGS: dict[str, Any] = {
    "command": str,
    "sources": list,
    "status": int,
    "metrics": dict,
    "beside": str,
    "prepare": str,
    "alone": bool,
    "huge_pages": bool,
}

ONLY_FOR = {"beside": "bench", "prepare": "output", "alone": "output"}

TOKEN = re.compile(
    r"""//[^\n]* | /\*.*?\*/                    # comments
      | R"(\w*)\(.*?\)\1" | "(?:\\.|[^"\\\n])*"  # strings
      | \d[\w.']* | '(?:\\.|[^'\\\n])+'          # numbers, characters
      | \w+ | \+\+ | -- | && | \S""",
    re.DOTALL | re.VERBOSE,
)

Record = dict[str, Any]


def code_of(path: Path) -> list[str]:
    """The tokens of a C++ file, or the lines of a Python one, where spaces matter."""
    return pieces_of(read_text(path), path.suffix)


@cache  # Most records share their headers.
def pieces_of(text: str, suffix: str) -> list[str]:
    if suffix == ".py":
        return re.findall(r"^ *[^#\s].*", text, re.MULTILINE)
    tokens = (token[0] for token in TOKEN.finditer(text))
    return [token for token in tokens if not token.startswith(("//", "/*"))]


def fingerprint(sources: list[Path]) -> str:
    """A hash of the sources and their includes, without comments and white space."""
    digest = hashlib.sha256()
    for path in with_includes(sources):
        digest.update("\0".join([*code_of(path), ""]).encode())
    return digest.hexdigest()


@dataclass(frozen=True)
class Recipe:
    """One table of a chapter's record.toml, which makes one file in recorded/."""

    chapter: Chapter
    name: str
    command: str
    sources: list[str] = field(default_factory=lambda: ["main.cu"])
    status: int = 0
    metrics: dict[str, str] = field(default_factory=dict)
    beside: str = ""
    prepare: str = ""
    alone: bool = True
    huge_pages: bool = True
    kind: str = "output"

    @property
    def simulated(self) -> bool:
        return self.kind == "simulated"

    @property
    def path(self) -> Path:
        return self.chapter.folder / "recorded" / f"{self.name}.json"

    @property
    def files(self) -> list[Path]:
        return [self.chapter.folder / source for source in self.sources]

    def identity(self) -> Record:
        """The parts of a record that must match today's checkout."""
        command = f"{self.prepare} &&\n{self.command}" if self.prepare else self.command
        identity: Record = {"command": command, "sources": fingerprint(self.files)}
        optional = {"metrics": self.metrics, "beside": self.beside}
        return identity | {key: value for key, value in optional.items() if value}

    def load(self) -> Record:
        if not self.path.is_file():
            raise BookError(
                f"{self.chapter.name} has not recorded '{self.name}'. "
                f"Run `tools/book record {self.chapter.name}`."
            )
        try:
            record: Record = json.loads(read_text(self.path))
        except json.JSONDecodeError as error:
            raise BookError(f"{self.path} is not valid JSON: {error}.") from error
        if not isinstance(record, dict) or record.get("version") != VERSION:
            raise BookError(f"{self.path} is not a record of version {VERSION}.")
        return record

    def is_stale(self) -> bool:
        record = self.load()
        return any(record.get(key) != value for key, value in self.identity().items())

    def save(self, content: Record) -> None:
        record = {"version": VERSION} | self.identity() | content
        self.path.parent.mkdir(exist_ok=True)
        text = json.dumps(record, indent=1, ensure_ascii=False)
        self.path.write_text(text + "\n", encoding="utf-8")


def is_valid(key: str, value: Any) -> bool:
    if type(value) is not SETTINGS.get(key):
        return False
    names = value.values() if key == "metrics" else value if key == "sources" else []
    return all(isinstance(name, str) for name in names)


def recipes(chapter: Chapter) -> dict[str, Recipe]:
    """Reads record.toml. A chapter without one records nothing."""
    path = chapter.folder / "record.toml"
    if not path.is_file():
        return {}
    try:
        tables = tomllib.loads(read_text(path))
    except tomllib.TOMLDecodeError as error:
        raise BookError(f"{path}: {error}.") from error

    entries = []
    for kind, table in tables.items():
        if kind in MEASUREMENTS:
            entries.append((kind, kind, table))
        elif kind not in NAMED:
            known = "bench, counters, output.NAME, simulated.NAME or picture.NAME"
            raise BookError(f"{path}: [{kind}] is not {known}.")
        elif isinstance(table, dict):
            entries += [(kind, name, entry) for name, entry in table.items()]
        else:
            raise BookError(f"{path}: '{kind}' must be a table.")

    found = {}
    for kind, name, table in entries:
        if name in found or (kind in NAMED and name in MEASUREMENTS):
            raise BookError(f"{path}: this record cannot be called '{name}'.")
        if not isinstance(table, dict):
            raise BookError(f"{path}: '{name}' must be a table.")
        if name == "bench":
            table.setdefault("command", f"./{chapter.program} --bench")
        for key, value in table.items():
            if not is_valid(key, value) or ONLY_FOR.get(key, kind) != kind:
                raise BookError(f"{path}: '{name}' cannot have {key} = {value!r}.")
        if "command" not in table:
            raise BookError(f"{path}: '{name}' has no command.")
        found[name] = Recipe(chapter, name, kind=kind, **table)
    return found

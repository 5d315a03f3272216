"""Joins many programs into one file, for tools that only need to read them.

Most of a compiler's time on a small program goes on CUDA's and the standard headers.
"""

import re
from collections.abc import Iterator
from pathlib import Path

from bookdocs.chapters import read_text, with_includes

from .workspace import ROOT

INCLUDE = re.compile(r'\s*#include (?:<(.*?)>|"(.*?)")')

# What CMake builds with nvcc, by the bundle that stands in for it.
PROGRAMS = {
    "chapters": ["chapters/*/main.cu"],
    "tests": ["chapters/*/test.cu"],
    "small": [
        "chapters/*/pitfalls/*.cu",
        "chapters/*/examples/*.cu",
        "docs/mistakes/*.cu",
    ],
}


def compiles(source: Path) -> bool:
    return "// compile error: " not in read_text(source)


def is_common(path: Path) -> bool:
    return path.is_relative_to(ROOT / "common")


def preamble(sources: list[Path]) -> str:
    """The headers that must stay outside any namespace."""
    files = with_includes(sources)
    names = {
        match[1]
        for path in files
        for line in read_text(path).splitlines()
        if (match := INCLUDE.match(line)) and match[1]
    }
    lines = [f"#if __has_include(<{n}>)\n#include <{n}>\n#endif" for n in sorted(names)]
    lines += [f'#include "{path}"' for path in files if is_common(path)]
    return "\n".join(lines) + "\n"


def own_lines(path: Path, seen: set[Path]) -> Iterator[str]:
    """A file with its chapter's headers in place, and no other."""
    seen.add(path)
    yield f'#line 1 "{path}"'
    for number, line in enumerate(read_text(path).splitlines(), 1):
        match = INCLUDE.match(line)
        header = match and match[2] and (path.parent / match[2]).resolve()
        if header and not is_common(header) and header not in seen:
            yield from own_lines(header, seen)
            yield f'#line {number + 1} "{path}"'
        else:
            yield "" if match or line == "#pragma once" else line


def enclosed(source: Path, number: int) -> str:
    """A program that keeps its names and its macros to itself."""
    text = "\n".join(own_lines(source, set()))
    # Here main() is an ordinary function, which may not leave its result unsaid.
    text = re.sub(r"^int main\(.*?^(?=}$)", r"\g<0>return 0;", text, flags=re.M | re.S)
    macros = sorted(set(re.findall(r"^\s*#(?:define|undef) (\w+)", text, re.MULTILINE)))
    return "\n".join(
        [
            *(f'#pragma push_macro("{name}")' for name in macros),
            f"namespace program_{number} {{\n{text}\n}}",
            *(f'#pragma pop_macro("{name}")' for name in macros),
            "",
        ]
    )


def bundle(sources: list[Path]) -> list[str]:
    """The preamble, and then a piece of text for each source."""
    return [preamble(sources), *(enclosed(s, n) for n, s in enumerate(sources))]


def write_bundles(folder: Path) -> list[Path]:
    """Writes what tools/cmake/Bundles.cmake builds, unless it is there already."""
    folder.mkdir(parents=True, exist_ok=True)
    paths = []
    for name, patterns in PROGRAMS.items():
        sources = sorted(path for pattern in patterns for path in ROOT.glob(pattern))
        text = "".join(bundle(list(filter(compiles, sources))))
        paths.append(path := folder / f"{name}.cu")
        if not path.exists() or read_text(path) != text:
            path.write_text(text, encoding="utf-8")
    return paths

"""clang-tidy on many files at once, and then alone on each that it objects to."""

import re
import shutil
import subprocess
import sys
import tempfile
from bisect import bisect_left
from collections import defaultdict
from itertools import accumulate
from pathlib import Path

from bookdocs.chapters import read_text

from .bundles import bundle, compiles
from .workspace import ROOT, announce

WARPSIM = ROOT / "tools" / "warpsim"
RUNTIME = WARPSIM / "runtime"


def groups(sources: list[Path]) -> list[list[Path]]:
    """The files that can be read as one, and that need much the same headers."""
    found = defaultdict(list)
    for path in filter(compiles, sources):
        if path.suffix == ".cpp":  # The runtime is compiled as one file too.
            kind = "runtime" if path.parent == RUNTIME else str(path)
        elif re.search(r"^\s*::\w", read_text(path), re.MULTILINE):
            kind = str(path)  # It looks for its own names in the global namespace.
        elif path.is_relative_to(ROOT / "tests"):
            kind = "tests"  # Some need the simulator's headers in place of NVIDIA's.
        else:
            kind = path.stem if path.stem in ("main", "test", "starter") else "small"
        found[kind].append(path)
    return sorted(found.values(), key=len, reverse=True)


def compiler_flags(source: Path) -> list[str]:
    """Clang reads a CUDA file as nvcc's host pass does, kernels included."""
    prefix = Path(shutil.which("nvcc") or "").parent.parent
    toolkit = prefix / "targets" / "x86_64-linux"
    if source.suffix == ".cu":
        return [
            *("-xcuda", "--cuda-host-only", "-nocudalib", "-DWITH_CUBLAS"),
            *(f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version"),
            *("-isystem", f"{toolkit}/include", "-isystem", f"{toolkit}/include/cccl"),
            *("-isystem", f"{prefix}/include", "-idirafter", f"{WARPSIM}/include"),
        ]
    return [
        *(f"-I{WARPSIM}/include", f"-I{WARPSIM}/driver", f"-I{source.parent}"),
        *("-isystem", f"{prefix}/include", "-idirafter", f"{toolkit}/include"),
        *(f'-DWARPSIM_{name}=""' for name in ("HEADERS", "COMPILER", "RUNTIME")),
    ]


def objections(file: Path, like: Path) -> str:
    """What clang-tidy says of `file`, under the rules for the source `like`."""
    # A starter's parameters wait for the learner to use them.
    checks = ["--checks=-misc-unused-parameters"] if like.stem == "starter" else []
    command = ["clang-tidy", "--quiet", *checks, str(file)]
    command += ["--", "-std=c++20", *compiler_flags(like)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    return (
        f"{result.stdout}{result.stderr}{file} failed.\n" if result.returncode else ""
    )


def suspects(sources: list[Path]) -> list[Path]:
    """Reads the sources as one file, and returns those that an objection points into.

    An objection to a header cannot be placed, so it makes suspects of all.
    """
    first = sources[0]
    if first.suffix == ".cu":
        preamble, *pieces = bundle(sources)
    else:
        preamble, pieces = "", [read_text(source) + "\n" for source in sources]
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        shutil.copy(ROOT / ".clang-tidy", folder)
        if first.is_relative_to(WARPSIM):
            (folder := folder / "warpsim").mkdir()
            shutil.copy(WARPSIM / ".clang-tidy", folder)
        file = folder / f"bundle{first.suffix}"
        file.write_text(preamble + "".join(pieces), encoding="utf-8")
        said = objections(file, first)
    ends = list(accumulate(text.count("\n") for text in [preamble, *pieces]))[1:]
    lines = re.findall(r"/bundle\.\w+:(\d+):\d+: error: ", said)
    blamed = sorted({sources[bisect_left(ends, int(line))] for line in lines})
    if said and not blamed:
        announce(f"Linting {len(sources)} files singly, which is slow, because of:")
        print(said, file=sys.stderr)
        return sources
    return blamed


def is_tidy(sources: list[Path]) -> bool:
    """A suspect may only dislike company, so it is judged alone, and the rest again."""
    while sources:
        blamed = suspects(sources) if len(sources) > 1 else sources
        if not blamed:
            break
        for source in blamed:
            if said := objections(source, source):
                print(said, file=sys.stderr)
                return False
        sources = [source for source in sources if source not in blamed]
    return True

"""Calls nvcc by itself, for one program that is to run on this machine's GPU."""

import subprocess
import tempfile
from pathlib import Path

from ..model.files import ROOT
from ..model.flags import book_flags, library_flags
from .machine import Gpu


def nvcc_for(gpu: Gpu, standard: str = "c++20") -> list[str]:
    # For a card newer than nvcc, the driver compiles the newest PTX that nvcc has.
    major, minor = min(gpu.driver.capability, gpu.toolkit.capabilities[-1])
    target = f"-arch=sm_{major}{minor}"
    if (major, minor) == (9, 0):  # Hopper's own instructions, such as wgmma.
        target = "-gencode=arch=compute_90a,code=sm_90a"
    flags = book_flags(ROOT)
    return ["nvcc", f"-std={standard}", *flags.optimised, *flags.always, target]


def complaints(code: str, *flags: str, name: str = "probe.cu") -> str:
    """What nvcc says of a small program if it refuses it, and otherwise nothing."""
    with tempfile.TemporaryDirectory() as scratch:
        Path(scratch, name).write_text(code)
        result = subprocess.run(
            ["nvcc", name, *flags],
            cwd=scratch,
            capture_output=True,
            text=True,
            check=False,
        )
    return result.stdout + result.stderr if result.returncode else ""


def installed_library_flags(libraries: list[str], *paths: str) -> list[str]:
    """`paths` are flags that say where to look. A program that lacks one of its
    libraries says so itself."""
    return [
        flag
        for name in libraries
        if not complaints(
            f"#include <{name}.h>\nint main() {{}}", *paths, f"-l{name}", name="a.cpp"
        )
        for flag in library_flags(name)
    ]

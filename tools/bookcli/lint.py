"""The linters and type checkers of `tools/book test`."""

import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from bookdocs import BookError

from .tidy import groups, is_tidy
from .workspace import (
    CORES,
    ROOT,
    Command,
    Workspace,
    announce,
    install_node_packages,
    require_tool,
    step,
)

# Input for the simulator, whose point is that it comes in every style.
AS_LEARNERS_WRITE = ROOT / "tests/warpsim/mistakes"


def cpp_files(*suffixes: str) -> list[Path]:
    return sorted(
        path
        for folder in ("chapters", "common", "docs", "tests", "tools")
        for path in (ROOT / folder).rglob("*")
        if path.suffix in suffixes
        and "node_modules" not in path.parts
        and not path.is_relative_to(AS_LEARNERS_WRITE)
    )


def passes(command: Command) -> bool:
    try:
        step(command, "", quiet=True)
    except BookError:
        return False
    return True


def other_commands() -> list[Command]:
    browser = ROOT / "tests" / "browser"
    return [
        [
            "clang-format",
            "--dry-run",
            "--Werror",
            *cpp_files(".cu", ".cuh", ".h", ".hpp", ".cpp"),
        ],
        ["ruff", "check"],
        ["ruff", "format", "--check"],
        [sys.executable, "-m", "mypy"],
        ["npm", "--prefix", browser, "run", "lint"],
        ["npm", "--prefix", browser, "run", "types"],
    ]


def lint(workspace: Workspace, _: Namespace) -> None:
    install_node_packages(workspace, ROOT / "tests" / "browser")
    install_node_packages(workspace, ROOT / "docs")
    announce("Running the formatters, linters and type checkers")
    for tool in {"nvcc", "clang-tidy", *(command[0] for command in other_commands())}:
        require_tool(tool)
    with ThreadPoolExecutor(CORES) as pool:
        runs = [
            pool.submit(is_tidy, group) for group in groups(cpp_files(".cu", ".cpp"))
        ]
        runs += [pool.submit(passes, command) for command in other_commands()]
    if failed := sum(not run.result() for run in runs):
        raise BookError(f"{failed} of {len(runs)} lint runs failed.")
    announce(f"All {len(runs)} lint runs are clean")

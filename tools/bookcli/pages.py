"""`tools/book build` and `serve`: the programs, then the pages."""

import os
import shutil
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bookdocs import BookError
from bookdocs.chapters import all_chapters

from .machine import usable_gpu
from .run import prepared
from .traces import take_traces
from .workspace import (
    CORES,
    ROOT,
    Workspace,
    announce,
    install_node_packages,
    require_tool,
    step,
)

SITE = ROOT / "build" / "html"
SPHINX_ARGUMENTS = [
    *("-c", str(ROOT / "docs"), "-d", str(ROOT / "build" / "doctrees")),
    *("--fail-on-warning", str(ROOT), str(SITE)),
]


def prepare_for_sphinx(workspace: Workspace) -> None:
    """What any build of the pages needs first: the labs' packages and traces."""
    install_node_packages(workspace, ROOT / "docs")
    take_traces(workspace)


def build_site(workspace: Workspace, release: bool) -> None:
    announce("Building the book")
    prepare_for_sphinx(workspace)
    # A release is made from nothing, so that no page of an earlier build is published.
    if release and SITE.exists():
        shutil.rmtree(SITE)
    flags = ["--fresh-env", "--tag", "release"] if release else []
    step(["sphinx-build", "--quiet", *flags, *SPHINX_ARGUMENTS], "The book has errors.")


def build_programs(workspace: Workspace) -> None:
    """For the GPU if there is one to run them, and otherwise for the simulator."""
    if workspace.system or usable_gpu():
        announce("Building the programs")
        workspace.compile(["programs"])
        return
    announce("Building the programs for the simulator, since no GPU is usable")
    build_for_simulator(workspace)


def build_for_simulator(workspace: Workspace) -> None:
    chapters = all_chapters(ROOT)
    with ThreadPoolExecutor(CORES) as pool:
        built = pool.map(partial(prepared, workspace.simulator()), chapters)
        for count, program in enumerate(built, 1):
            print(f"[{count}/{len(chapters)}] {program.name}", file=sys.stderr)


def build(workspace: Workspace, options: Namespace) -> int:
    with ThreadPoolExecutor(1) as background:  # Sphinx keeps only one core busy.
        programs = background.submit(build_programs, workspace)
        build_site(workspace, options.release)
        programs.result()
    print(f"""
The book is at {(SITE / "index.html").as_uri()}

Try next:
  tools/book run 01    run the first chapter, with or without a GPU
  tools/book serve     read the book on localhost, rebuilt as you edit
  tools/book doctor    see what this machine has""")
    return 0


def serve(workspace: Workspace, options: Namespace) -> int:
    if not 0 <= options.port <= 65535:
        raise BookError(f"--port takes a number from 0 to 65535, not {options.port}.")
    require_tool("sphinx-autobuild")
    prepare_for_sphinx(workspace)
    flags = ["--port", str(options.port), "--re-ignore", "__pycache__|node_modules"]
    for folder in ("build", ".tools", ".git"):
        flags += ["--ignore", str(ROOT / folder)]
    os.execvp("sphinx-autobuild", ["sphinx-autobuild", *flags, *SPHINX_ARGUMENTS])

"""`tools/book test`: every linter and every suite of tests."""

import os
import shutil
import sys
from argparse import Namespace
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bookdocs import BookError
from bookdocs.chapters import all_chapters

from . import lint, proof
from .bundles import write_bundles
from .machine import usable_gpu
from .pages import build_for_simulator, build_site
from .slides import build_decks
from .workspace import CORES, ROOT, Workspace, announce, install_node_packages, step


def test_programs(workspace: Workspace, options: Namespace) -> None:
    if options.require_gpu or usable_gpu():
        workspace.compile(["all"])
    else:
        build_for_simulator(workspace)
        workspace.compile(["all"], bundles=write_bundles(ROOT / "build" / "bundles"))
    command = ["ctest", "--test-dir", str(workspace.programs), "--output-on-failure"]
    command += ["--no-tests=error", "-j", str(min(4, CORES))]
    if options.no_managed:
        command += ["--label-exclude", "managed"]
    step(command, "A program's test failed.")


def build_pages(workspace: Workspace) -> None:
    build_site(workspace, release=False)
    build_decks(workspace, all_chapters(ROOT))


def test_pages(workspace: Workspace, options: Namespace) -> None:
    options.pages.result()
    folder = ROOT / "tests" / "browser"
    install_node_packages(workspace, folder)
    browsers = ("chromium", "chromium-browser", "google-chrome", "firefox")
    browser = next(filter(None, map(shutil.which, browsers)), "")
    if not os.environ.setdefault("BOOK_BROWSER", browser):
        raise BookError(
            "No Chromium or Firefox is on PATH, and BOOK_BROWSER is not set."
        )
    step(["node", "--test", "tests/labs/*.test.ts"], "A test of a lab's model failed.")
    # A browser is slow to start, so each of two takes a share of the files.
    files = sorted(folder.glob("*.test.ts")) + sorted(folder.glob("labs/*.test.ts"))
    pages = folder / "pages.test.ts"
    shares = [[pages], [file for file in files if file != pages]]
    commands = [["node", "--test", "--test-isolation=none", *share] for share in shares]
    run = partial(step, failure="A browser test failed.", cwd=folder)
    with ThreadPoolExecutor(len(commands)) as pool:
        list(pool.map(run, commands))


def test_exercises(workspace: Workspace, options: Namespace) -> None:
    managed = not options.no_managed
    proof.prove(workspace, Namespace(names=[], gpu=False))
    if options.require_gpu or usable_gpu():
        proof.prove(workspace, Namespace(names=[], gpu=True, managed=managed))


def test_tools(workspace: Workspace, _: Namespace) -> None:
    install_node_packages(workspace, ROOT / "docs")
    workspace.simulator()  # The tests share it.
    step(
        ["pytest", "-q", "-n", str(min(4, CORES)), "tests"],
        "A test of the tools failed.",
    )


SUITES: dict[str, Callable[[Workspace, Namespace], None]] = {
    "lint": lint.lint,
    "programs": test_programs,
    "exercises": test_exercises,
    "pages": test_pages,
    "tools": test_tools,
}


def test(workspace: Workspace, options: Namespace) -> int:
    if options.require_gpu:
        os.environ["BOOK_REQUIRE_GPU"] = "1"
    failed = []
    names = [name for name in SUITES if name in (options.only or SUITES)]
    with ThreadPoolExecutor(1) as background:
        if "pages" in names:  # Sphinx keeps only one core busy, so it starts early.
            options.pages = background.submit(build_pages, workspace)
        for name in names:
            announce(f"Testing: {name}")
            try:
                SUITES[name](workspace, options)
            except BookError as error:
                print(error, file=sys.stderr)
                failed.append(name)
    if failed:
        raise BookError(f"These suites failed: {', '.join(failed)}.")
    return 0

"""`tools/book run`: compiles a chapter or a reader's own program, and runs it."""

import os
import signal
import subprocess
import sys
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

from bookdocs import BookError
from bookdocs.chapters import Chapter, find_chapter

from .machine import Driver, require_gpu, require_toolkit, usable_gpu
from .traces import write_page
from .workspace import (
    ROOT,
    Command,
    Workspace,
    install_node_packages,
    is_outdated,
    step,
)


def add_options(parser: ArgumentParser) -> None:
    parser.epilog = "Arguments after -- go to the program."
    parser.add_argument(
        "program",
        nargs="+",
        metavar="CHAPTER|FILE.cu",
        help="a chapter, or source files",
    )
    where = parser.add_mutually_exclusive_group()
    where.add_argument("--cpu", action="store_true", help="run on the simulator")
    where.add_argument("--gpu", action="store_true", help="run on the GPU")
    parser.add_argument(
        "--std", choices=["c++17", "c++20"], default="c++20", help="default c++20"
    )
    parser.add_argument(
        "-I", action="append", default=[], metavar="DIR", help="look for headers here"
    )
    parser.add_argument(
        "-D", action="append", default=[], metavar="NAME[=VALUE]", help="define a macro"
    )
    add = parser.add_argument_group("the simulator (each implies --cpu)").add_argument
    add("--no-check", action="store_true", help="look for no mistakes; use every core")
    add("--counters", action="store_true", help="count memory traffic by source line")
    add("--counters-json", type=Path, metavar="FILE", help="write each launch's counts")
    add(
        "--trace",
        type=Path,
        metavar="FILE.html",
        help="write the step debugger on this run",
    )
    add("--memory-limit", type=limit, metavar="MIB", help="CUDA memory; default 1024")
    add("--time-limit", type=limit, metavar="S", help="processor time; default 60")


def limit(text: str) -> int:
    if not text.isdecimal() or not 0 < int(text) <= 1_000_000:
        raise ArgumentTypeError(f"'{text}' is not a whole number from 1 to 1000000")
    return int(text)


def find_sources(names: list[str]) -> list[Path]:
    for name in names:
        if not Path(name).is_file():
            raise BookError(f"There is no file '{name}'.")
    return [Path(name) for name in names]


def prepared(warpsim: Path, chapter: Chapter) -> Path:
    """A chapter's program for the simulator, compiled again only after a change."""
    program = warpsim.parent / "chapters" / chapter.program
    source = chapter.folder / "main.cu"
    if is_outdated(program, source, warpsim):
        program.parent.mkdir(exist_ok=True)
        unfinished = program.with_suffix(f".{os.getpid()}")
        command: Command = [warpsim, source.relative_to(ROOT), "-o", unfinished]
        step(command, "The program did not compile.")
        unfinished.replace(program)
    return program


def simulator_settings(options: Namespace) -> dict[str, str]:
    """The simulator's flags, as the environment variables that its runtime reads."""
    settings = {
        "WARPSIM_COUNTERS": int(options.counters),
        "WARPSIM_COUNTERS_JSON": options.counters_json
        and options.counters_json.resolve(),
        "WARPSIM_MEMORY_LIMIT": options.memory_limit,
        "WARPSIM_TIME_LIMIT": options.time_limit,
    }
    return {name: str(value) for name, value in settings.items() if value}


def choose_gpu(options: Namespace) -> Driver | None:
    for_simulator = options.no_check or options.trace or simulator_settings(options)
    if options.gpu and for_simulator:
        raise BookError("--gpu cannot go with the simulator's flags.")
    if options.gpu:
        return require_gpu()
    return None if options.cpu or for_simulator else usable_gpu()


def nvcc_for(driver: Driver, standard: str = "c++20") -> list[str]:
    # For a card newer than nvcc, the driver compiles the newest PTX that nvcc has.
    major, minor = min(driver.capability, require_toolkit().capabilities[-1])
    target = f"-arch=sm_{major}{minor}"
    if (major, minor) == (9, 0):  # Hopper's own instructions, such as wgmma.
        target = "-gencode=arch=compute_90a,code=sm_90a"
    return ["nvcc", f"-std={standard}", "-O3", "-lineinfo", target]


def gpu_compiler(driver: Driver, standard: str) -> list[str]:
    print(f"Running on the GPU: {driver.gpu}", file=sys.stderr, flush=True)
    return nvcc_for(driver, standard)


def simulating_compiler(workspace: Workspace, options: Namespace) -> list[str]:
    counting = options.counters or options.counters_json
    if counting and options.no_check:
        raise BookError("Counting needs the checks, so it cannot go with --no-check.")
    if options.trace and options.no_check:
        raise BookError("Tracing needs the checks, so it cannot go with --no-check.")
    if options.trace and options.trace.suffix.lower() not in (".html", ".htm"):
        raise BookError(
            f"--trace writes a page, and '{options.trace}' is not FILE.html."
        )
    for output in (options.counters_json, options.trace):
        if output and not output.parent.is_dir():
            raise BookError(f"There is no folder '{output.parent}'.")
    if options.trace:
        install_node_packages(workspace, ROOT / "docs")
    wanted = {
        "--no-check": options.no_check,
        "--countable": counting,
        "--traceable": options.trace,
    }
    flags = [flag for flag, given in wanted.items() if given]
    flags += [] if options.std == "c++20" else [f"-std={options.std}"]
    command = [str(workspace.simulator()), *flags]
    print(
        "Running on the simulator: any times are the CPU's", file=sys.stderr, flush=True
    )
    return command


def execute(command: Command, **options: Any) -> int:
    status = subprocess.run(command, check=False, **options).returncode
    if status < 0:
        print(
            f"{Path(command[0]).name} ended: {signal.strsignal(-status)}",
            file=sys.stderr,
        )
        return 128 - status
    return status


def run(workspace: Workspace, options: Namespace) -> int:
    first, *others = options.program
    chapter = None if others or Path(first).suffix else find_chapter(ROOT, first)
    sources = [chapter.folder / "main.cu"] if chapter else find_sources(options.program)
    flags = [f"-I{path}" for path in options.I] + [f"-D{name}" for name in options.D]
    driver = choose_gpu(options)
    compiler = (
        gpu_compiler(driver, options.std)
        if driver
        else simulating_compiler(workspace, options)
    )
    if chapter and not driver:
        for flag in sorted({"--bench", "--profile"} & set(options.arguments)):
            print(
                f"{flag} is sized for a GPU. Here it may need --no-check,",
                "--memory-limit and --time-limit, before the --.",
                file=sys.stderr,
            )
    with tempfile.TemporaryDirectory() as scratch:
        program = Path(scratch, sources[0].stem)
        has_flags = compiler[1:] or flags
        if chapter and not has_flags:
            program = prepared(Path(compiler[0]), chapter)
        elif status := execute(
            [*compiler, *flags, *sources, "-o", program], stdout=sys.stderr
        ):
            return status
        environment = os.environ | simulator_settings(options)
        raw_trace = Path(scratch, "trace.json")
        if options.trace:
            environment["WARPSIM_TRACE"] = str(raw_trace)
        status = execute([program, *options.arguments], env=environment)
        if options.trace:
            write_page(
                raw_trace, options.trace, chapter.name if chapter else sources[0].name
            )
            print(
                f"The trace is at {options.trace.resolve().as_uri()}", file=sys.stderr
            )
        return status

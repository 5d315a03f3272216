"""`tools/book run`: compiles a chapter or a reader's own program, and runs it."""

import os
import signal
import subprocess
import sys
import tempfile
from argparse import Namespace
from pathlib import Path
from typing import TextIO

from ..model import BookError
from ..model.chapters import Chapter, find_chapter
from ..model.files import ROOT
from ..model.labs import WEB
from ..model.sources import devices_asked, uses_mpi
from ..toolchain.findings import STOPPED_STATUS, WITH_PAGES, Finding, add_finding
from ..toolchain.machine import Gpu, require_gpu, usable_gpu, why_no_gpu
from ..toolchain.mpi import launcher, mpi_environment, mpi_flags
from ..toolchain.node import install_node_packages
from ..toolchain.nvcc import installed_library_flags, nvcc_for
from ..toolchain.processes import Command
from ..toolchain.simulator import simulator
from ..toolchain.workspace import Workspace
from .pictures import prepare
from .supervision import (
    OUTPUT_MIB,
    TooMuchOutput,
    end_with_descendants_on_signals,
    run_with_output_limit,
)
from .trace_page import write_page

# A program's options that make `run CHAPTER` take bench.cu in place of main.cu.
BENCH_OPTIONS = {"--bench", "--json", "--profile"}
# A picture of more bytes than this is filtered without the simulator's checks.
LARGE_PICTURE = 6 << 20


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def find_sources(names: list[str]) -> list[Path]:
    for name in names:
        if not Path(name).is_file():
            raise BookError(f"There is no file '{name}'.")
    return [Path(name) for name in names]


def simulator_settings(options: Namespace) -> dict[str, str]:
    """The simulator's flags, as the environment variables that its runtime reads."""
    settings = {
        "WARPSIM_COUNTERS": int(options.counters),
        "WARPSIM_COUNTERS_JSON": options.counters_json
        and options.counters_json.resolve(),
        "WARPSIM_MEMORY_LIMIT": options.memory_limit,
        "WARPSIM_TIME_LIMIT": options.time_limit,
        "WARPSIM_DEVICES": options.devices,
        "WARPSIM_SEED": None if options.seed is None else str(options.seed),
        "WARPSIM_REPORT_JSON": options.report_json and options.report_json.resolve(),
    }
    return {name: str(value) for name, value in settings.items() if value}


def wants_simulator(options: Namespace) -> bool:
    has_its_flags = options.no_check or options.trace or simulator_settings(options)
    if options.gpu and has_its_flags:
        raise BookError("--gpu cannot go with the simulator's flags.")
    return bool(options.cpu or has_its_flags)


def gpu_compiler(gpu: Gpu, standard: str, chapter: Chapter | None) -> list[str]:
    say(f"Running on the GPU: {gpu.name}")
    if not chapter:
        return nvcc_for(gpu, standard)
    libraries = installed_library_flags(chapter.settings.libraries)
    return [*nvcc_for(gpu, standard), *chapter.settings.flags, *libraries]


def simulator_flags(workspace: Workspace, options: Namespace) -> list[str]:
    counting = options.counters or options.counters_json
    if counting and options.no_check:
        raise BookError("Counting needs the checks, so it cannot go with --no-check.")
    if options.trace and options.no_check:
        raise BookError("Tracing needs the checks, so it cannot go with --no-check.")
    if options.trace and options.trace.suffix.lower() not in (".html", ".htm"):
        raise BookError(
            f"--trace writes a page, and '{options.trace}' is not FILE.html."
        )
    for output in (options.counters_json, options.report_json, options.trace):
        if output and not output.parent.is_dir():
            raise BookError(f"There is no folder '{output.parent}'.")
        if output and output.is_dir():
            raise BookError(f"'{output}' is a folder.")
    if options.trace:
        install_node_packages(workspace, WEB)
    wanted = {
        "--no-check": options.no_check,
        "--countable": counting,
        "--traceable": options.trace,
    }
    flags = [flag for flag, given in wanted.items() if given]
    return flags if options.std == "c++20" else [*flags, f"-std={options.std}"]


def announce_simulator(options: Namespace, chapter: Chapter | None) -> None:
    say("Running on the simulator: any times are the CPU's")
    if not wants_simulator(options):
        say(why_no_gpu())
    for flag in sorted(BENCH_OPTIONS & set(options.arguments)) if chapter else []:
        say(
            f"{flag} is sized for a GPU. Here it may need --no-check, --memory-limit "
            "and --time-limit, before the --."
        )


def shell_status(program: str | Path, status: int) -> int:
    if status < 0:
        say(f"{Path(program).name} ended: {signal.strsignal(-status)}")
        return 128 - status
    return status


def execute(command: Command, stdout: TextIO | None = None) -> int:
    environment = os.environ | WITH_PAGES
    result = subprocess.run(command, env=environment, stdout=stdout, check=False)
    return shell_status(command[0], result.returncode)


def simulate(
    program: Path, source: Path, options: Namespace, scratch: Path, title: str
) -> int:
    environment = os.environ | WITH_PAGES | simulator_settings(options)
    environment.setdefault("WARPSIM_DEVICES", str(devices_asked(source)))
    raw_trace = scratch / "trace.json"
    if options.trace:
        environment["WARPSIM_TRACE"] = str(raw_trace)
    try:
        command: Command = [*launcher(options.ranks), program, *options.arguments]
        status = run_with_output_limit(command, environment)
    except TooMuchOutput:
        what = f"it has printed {OUTPUT_MIB} MiB, so it may never end"
        finding = Finding("stopped", "limit", title, 0, what)
        say(finding.text())
        if options.report_json:
            add_finding(options.report_json, finding, options.seed or 0)
        return STOPPED_STATUS
    status = shell_status(program, status)
    if options.trace:
        write_page(raw_trace, options.trace, title)
        say(f"The trace is at {options.trace.resolve().as_uri()}")
    return status


def run(workspace: Workspace, options: Namespace) -> int:
    end_with_descendants_on_signals()
    first, *others = options.program
    chapter = None if others or Path(first).suffix else find_chapter(ROOT, first)
    if not chapter:
        sources = find_sources(options.program)
    elif not BENCH_OPTIONS & set(options.arguments):
        sources = [chapter.folder / "main.cu"]
    elif "bench" in chapter.programs:
        sources = [chapter.folder / "bench.cu"]
    else:
        print("This chapter has nothing to time.")
        return 0
    if chapter and chapter.settings.data:
        os.environ["BOOK_DATA"] = str(chapter.folder)  # For common/data_files.hpp.
    if chapter and chapter.settings.pictures and sources[0].name == "main.cu":
        return run_on_pictures(workspace, options, chapter, sources)
    return compile_and_run(workspace, options, chapter, sources)


def run_on_pictures(
    workspace: Workspace, options: Namespace, chapter: Chapter, sources: list[Path]
) -> int:
    with tempfile.TemporaryDirectory() as scratch:
        pictures = prepare(workspace, options.arguments, Path(scratch))
        options.arguments = pictures.arguments
        is_large = pictures.input_bytes > LARGE_PICTURE
        status = compile_and_run(workspace, options, chapter, sources, is_large)
        if status == 0:
            pictures.deliver(workspace)
        return status


def hurry(options: Namespace) -> None:
    """Gives up the checks and the time limit, unless a flag asks for them."""
    watchers = (options.counters, options.counters_json, options.trace)
    if not (any(watchers) or options.report_json or options.seed is not None):
        say("The picture is large, so the simulator's checks are off.")
        options.no_check = True
    options.time_limit = options.time_limit or 1_000_000


def prepare_ranks(options: Namespace, chapter: Chapter | None, source: Path) -> None:
    if not options.ranks:
        if uses_mpi(source):
            raise BookError(f"{source} uses MPI, so add --ranks N.")
        return
    if chapter:
        raise BookError("--ranks is for a file that uses MPI, and not for a chapter.")
    if options.trace or options.report_json or options.counters_json:
        raise BookError(
            "--ranks cannot go with --trace, --report-json or --counters-json, since "
            "every rank would write the same file."
        )
    os.environ.update(mpi_environment())


def compile_and_run(
    workspace: Workspace,
    options: Namespace,
    chapter: Chapter | None,
    sources: list[Path],
    is_large: bool = False,
) -> int:
    flags = [f"-I{path}" for path in options.I] + [f"-D{name}" for name in options.D]
    prepare_ranks(options, chapter, sources[0])

    gpu = program = None
    if not wants_simulator(options):
        gpu = require_gpu() if options.gpu else usable_gpu()
    if gpu:
        compiler = gpu_compiler(gpu, options.std, chapter)
    else:
        modes = simulator_flags(workspace, options)
        warpsim = simulator(workspace)
        announce_simulator(options, chapter)
        if is_large:
            hurry(options)
            modes = simulator_flags(workspace, options)
        compiler = [str(warpsim.command), *modes]
        if options.report_json:
            compiler += ["--report-json", str(options.report_json)]
        elif chapter and not flags:
            program = warpsim.compiled(sources[0], *modes)

    if options.ranks:
        mpi = mpi_flags(for_nvcc=bool(gpu))  # conda puts NCCL in the same folders.
        flags += mpi + (installed_library_flags(["nccl"], *mpi) if gpu else [])

    with tempfile.TemporaryDirectory() as scratch:
        if not program:
            program = Path(scratch, sources[0].stem)
            command: Command = [*compiler, *flags, *sources, "-o", program]
            if status := execute(command, stdout=sys.stderr):
                return status
        if gpu:
            return execute([*launcher(options.ranks), program, *options.arguments])
        title = chapter.name if chapter else sources[0].name
        return simulate(program, sources[0], options, Path(scratch), title)

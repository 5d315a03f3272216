"""Where things are built, and how the other tools are called."""

import fcntl
import filecmp
import os
import shutil
import subprocess
import sys
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from bookdocs import BookError
from bookdocs.chapters import Chapter, find_chapter, with_includes

ROOT = Path(__file__).resolve().parents[2]
CORES = len(os.sched_getaffinity(0))
INSTALLING = threading.Lock()

Command = Sequence[str | Path]


def announce(text: str) -> None:
    sys.stderr.write(f"==> {text}\n")  # In one piece, since two threads may announce.


def require_tool(name: str | Path) -> None:
    if not shutil.which(name):
        raise BookError(f"'{name}' is not on PATH. `tools/book doctor` says more.")


def step(command: Command, failure: str, quiet: bool = False, cwd: Path = ROOT) -> None:
    """Runs a tool with its output on standard error: with `quiet`, only if it fails."""
    require_tool(command[0])
    result = subprocess.run(
        command,
        cwd=cwd,
        stdout=subprocess.PIPE if quiet else sys.stderr,
        stderr=subprocess.STDOUT,
        check=False,
    )
    if result.returncode != 0:
        sys.stderr.buffer.write(result.stdout or b"")
        raise BookError(failure)


def chosen_chapters(names: list[str], among: list[Chapter]) -> list[Chapter]:
    known = {chapter.name: chapter for chapter in among}
    return [known.get(name) or find_chapter(ROOT, name) for name in names] or among


@dataclass(frozen=True)
class Workspace:
    system: bool

    @property
    def toolchain(self) -> str:
        """Even with --system, the tools on PATH may be this checkout's own."""
        own = Path(sys.prefix).is_relative_to(ROOT / ".tools")
        return "-system" if self.system and not own else ""

    @property
    def programs(self) -> Path:
        """CMake's folder. It remembers its compiler, so each toolchain has its own."""
        return ROOT / "build" / f"programs{self.toolchain}"

    @property
    def simulated(self) -> Path:
        """The folder of the simulator, and of what it has compiled."""
        return ROOT / "build" / f"warpsim{self.toolchain}"

    def built(self, chapter: Chapter) -> Path:
        return self.programs / chapter.folder.relative_to(ROOT)

    def compile(
        self, targets: list[str], quiet: bool = False, bundles: Sequence[Path] = ()
    ) -> None:
        """With `bundles`, the chapters must have been built for the simulator."""
        # Without a GPU they cannot run, and optimising their host code takes minutes.
        release = "-O3 -DNDEBUG" if shutil.which("nvidia-smi") else "-DNDEBUG"
        settings = {
            "CMAKE_CUDA_FLAGS_RELEASE": release,
            # Ninja would otherwise link no program until it was compiling the last.
            "CMAKE_JOB_POOLS": f"cores={CORES}",
            "CMAKE_JOB_POOL_COMPILE": "cores",
            "BOOK_BUNDLES": ";".join(map(str, bundles)),
            "BOOK_SIMULATED_PROGRAMS": self.simulated / "chapters" if bundles else "",
        }
        flags = (f"-D{name}={value}" for name, value in settings.items())
        configure(ROOT, self.programs, quiet, *flags)
        make(self.programs, targets, quiet)

    def simulator(self) -> Path:
        """Builds warpsim by itself, which needs no CUDA Toolkit, and returns it."""
        folder = self.simulated
        folder.mkdir(parents=True, exist_ok=True)
        with (folder / "lock").open("w") as lock:  # Several runs may start at once.
            fcntl.flock(lock, fcntl.LOCK_EX)
            built = (folder / "warpsim").exists()
            if not built:
                announce("Building the simulator (once; under a minute)")
                configure(ROOT / "tools" / "warpsim", folder, quiet=True)
            make(folder, ["warpsim"], quiet=True)
        return folder / "warpsim"


def configure(source: Path, folder: Path, quiet: bool, *settings: str) -> None:
    fresh = not (folder / "CMakeCache.txt").exists()
    generator = ["-G", "Ninja"] if fresh and shutil.which("ninja") else []
    failure = "CMake could not set the build up. `tools/book doctor` may say why."
    step(["cmake", "-S", source, "-B", folder, *generator, *settings], failure, quiet)


def make(folder: Path, targets: list[str], quiet: bool) -> None:
    jobs = str(CORES + 1)
    command = ["cmake", "--build", str(folder), "-j", jobs, "--target", *targets]
    step(command, "The programs did not compile.", quiet)


def install_node_packages(workspace: Workspace, folder: Path) -> None:
    """Installs what the folder's lock file names, unless that has been done."""
    with INSTALLING:
        lock, installed = (
            folder / "package-lock.json",
            folder / "node_modules/.installed",
        )
        if installed.exists() and filecmp.cmp(lock, installed, shallow=False):
            return
        place = folder.relative_to(ROOT)
        if workspace.system:
            if not installed.parent.is_dir():
                raise BookError(
                    f"--system installs nothing. Run `npm ci` in {place}/ first."
                )
            return
        announce(f"Installing the JavaScript packages of {place}/")
        command = ["npm", "ci", "--no-audit", "--no-fund", "--ignore-scripts"]
        step(command, "npm failed. Run the same command again to go on.", cwd=folder)
        shutil.copy(lock, installed)


def is_outdated(product: Path, source: Path, warpsim: Path) -> bool:
    """Whether the simulator or the program has changed since `product` was made."""
    headers = (ROOT / "tools/warpsim/include").rglob("*.h")
    inputs = [warpsim, *warpsim.parent.glob("*.so"), *with_includes([source]), *headers]
    changed = max(path.stat().st_mtime for path in inputs)
    return not product.exists() or product.stat().st_mtime < changed

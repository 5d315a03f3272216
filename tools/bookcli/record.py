"""`tools/book record`: runs each chapter's record.toml, with the timed parts alone."""

import datetime
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from pathlib import Path

from bookdocs import BookError
from bookdocs.chapters import recorded_folders
from bookdocs.records import SIMULATOR, Recipe, Record, recipes

from .machine import output_of, require_gpu, require_toolkit
from .measure import execute, measure, replay, stage, uses_managed
from .workspace import CORES, ROOT, Workspace, announce, chosen_chapters, require_tool


def is_wanted(recipe: Recipe, options: Namespace) -> bool:
    if options.stale and recipe.path.exists() and not recipe.is_stale():
        return False
    if recipe.simulated or options.cpu:
        return recipe.simulated and not options.gpu
    avoids_managed = {"--bench", "--no-managed"} & set(recipe.command.split())
    if options.managed or avoids_managed or not uses_managed(recipe.files):
        return True
    announce(f"Left out without --managed: {recipe.chapter.name} {recipe.name}")
    return False


def describe_gpu() -> Record:
    gpu = require_gpu().gpu
    require_tool("nvidia-smi")
    query = ["--id=0", "--query-gpu=driver_version", "--format=csv,noheader"]
    driver = output_of(["nvidia-smi", *query]).strip()
    return {"gpu": gpu, "driver": driver, "toolkit": require_toolkit().release}


@dataclass
class Recorder:
    """Rewrites records. Time on a GPU is dear, so after a failure the rest go on."""

    workspace: Workspace
    machine: Record
    managed: bool
    folders: ExitStack
    failures: list[BookError] = field(default_factory=list)

    def report(self, error: BookError) -> None:
        print(error, file=sys.stderr)
        self.failures.append(error)

    def prepare(self, recipe: Recipe) -> Path | None:
        """The folder that the recipe's command is to run in."""
        folder = self.folders.enter_context(stage(self.workspace, recipe.chapter))
        try:
            execute(replace(recipe, status=0), recipe.prepare, folder)
        except BookError as error:
            self.report(error)
            return None
        return folder

    def take(self, recipe: Recipe, folder: Path | None = None) -> None:
        announce(f"{recipe.chapter.name}: {recipe.command}")
        today = {"date": datetime.datetime.now(datetime.UTC).date().isoformat()}
        try:
            if recipe.simulated:
                recipe.save({"gpu": SIMULATOR} | today | replay(self.workspace, recipe))
            elif folder := folder or self.prepare(recipe):
                content = measure(recipe, folder, self.managed)
                recipe.save(self.machine | today | content)
        except BookError as error:
            self.report(error)

    def simulate(self, wanted: list[Recipe]) -> None:
        try:
            self.workspace.simulator()
        except BookError as error:
            if not (self.machine and self.workspace.system):
                self.report(error)
            announce(f"Left out without the simulator: its {len(wanted)} records")
            return
        with ThreadPoolExecutor(CORES) as pool:
            list(pool.map(self.take, wanted))

    def compile_and_profile(self, wanted: list[Recipe]) -> None:
        """A busy host changes no counter, so they are read while the rest compiles."""
        stamps = {
            r.chapter: self.workspace.built(r.chapter) / "all.built" for r in wanted
        }
        for stamp in stamps.values():
            stamp.unlink(missing_ok=True)
        with ThreadPoolExecutor(1) as background:
            targets = [f"{chapter.name}-all" for chapter in stamps]
            build = background.submit(self.workspace.compile, targets)
            for recipe in (recipe for recipe in wanted if recipe.kind == "counters"):
                while not stamps[recipe.chapter].exists():
                    if wait([build], timeout=0.2).done:
                        build.result()
                        break
                self.take(recipe)
            build.result()

    def run(self, wanted: list[Recipe]) -> None:
        """Whatever is not timed goes first, side by side."""
        alone = [recipe for recipe in wanted if recipe.alone]
        with ThreadPoolExecutor(CORES) as pool:
            folders = pool.map(self.prepare, alone)
            list(pool.map(self.take, (recipe for recipe in wanted if not recipe.alone)))
        for recipe, folder in zip(alone, folders, strict=True):
            if folder:
                self.take(recipe, folder)


def record(workspace: Workspace, options: Namespace) -> int:
    wanted = [
        recipe
        for chapter in chosen_chapters(options.chapters, recorded_folders(ROOT))
        for recipe in recipes(chapter).values()
        if is_wanted(recipe, options)
    ]
    simulated = [recipe for recipe in wanted if recipe.simulated]
    on_gpu = [recipe for recipe in wanted if not recipe.simulated]
    with ExitStack() as folders, ThreadPoolExecutor(1) as background:
        machine = describe_gpu() if on_gpu else {}
        recorder = Recorder(workspace, machine, options.managed, folders)
        replays = background.submit(recorder.simulate, simulated) if simulated else None
        if on_gpu:
            recorder.compile_and_profile(on_gpu)
        if replays:
            replays.result()
        recorder.run([recipe for recipe in on_gpu if recipe.kind != "counters"])
    if failed := len(recorder.failures):
        raise BookError(f"{failed} of the commands failed. Their old records are kept.")
    return 0

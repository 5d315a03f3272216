"""`tools/book exercise prove`: each check passes its solution, and nothing wrong."""

import tempfile
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from bookdocs import BookError
from bookdocs.chapters import read_text
from bookdocs.exercises import Exercise, all_exercises, find_exercise

from .judge import Failed, judge, run_check
from .machine import require_gpu
from .measure import uses_managed
from .run import nvcc_for
from .stopwatch import build_for_gpu
from .workspace import CORES, ROOT, Workspace


def answers(exercise: Exercise) -> list[tuple[str, str, str]]:
    """The name and code of each known answer, and the reason that it must be given."""
    solution = read_text(exercise.folder / "solution.cu")
    known = [
        ("solution", solution, "passed"),
        ("starter", read_text(exercise.folder / "starter.cu"), exercise.starter_fails),
    ]
    for wrong in exercise.wrong:
        if solution.count(wrong.replace) != 1:
            raise BookError(f"{exercise.name}: '{wrong.name}' must replace one place.")
        known.append(
            (wrong.name, solution.replace(wrong.replace, wrong.by), wrong.fails)
        )
    if any(reason in ("passed", "does-not-compile") for _, _, reason in known[1:]):
        raise BookError(f"{exercise.name}: a wrong answer must compile, and then fail.")
    return known


def prove_on_simulator(warpsim: Path, verbose: bool, exercise: Exercise) -> bool:
    sound, lines = True, []
    for name, code, reason in answers(exercise):
        verdict = judge(warpsim, exercise, code.encode(), seed=1)
        right = verdict.reason == reason
        sound &= right
        complaint = "" if right else f", NOT {reason}"
        lines += [f"{exercise.name}, {name}: {verdict.reason}{complaint}"]
        lines += [verdict.details] if verdict.details and (verbose or not right) else []
    print("\n".join(lines), flush=True)
    return sound


def prove_on_gpu(nvcc: list[str], exercise: Exercise) -> bool:
    with tempfile.TemporaryDirectory() as scratch:
        try:
            solution = exercise.folder / "solution.cu"
            program = build_for_gpu(nvcc, exercise, solution, Path(scratch))
            for mode in ("awkward", "timed"):
                run_check(program, mode, 1)
        except (Failed, BookError) as error:
            reason = error.verdict.details if isinstance(error, Failed) else error
            print(f"{exercise.name}, solution: FAILED on the GPU. {reason}", flush=True)
            return False
    print(f"{exercise.name}, solution: passed on the GPU", flush=True)
    return True


def prove(workspace: Workspace, options: Namespace) -> int:
    exercises = [find_exercise(ROOT, name) for name in options.names] or all_exercises(
        ROOT
    )
    if options.gpu:
        for exercise in list(exercises):
            files = [exercise.folder / name for name in ("check.cu", "solution.cu")]
            if uses_managed(files) and not options.managed:
                print(f"Left out without --managed: {exercise.name}")
                exercises.remove(exercise)
        work = partial(prove_on_gpu, nvcc_for(require_gpu()))
    else:
        work = partial(prove_on_simulator, workspace.simulator(), bool(options.names))
    with ThreadPoolExecutor(CORES) as pool:
        results = list(pool.map(work, exercises))
    if not all(results):
        raise BookError(f"{results.count(False)} of {len(results)} exercises failed.")
    return 0

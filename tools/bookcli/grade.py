"""`tools/book grade`: a folder for each student in, a gradebook and feedback out."""

import csv
import os
import sys
from argparse import Namespace
from concurrent.futures import ThreadPoolExecutor, as_completed
from pathlib import Path

from bookdocs import BookError
from bookdocs.exercises import Exercise, all_exercises, find_exercise

from .judge import LARGEST_FILE, Verdict, judge, prepare
from .workspace import CORES, ROOT, Workspace, announce

Marks = dict[tuple[Path, str], Verdict]


def is_litter(path: Path) -> bool:
    """What an archive, an editor or version control leaves behind."""
    return any(part.startswith(".") or part == "__MACOSX" for part in path.parts)


def handed_in(student: Path) -> list[Path]:
    files = sorted(path for path in student.rglob("*") if path.suffix.lower() == ".cu")
    return [path for path in files if not is_litter(path.relative_to(student))]


def matching(files: list[Path], exercise: Exercise) -> list[Path]:
    return [path for path in files if path.stem.lower() == exercise.name]


def mark(warpsim: Path, exercise: Exercise, files: list[Path], seed: int) -> Verdict:
    if not files:
        return Verdict("missing", f"There is no file called {exercise.name}.cu.")
    if len(files) > 1:
        return Verdict("several-files", f"There are {len(files)} files of that name.")
    if files[0].is_symlink() or not files[0].is_file():
        return Verdict("unreadable", "It is not an ordinary file.")
    try:
        with files[0].open("rb") as file:
            return judge(warpsim, exercise, file.read(LARGEST_FILE + 1), seed)
    except OSError as error:
        return Verdict("unreadable", f"{error.strerror}.")


def name_of(student: Path) -> str:
    return os.fsencode(student.name).decode(errors="replace")


def as_text(name: str) -> str:
    """A spreadsheet would run "=1+1", and shorten "007". An apostrophe stops it."""
    return name if name[0].isalpha() else f"'{name}"


def write_gradebook(
    path: Path, students: list[Path], names: list[str], marks: Marks
) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file, quoting=csv.QUOTE_NONNUMERIC)
        table.writerow(["student", "total", *names, *(f"{n} verdict" for n in names)])
        for student in students:
            verdicts = [marks[student, name] for name in names]
            points = [int(verdict.passed) for verdict in verdicts]
            reasons = [verdict.reason for verdict in verdicts]
            table.writerow([as_text(name_of(student)), sum(points), *points, *reasons])


def feedback(student: Path, names: list[str], marks: Marks, seed: int) -> str:
    passed = sum(marks[student, name].passed for name in names)
    parts = [f"{name_of(student)}: {passed} of {len(names)} passed (seed {seed})"]
    for name in names:
        verdict = marks[student, name]
        parts += [
            f"{name}: {verdict.reason.replace('-', ' ')}\n{verdict.details}".strip()
        ]
    if others := [p for p in handed_in(student) if p.stem.lower() not in names]:
        parts += [f"Not marked: {', '.join(map(name_of, others))}"]
    return "\n\n".join(parts) + "\n"


def report_strays(folder: Path, files: dict[Path, list[Path]]) -> None:
    """Names the files that are in no student's folder, or named after no exercise."""
    known = {exercise.name for exercise in all_exercises(ROOT)}
    strays = [path for path in handed_in(folder) if path.parent == folder]
    strays += [p for own in files.values() for p in own if p.stem.lower() not in known]
    for path in strays:
        print(f"Not marked: {str(path.relative_to(folder))!r}", file=sys.stderr)


def grade(workspace: Workspace, options: Namespace) -> int:
    folder: Path = options.folder.resolve()
    if not folder.is_dir():
        raise BookError(f"There is no folder '{options.folder}'.")
    if not 0 < options.seed < 2**32:
        raise BookError("--seed takes a number from 1 to 4294967295.")
    output: Path = options.output or folder.with_name(f"{folder.name}-grades")
    if output.exists() and any(output.iterdir()):
        raise BookError(f"'{output}' is not empty. Choose another with --output.")
    students = [
        p
        for p in sorted(folder.iterdir())
        if p.is_dir() and not is_litter(Path(p.name))
    ]
    files = {
        student: handed_in(student)
        for student in students
        if student != output.resolve()
    }
    chosen = {
        each.name: each for each in (find_exercise(ROOT, n) for n in options.exercise)
    }
    exercises = list(chosen.values()) or [
        each
        for each in all_exercises(ROOT)
        if any(matching(f, each) for f in files.values())
    ]
    if not (files and exercises):
        raise BookError(f"'{options.folder}' holds nothing like STUDENT/02-scale.cu.")
    (output / "feedback").mkdir(parents=True, exist_ok=True)

    warpsim = workspace.simulator()
    announce(f"Marking {len(exercises)} exercises for {len(files)} students")
    marks: Marks = {}
    pool = ThreadPoolExecutor(CORES)
    try:
        list(pool.map(lambda exercise: prepare(warpsim, exercise), exercises))
        jobs = {
            pool.submit(mark, warpsim, each, matching(own, each), options.seed): (
                student,
                each.name,
            )
            for student, own in files.items()
            for each in exercises
        }
        for job in as_completed(jobs):
            student, name = jobs[job]
            marks[student, name] = job.result()
            line = f"{name_of(student)!r}, {name}: {job.result().reason}"
            print(f"[{len(marks)}/{len(jobs)}] {line}", file=sys.stderr)
    finally:
        pool.shutdown(cancel_futures=True)

    names = [exercise.name for exercise in exercises]
    write_gradebook(output / "gradebook.csv", list(files), names, marks)
    for student in files:
        text = feedback(student, names, marks, options.seed)
        (output / "feedback" / f"{student.name}.txt").write_text(text, "utf-8")
    report_strays(folder, files)
    print(f"The gradebook is {output / 'gradebook.csv'}")
    return 0

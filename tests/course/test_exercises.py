"""`exercise` as a learner uses it, and `grade` on a class in which things go wrong."""

import csv
import json
import os
import subprocess
from argparse import Namespace

import pytest
from conftest import ROOT, book, write

from bookcli import exercise, grade, limits, progress
from bookcli.workspace import Workspace
from bookdocs import BookError
from bookdocs.chapters import all_chapters
from bookdocs.exercises import LEVELS, all_exercises, exercises_of, find_exercise

WORKSPACE = Workspace(system=True)
SCALE = find_exercise(ROOT, "02-scale")
SOLUTION = (SCALE.folder / "solution.cu").read_text()
STARTER = (SCALE.folder / "starter.cu").read_text()


def doing(code):
    return "#include <vector>\n" + SOLUTION.replace(
        "const int threads", f"{code}; const int threads"
    )


def test_every_chapter_has_two_exercises_with_staged_hints():
    for chapter in all_chapters(ROOT):
        assert len(exercises_of(chapter)) >= 2, chapter.name
    exercises = all_exercises(ROOT)
    assert all(len(each.hints) >= 2 and each.wrong for each in exercises)
    assert {each.level for each in exercises} == set(LEVELS)
    assert len({each.folder.name for each in exercises}) == len(exercises)


@pytest.fixture
def learner(tmp_path, monkeypatch, capfd):
    work = tmp_path / "wörk here"
    for module in (exercise, progress):
        monkeypatch.setattr(module, "WORK", work)
    monkeypatch.setattr(progress, "PROGRESS", work / "progress.json")

    def do(action):
        options = Namespace(
            name="scale", chapters=["2"], file=None, watch=False, cpu=True
        )
        return action(WORKSPACE, options), capfd.readouterr().out

    return do, work / "02-scale.cu"


def test_from_starter_to_solution(learner):
    do, answer = learner
    with pytest.raises(BookError, match="exercise start 02-scale"):
        do(exercise.check)
    assert "two marked lines" in do(exercise.start)[1] and answer.read_text() == STARTER
    status, text = do(exercise.check)
    assert status == 1 and "At size 257, y[256] is " in text
    assert "Hint 2" not in do(exercise.hint)[1] and "Hint 2" in do(exercise.hint)[1]

    saved = ("\ufeff// é\n" + SOLUTION).replace("\n", "\r\n").encode()
    answer.write_bytes(saved)
    assert "left as it is" in do(exercise.start)[1] and answer.read_bytes() == saved
    assert "wrong-answer, changed since" in do(exercise.list_exercises)[1]
    status, text = do(exercise.check)
    assert status == 0 and "start 02-differences" in text
    assert "1 of 2 passed" in do(exercise.list_exercises)[1]


@pytest.mark.parametrize("stored", ["{", "[]", json.dumps({"version": 2})])
def test_progress_that_cannot_be_read_is_left_alone(learner, stored):
    do, answer = learner
    path = write(answer.with_name("progress.json"), stored)
    with pytest.raises(BookError, match="cannot be read"):
        do(exercise.hint)
    assert path.read_text() == stored


def test_watch_checks_again_on_save(tmp_path):
    answer = write(tmp_path / "mine.cu", "void solve() {}")
    command = [
        "timeout",
        "200",
        ROOT / "tools/book",
        "exercise",
        "check",
        "scale",
        answer,
    ]
    flags = ["--watch", "--cpu", "--system"]
    with subprocess.Popen(
        [*command, *flags], stdout=subprocess.PIPE, text=True
    ) as process:
        try:
            assert any("The check calls solve(float" in line for line in process.stdout)
            write(answer, SOLUTION)
            assert any("02-scale: passed" in line for line in process.stdout)
        finally:
            process.terminate()


def test_a_bad_submission_costs_that_student_that_exercise(
    tmp_path, monkeypatch, capfd
):
    monkeypatch.setattr(limits, "PROCESSOR_SECONDS", 8)
    monkeypatch.setattr(limits, "MEMORY_MIB", 600)
    answers = {
        "Zoë, O'Neil": (SOLUTION, "passed"),
        "=1+1": (STARTER, "wrong-answer"),
        "007": ("not C++", "does-not-compile"),
        "crash": (doing("abort()"), "crashed"),
        "loop": (doing("for (volatile int n = 0;; n = n + 1) {}"), "over-a-limit"),
        "flood": (doing('for (;;) printf("%9999d", 1)'), "over-a-limit"),
        "greed": (
            doing("for (;;) memset(malloc(1 << 20), 1, 1 << 20)"),
            "over-a-limit",
        ),
    }
    folder = tmp_path / "week 2"
    for name, (code, _) in answers.items():
        write(folder / name / "work/02-Scale.cu", code)
    write(folder / "007/__MACOSX/02-scale.cu", "")
    write(folder / "absent/scale (1).cu", SOLUTION)
    write(folder / "02-scale.cu", SOLUTION)
    (folder / "pipe").mkdir()
    os.mkfifo(folder / "pipe/02-scale.cu")
    options = Namespace(folder=folder, output=None, exercise=[], seed=5)
    assert grade.grade(WORKSPACE, options) == 0
    assert capfd.readouterr().err.endswith(
        "Not marked: '02-scale.cu'\nNot marked: 'absent/scale (1).cu'\n"
    )

    output = tmp_path / "week 2-grades"
    with (output / "gradebook.csv").open(encoding="utf-8-sig") as file:
        rows = {row["student"]: row for row in csv.DictReader(file)}
    expected = {name: reason for name, (_, reason) in answers.items()}
    expected["'=1+1"], expected["'007"] = expected.pop("=1+1"), expected.pop("007")
    expected |= {"absent": "missing", "pipe": "unreadable"}
    assert {name: row["02-scale verdict"] for name, row in rows.items()} == expected
    assert [name for name, row in rows.items() if row["total"] == "1"] == [
        "Zoë, O'Neil"
    ]
    said = {"loop": "processor time", "flood": "printed more", "greed": "MiB of memory"}
    for name, words in (said | {"absent": "Not marked: scale (1).cu"}).items():
        assert words in (output / "feedback" / f"{name}.txt").read_text()
    assert "is not empty" in book("grade", "--system", folder).stderr

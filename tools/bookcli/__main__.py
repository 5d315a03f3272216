"""Reads the command line of tools/book."""

import argparse
import secrets
import sys
from functools import partial
from pathlib import Path

from bookdocs import BookError

from . import (
    bench,
    doctor,
    editions,
    exam,
    exercise,
    grade,
    package,
    pages,
    proof,
    record,
    run,
    slides,
    testing,
)
from .workspace import Workspace


def add_command(
    commands: "argparse._SubParsersAction[argparse.ArgumentParser]",
    name: str,
    action: object,
    summary: str,
) -> argparse.ArgumentParser:
    command = commands.add_parser(name, help=summary, description=summary)
    command.set_defaults(action=action, arguments=[])
    command.add_argument(
        "--system", action="store_true", help="use the tools on PATH; install nothing"
    )
    return command


def add_exercise_commands(parser: argparse.ArgumentParser) -> None:
    add = partial(add_command, parser.add_subparsers(required=True, metavar="ACTION"))
    command = add(
        "list", exercise.list_exercises, "show the exercises and your progress"
    )
    command.add_argument("chapters", nargs="*", metavar="CHAPTER", help="default all")
    for name, action, summary in (
        ("start", exercise.start, "show the task, and copy its starter into work/"),
        ("hint", exercise.hint, "show one hint more"),
        ("check", exercise.check, "judge your answer; it needs no GPU"),
    ):
        command = add(name, action, summary)
        command.add_argument("name", metavar="EXERCISE", help="such as 02-scale")
    command.add_argument("file", nargs="?", type=Path, help="default work/EXERCISE.cu")
    command.add_argument("--watch", action="store_true", help="check on every save")
    command.add_argument("--cpu", action="store_true", help="do not time it on a GPU")

    command = add("prove", proof.prove, "for authors: test the exercises themselves")
    command.add_argument("names", nargs="*", metavar="EXERCISE", help="default all")
    command.add_argument(
        "--gpu", action="store_true", help="run the solutions on a GPU"
    )
    command.add_argument("--managed", action="store_true", help="with managed memory")


def add_grade_options(command: argparse.ArgumentParser) -> None:
    command.epilog = "This runs students' code with your rights: see docs/grading.md."
    add = command.add_argument
    add("folder", type=Path, metavar="DIR", help="holds a folder for each student")
    add(
        "--exercise",
        action="append",
        default=[],
        help="default all that were handed in",
    )
    add("--output", type=Path, metavar="DIR", help="default DIR-grades")
    add("--seed", type=int, default=1 + secrets.randbits(31), help="default a new one")


def make_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="tools/book", description="Builds, tests and runs Kernel by Kernel."
    )
    commands = parser.add_subparsers(dest="command", required=True, metavar="COMMAND")
    add = partial(add_command, commands)

    command = add("build", pages.build, "build the programs and the book")
    command.add_argument(
        "--release", action="store_true", help="make a stale record an error"
    )

    command = add("test", testing.test, "run every test and linter")
    command.add_argument(
        "--only", choices=testing.SUITES, action="append", help="run this suite alone"
    )
    command.add_argument(
        "--require-gpu", action="store_true", help="fail GPU tests that cannot run"
    )
    command.add_argument(
        "--no-managed", action="store_true", help="leave out tests of managed memory"
    )

    command = add("serve", pages.serve, "serve the book, and rebuild it on change")
    command.add_argument("--port", type=int, default=8000, help="default 8000")

    add("pdf", editions.edition, "make the whole book as a PDF")
    add("epub", editions.edition, "make the whole book as an EPUB")

    command = add("slides", slides.slides, "make a deck of slides for each chapter")
    command.add_argument("chapters", nargs="*", metavar="CHAPTER", help="default all")

    command = add("run", run.run, "compile and run a chapter or your own program")
    run.add_options(command)

    for name, action, summary in (
        ("bench", bench.bench, "show the book's figures beside this machine's"),
        ("record", record.record, "rewrite recorded/ on this machine"),
    ):
        command = add(name, action, summary)
        command.add_argument(
            "chapters",
            nargs="*",
            metavar="CHAPTER",
            help="a number or name; default all",
        )
        command.add_argument(
            "--managed", action="store_true", help="include managed memory"
        )
    where = command.add_mutually_exclusive_group()
    where.add_argument(
        "--cpu", action="store_true", help="only the simulator's records"
    )
    where.add_argument("--gpu", action="store_true", help="only the GPU's records")
    command.add_argument(
        "--stale", action="store_true", help="only what is missing or out of date"
    )

    add_exercise_commands(commands.add_parser("exercise", help="work on the exercises"))
    command = add("exam", exam.exam, "draw a printable exam and its key")
    command.add_argument("chapters", nargs="*", metavar="CHAPTER", help="default all")
    command.add_argument(
        "--seed", type=int, default=secrets.randbelow(10**6), help="default a new one"
    )
    command.add_argument(
        "--count", type=int, help="default 20 questions, or all if fewer"
    )
    command.add_argument("--title", default="CUDA programming", help="the heading")
    command.add_argument("--output", type=Path, help="default exam-SEED.html")
    command = add("gift", exam.gift, "export the question bank for Moodle")
    command.add_argument("chapters", nargs="*", metavar="CHAPTER", help="default all")
    command.add_argument(
        "--output",
        type=Path,
        default=Path("questions.gift"),
        help="default questions.gift",
    )
    add_grade_options(add("grade", grade.grade, "mark a class's answers"))

    command = add("package", package.package, "archive the site, sources and tools")
    site = command.add_mutually_exclusive_group()
    site.add_argument("--release", action="store_true", help="as for build")
    site.add_argument("--no-build", action="store_true", help="pack the site as it is")

    command = add("doctor", doctor.doctor, "say what is wrong, and how to mend it")
    command.add_argument(
        "file", nargs="?", type=Path, help="a saved error message, or a silent .cu file"
    )
    return parser


def main(argv: list[str]) -> int:
    parser = make_parser()
    split = argv.index("--") if "--" in argv else len(argv)
    try:
        options = parser.parse_args(argv[:split])
    except SystemExit as refusal:
        if refusal.code and argv[:1] == ["run"] and "--" not in argv:
            print("The program's own options go after --.", file=sys.stderr)
        raise
    options.arguments = argv[split + 1 :]
    if options.arguments and options.command != "run":
        parser.error("only 'run' takes arguments after --")
    try:
        status: int = options.action(Workspace(system=options.system), options)
    except BrokenPipeError:  # Its reader, such as `head`, has seen enough.
        return 141
    except (BookError, OSError) as error:
        print(f"tools/book: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return 130
    return status


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))

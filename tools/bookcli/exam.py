"""`tools/book exam` and `gift`: the question bank on paper, and for Moodle."""

import re
from argparse import Namespace
from collections import Counter
from html import escape
from pathlib import Path

from bookdocs import BookError
from bookdocs.chapters import all_chapters
from bookdocs.questions import LEVELS, Question, lot, questions_of
from bookdocs.regions import regions

from .workspace import ROOT, Workspace, chosen_chapters

LETTERS = "ABCDEF"
PAGE = """<!doctype html>
<html lang="en">
<meta charset="utf-8">
<title>{title}</title>
<style>
@page {{ margin: 2cm; @bottom-center {{ content: counter(page); }} }}
body {{ font: 11pt/1.4 Georgia, serif; margin: auto; max-width: 17cm; }}
body > ol > li {{ break-inside: avoid; margin-bottom: 1.4em; }}
p {{ margin: 0.4em 0; }}
pre {{ border-left: 2px solid #999; padding-left: 0.7em; white-space: pre-wrap; }}
pre, code {{ font: 8.5pt/1.35 monospace; }}
</style>
<h1>{title}</h1>
<p>{opening}</p>
<ol>{items}</ol>
</html>
"""


def rendered(text: str) -> str:
    # Imported here, because the other commands must work without the pages' packages.
    from markdown_it import MarkdownIt

    html: str = MarkdownIt("commonmark", {"html": False}).render(text)
    return html.strip()


def wording(question: Question) -> str:
    code = regions(question.listing)["question"] if question.listing else ""
    return rendered(question.text) + (f"<pre>{escape(code)}</pre>" if code else "")


def bank(names: list[str]) -> list[Question]:
    chapters = dict.fromkeys(chosen_chapters(names, all_chapters(ROOT)))
    return [question for chapter in chapters for question in questions_of(chapter)]


def draw(questions: list[Question], count: int, seed: int) -> list[Question]:
    """Spreads the paper evenly over the chapters, and then over the levels."""
    if not 1 <= count <= len(questions):
        raise BookError(f"--count takes a number from 1 to {len(questions)} here.")
    left = sorted(questions, key=lambda question: lot(seed, question.name))
    paper: list[Question] = []
    for _ in range(count):
        used = Counter(key for q in paper for key in (q.chapter.name, q.level))
        paper.append(min(left, key=lambda q: (used[q.chapter.name], used[q.level])))
        left.remove(paper[-1])
    return sorted(paper, key=lambda question: LEVELS.index(question.level))


def write_new(files: dict[Path, str]) -> None:
    """A lecturer may have edited an earlier paper, so nothing is overwritten."""
    for path in filter(Path.exists, files):
        raise BookError(f"'{path}' exists. Choose another name with --output.")
    for path, text in files.items():
        if not path.parent.is_dir():
            raise BookError(f"There is no folder '{path.parent}'.")
        path.write_text(text, encoding="utf-8")
        print(f"Wrote {path}")


def exam(_: Workspace, options: Namespace) -> int:
    items, answers = [], []
    questions = bank(options.chapters)
    count = min(20, len(questions)) if options.count is None else options.count
    for question in draw(questions, count, options.seed):
        choices = question.shuffled(options.seed)
        listed = "".join(f"<li>{rendered(option.text)}</li>" for option in choices)
        items.append(f'<li>{wording(question)}<ol type="A">{listed}</ol></li>')
        letter = LETTERS[choices.index(question.answer)]
        answers.append(
            f"<li><b>{letter}</b> <small>({question.name}, {question.level})</small>"
            f"{rendered(question.answer.text)}{rendered(question.answer.why)}</li>"
        )
    title = escape(options.title)
    name = f"Name: {'_' * 40}</p><p>Ring one answer to each question."
    key = f"Drawn with the seed {options.seed}."
    paper: Path = options.output or Path(f"exam-{options.seed}.html")
    write_new(
        {
            paper: PAGE.format(title=title, opening=name, items="".join(items)),
            paper.with_stem(f"{paper.stem}-key"): PAGE.format(
                title=f"{title}: answers", opening=key, items="".join(answers)
            ),
        }
    )
    return 0


def gift_text(html: str) -> str:
    return re.sub(r"[~=#{}:\\]", r"\\\g<0>", html).replace("\n", r"\n")


def gift(_: Workspace, options: Namespace) -> int:
    entries, category = [], None
    for question in bank(options.chapters):
        if question.chapter != category:
            category = question.chapter
            entries.append(f"$CATEGORY: Kernel by Kernel/{category.name}")
        lines = [
            f"{'=' if option.right else '~'}{gift_text(rendered(option.text))}"
            f"#{gift_text(rendered(option.why))}"
            for option in question.shuffled()
        ]
        head = f"::{question.name} ({question.level})::[html]"
        head += gift_text(wording(question))
        entries.append("\n".join([f"{head} {{", *lines, "}"]))
    write_new({options.output: "\n\n".join(entries) + "\n"})
    return 0

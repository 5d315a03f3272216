"""What makes a record stale, and how `record` and `bench` treat their commands."""

import base64
import gzip
import json
import random
import re

import pytest
from conftest import RESULTS, ROOT, book, script, write

from bookcli.measure import parse_counters
from bookdocs import BookError
from bookdocs.chapters import all_chapters, find_chapter
from bookdocs.records import code_of, fingerprint, recipes

TOKENS = ["int", "x", "=", "1'000", ";", '"a // b"', "'\"'", "++", 'R"(/* ")"', "}"]
GAPS = [" ", "\t", "\r\n", " /* it's */ ", ' // "é\n']


def test_comments_and_spacing_never_matter_and_tokens_always_do(tmp_path):
    chance = random.Random(1)

    def hashed(tokens):
        text = "".join(token + chance.choice(GAPS) for token in tokens)
        return fingerprint([write(tmp_path / "a.cu", text)])

    for _ in range(200):
        tokens = chance.choices(TOKENS, k=12)
        assert hashed(tokens) == hashed(tokens)
        changed = list(tokens)
        place = chance.randrange(12)
        changed[place] = chance.choice([t for t in TOKENS if t != tokens[place]])
        assert hashed(changed) != hashed(tokens)


def test_in_python_comment_lines_do_not_matter_and_indentation_does(tmp_path):
    def hashed(text):
        return fingerprint([write(tmp_path / "a.py", text)])

    original = hashed("if a:\n    b = c // 2\n    d()\n")
    assert hashed("# Why.\r\nif a:\r\n\r\n    b = c // 2\r\n    d()") == original
    assert hashed("if a:\n    b = c // 3\n    d()\n") != original
    assert hashed("if a:\n    b = c // 2\nd()\n") != original


def test_a_new_command_makes_only_its_own_record_stale(chapter):
    write(chapter.folder / "record.toml", '[bench]\n[output.run]\ncommand = "./demo 1"')
    assert [name for name, r in recipes(chapter).items() if r.is_stale()] == ["run"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[bench", "record.toml: Expected"),
        ("[benchmark]", r"\[benchmark\] is not"),
        ("output = 1", "must be a table"),
        ("[output.x]", "'x' has no command"),
        ('[output.x]\ncomand = "ls"', "cannot have comand"),
        ('[output.x]\ncommand = "ls"\nsources = "a.cu"', "cannot have sources"),
        ('[output.x]\ncommand = "ls"\nsources = [1]', "cannot have sources"),
        ('[output.bench]\ncommand = "ls"', "cannot be called 'bench'"),
    ],
)
def test_a_bad_recipe_is_explained(chapter, text, message):
    write(chapter.folder / "record.toml", text)
    with pytest.raises(BookError, match=message):
        recipes(chapter)


def test_a_record_from_a_later_release_is_refused(chapter):
    write(chapter.folder / "recorded/run.json", '{"version": 2}')
    with pytest.raises(BookError, match="not a record of version 1"):
        recipes(chapter)["run"].load()


def test_counters_keep_the_last_launch_under_the_bare_name():
    table = """==PROF== Connected
"ID","Kernel Name","gpu__time_duration.sum","m"
"","","ns",""
"0","void a::tile<(int)8>(a::Matrix)","1,000","1"
"1","void a::tile<(int)8>(a::Matrix)","2,000,000","1,024"
"""
    assert parse_counters(table, {"sectors": "m"}) == [
        {"case": "counters", "variant": "tile<8>", "median_ms": 2.0, "sectors": 1024}
    ]


def test_committed_benchmarks_have_the_published_format():
    benchmarks = [r["bench"] for r in map(recipes, all_chapters(ROOT)) if "bench" in r]
    assert benchmarks
    for record in (recipe.load() for recipe in benchmarks):
        assert {"command", "gpu", "driver", "toolkit", "date"} <= record.keys()
        for row in record["results"]:
            assert {"case", "variant", "baseline", "median_ms"} <= row.keys()


@pytest.fixture
def machine(checkout, driver):
    """A pretend GPU, and a CMake whose work, the program, is already done."""
    environment = driver()
    script(environment["LD_LIBRARY_PATH"] / "cmake", "")
    results = json.dumps({"results": [RESULTS[0] | {"median_ms": 6.0}, RESULTS[1]]})
    script(
        checkout / "build/programs-system/chapters/07-demo/demo",
        f"echo \"$PWD/main.cu ran\"; echo '{results}' > results.json",
    )
    return {"root": checkout} | environment


def test_record_stores_its_conditions_and_no_path_of_the_machine(chapter, machine):
    assert book("record", "--system", "demo", **machine).returncode == 0
    record = recipes(chapter)["run"].load()
    assert (record["output"], record["driver"]) == (["main.cu ran"], "580.1")
    assert recipes(chapter)["bench"].load()["results"][0]["median_ms"] == 6.0
    assert not (chapter.folder / "results.json").exists()


def test_a_failed_command_keeps_its_record_and_the_rest_go_on(chapter, machine):
    text = '[output.run]\ncommand = "exit 4"\n[output.next]\ncommand = "echo yes"'
    write(chapter.folder / "record.toml", text)
    result = book("record", "--system", **machine)
    assert result.returncode == 1 and "ended with status 4" in result.stderr
    assert recipes(chapter)["run"].load()["output"] == ["<i>hello"]
    assert recipes(chapter)["next"].load()["output"] == ["yes"]


def test_a_timed_command_runs_alone_in_the_folder_prepared_for_it(
    tmp_path, chapter, machine
):
    log = tmp_path / "log"
    text = f"""
        [output.run]
        prepare = "sleep 0.3; echo made > file; echo prepared >> {log}"
        command = "cat file {log}"
        [output.slow]
        alone = false
        command = "sleep 0.6; echo slow >> {log}"
        """
    write(chapter.folder / "record.toml", text)
    assert book("record", "--system", **machine).returncode == 0
    recorded = recipes(chapter)["run"].load()
    assert sorted(recorded["output"]) == ["made", "prepared", "slow"]
    assert recorded["command"].startswith("sleep 0.3")

    write(chapter.folder / "record.toml", text.replace("sleep 0.3", "exit 7"))
    result = book("record", "--system", **machine)
    assert result.returncode == 1 and "ended with status 7" in result.stderr
    assert recipes(chapter)["run"].load() == recorded
    assert recipes(chapter)["run"].is_stale()


def test_a_machine_that_cannot_build_the_simulator_records_the_rest(chapter, machine):
    script(machine["LD_LIBRARY_PATH"] / "cmake", "[[ $* != *warpsim* ]]")
    text = '[output.run]\ncommand = "echo new"\n[simulated.race]\ncommand = "echo race"'
    write(chapter.folder / "record.toml", text)
    result = book("record", "--system", **machine)
    assert result.returncode == 0 and "Left out without the simulator" in result.stderr
    assert recipes(chapter)["run"].load()["output"] == ["new"]
    assert book("record", "--system", "--cpu", **machine).returncode == 1


def test_a_picture_is_stored_whole_and_a_missing_one_is_named(chapter, machine):
    text = '[picture.dot]\ncommand = "printf P6 > dot.ppm"\n[picture.no]\ncommand = ":"'
    write(chapter.folder / "record.toml", text)
    assert "wrote no no.ppm" in book("record", "--system", **machine).stderr
    stored = recipes(chapter)["dot"].load()["picture"]
    assert gzip.decompress(base64.b64decode(stored)) == b"P6"


def test_a_baseline_from_another_program_joins_its_case(chapter, machine):
    rows = [RESULTS[1] | {"case": "small"}, RESULTS[1] | {"variant": "library"}]
    script(chapter.folder / "rival", f"echo '{json.dumps({'results': rows})}' > $2")
    write(chapter.folder / "record.toml", '[bench]\nbeside = "./rival"')
    assert recipes(chapter)["bench"].is_stale()
    assert book("record", "--system", **machine).returncode == 0
    recorded = recipes(chapter)["bench"].load()["results"]
    assert recorded[2:] == rows[::-1]

    script(chapter.folder / "rival", "echo No module named torch; exit 1")
    assert book("record", "--system", **machine).returncode == 1
    assert recipes(chapter)["bench"].load()["results"] == recorded
    result = book("bench", "--system", **machine)
    assert "No module named torch" in result.stderr and "<b>ours" in result.stdout


def test_managed_memory_is_recorded_only_on_request(chapter, machine):
    write(chapter.folder / "main.cu", "__managed__ int x;")
    assert "Left out" in book("record", "--system", **machine).stderr
    assert recipes(chapter)["run"].is_stale()
    book("record", "--system", "--managed", **machine)
    assert not recipes(chapter)["run"].is_stale()


def test_bench_compares_and_changes_no_record(chapter, machine):
    lines = book("bench", "--system", "7", **machine).stdout.splitlines()
    assert ["<b>ours", "2", "1.500", "6", "0.500"] in [line.split() for line in lines]
    assert recipes(chapter)["bench"].load()["results"] == RESULTS


def headlines():
    """The chapter and the ratio of each bold figure on the page "How fast"."""
    page = (ROOT / "docs/how-fast.md").read_text()
    row = r"median_ms\[(\d\d): (.*?) / (.*?)\]"
    for number, case, theirs, _, _, ours in re.findall(rf"\*\*.*?{row} / {row}", page):
        chapter = find_chapter(ROOT, number)
        rows = recipes(chapter)["bench"].load()["results"]
        times = {r["variant"]: r["median_ms"] for r in rows if r["case"] == case}
        yield chapter.name, times[theirs] / times[ours]


def test_the_readme_repeats_the_recorded_headlines():
    recorded = {
        (name, f"{ratio:.2f}" if ratio < 100 else f"{ratio:.0f}")
        for name, ratio in headlines()
    }
    lines = re.findall(r"\(chapters/(.*?)\) \|(.*)", (ROOT / "README.md").read_text())
    repeated = {
        (name, ratio)
        for name, cell in lines
        for ratio in re.findall(r"([\d.]+) (?:of|times)", cell)
    }
    assert repeated <= recorded
    assert {name for name, _ in repeated} == {name for name, _ in recorded}


def test_the_cheat_sheet_names_only_what_the_chapters_compile():
    sheet = (ROOT / "docs/cheat-sheet.md").read_text()
    names = set(re.findall(r"\b(?:cuda[A-Z]|atomic[A-Z]|__)\w+", sheet))
    code = {word for path in ROOT.glob("chapters/**/*.cu*") for word in code_of(path)}
    assert len(names) > 25 and names <= code

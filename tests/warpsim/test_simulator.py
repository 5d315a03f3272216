"""The simulator as a learner meets it, and its agreement with a real GPU."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest
from conftest import ROOT, book, write

from bookcli.measure import replay
from bookcli.workspace import Workspace
from bookdocs.chapters import Chapter, recorded_folders
from bookdocs.records import recipes

HERE = Path(__file__).parent
CONFORMANCE = recipes(Chapter(HERE / "conformance"))
SIMULATED = [
    recipe
    for chapter in recorded_folders(ROOT)
    for recipe in recipes(chapter).values()
    if recipe.simulated
]
WORKSPACE = Workspace(system=True)


def simulate(*arguments, **options):
    return book("run", "--system", "--cpu", *arguments, **options)


def errors(result):
    return re.findall(r"^(.+):(\d+): error: ([a-z-]+): ", result.stderr, re.MULTILINE)


def program(tmp_path, kernel, main="k<<<1, 1>>>(); cudaDeviceSynchronize();"):
    return write(tmp_path / "a.cu", f"{kernel}\nint main() {{ {main} }}\n")


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.bad.cu")), ids=lambda p: p.name)
def test_a_faulty_program_gets_its_kind_first_at_a_marked_line(path):
    result = simulate(path)
    lines = path.read_text().splitlines()
    assert result.returncode == 3, result.stderr
    file, line, kind = errors(result)[0]
    assert (file, f"// kind: {kind}") == (str(path), lines[0])
    assert "<-- here" in lines[int(line) - 1]
    places = [error[:2] for error in errors(result)]
    assert len(places) == len(set(places))
    assert (ROOT / re.search(r"^  see (.+)", result.stderr, re.MULTILINE)[1]).exists()


@pytest.mark.parametrize("path", sorted(HERE.glob("*/*.good.cu")), ids=lambda p: p.name)
def test_a_sound_program_prints_ok_and_nothing_else(path):
    result = simulate(path)
    assert (result.returncode, result.stdout) == (0, "OK\n"), result.stderr
    assert result.stderr == "Running on the simulator: any times are the CPU's\n"


@pytest.mark.parametrize(
    "recipe", SIMULATED, ids=lambda r: f"{r.chapter.name}-{r.name}"
)
def test_a_report_in_the_book_is_what_the_simulator_says(recipe):
    assert replay(WORKSPACE, recipe)["output"] == recipe.load()["output"]


def test_error_codes_are_those_of_the_gpu(tmp_path):
    recipe = CONFORMANCE["errors"]
    source = HERE / "conformance/errors.cu"
    subprocess.run(
        [WORKSPACE.simulator(), source, "-o", tmp_path / "errors"], check=True
    )
    lines = subprocess.run(
        recipe.command, shell=True, cwd=tmp_path, capture_output=True, text=True
    ).stdout.splitlines()
    assert not recipe.is_stale() and len(lines) > 40
    assert lines == recipe.load()["output"]


def test_counters_are_those_of_nsight_compute(tmp_path):
    recipe = CONFORMANCE["counters"]
    result = simulate(
        HERE / "conformance/counters.cu", "--counters-json", tmp_path / "c"
    )
    assert result.returncode == 0 and not recipe.is_stale()
    counted = {
        row.pop("kernel"): row for row in json.loads((tmp_path / "c").read_text())
    }
    measured = {
        row["variant"]: {name: row[name] for name in recipe.metrics}
        for row in recipe.load()["results"]
    }
    # Here nvcc merges pairs of neighbouring shared loads, which halves the wavefronts.
    measured["merged_row_sum"]["shared_load_wavefronts"] *= 2
    assert len(measured) >= 15 and counted == measured


def test_without_a_gpu_or_a_toolkit_run_takes_the_simulator(tmp_path, driver):
    (tmp_path / "bin").mkdir()
    for name in ("python3", "cmake", "ninja", "bash", "dirname", "realpath"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    WORKSPACE.simulator()
    result = book(
        "run", "--system", "01", **driver(status=100) | {"PATH": tmp_path / "bin"}
    )
    assert result.returncode == 0 and "17 is prime" in result.stdout
    assert result.stderr.startswith("Running on the simulator")


def test_files_as_people_save_them_report_the_right_line(tmp_path):
    folder = tmp_path / "my café"
    write(folder / "inc/k.cuh", "__global__ void k(int*);\nextern __device__ int gap;")
    write(folder / "host part.cpp", "int count() { return 8; }")
    (folder / "the kernel.cu").write_bytes(
        b'\xef\xbb\xbf#include "k.cuh"\r\n// d\xe9j\xe0 vu\r\n'
        b"__device__ int gap = GAP;\r\n"
        b"__global__ void k(int* p) {\r\n  p[threadIdx.x + gap] = 1;\r\n}\r\n"
    )
    main = "int* p; cudaMalloc(&p, 4 * count()); k<<<1, 8>>>(p); cudaFree(p);"
    program(folder, '#include "k.cuh"\nint count();', main)
    files = ["a.cu", "the kernel.cu", "host part.cpp", "-I", "inc"]
    assert simulate(*files, "-D", "GAP=0", cwd=folder).returncode == 0
    result = simulate(*files, "-D", "GAP=1", cwd=folder)
    assert errors(result) == [("the kernel.cu", "5", "out-of-bounds")]


@pytest.mark.parametrize("route", ["-I", "-isystem", "CPATH", "CPLUS_INCLUDE_PATH"])
def test_a_toolkit_on_the_include_path_is_passed_over(tmp_path, route):
    folders = [tmp_path / name for name in ("cuda", "my café", "cuda/cccl")]
    for name in ("crt/host_defines.h", "cuda_fp16.h", "cccl/nv/target"):
        write(folders[0] / name, "#error NVIDIA's header")
    write(folders[1] / "mine.h", "constexpr int answer = 42;")
    kernel = """#include <cuda_fp16.h>
#include <mine.h>
#if __has_include(<nv/target>) || __has_include(<crt/host_defines.h>)
#error The toolkit is in sight
#endif
__global__ void k() { printf("%d\\n", answer); }"""
    command = [WORKSPACE.simulator(), program(tmp_path, kernel), "-o", tmp_path / "a"]
    environment = dict(os.environ)
    if route.startswith("-"):
        command += [word for folder in folders for word in (route, folder)]
    else:
        environment[route] = ":".join(map(str, folders))
    subprocess.run(command, env=environment, check=True)
    assert subprocess.check_output([tmp_path / "a"]) == b"42\n"


def test_utf16_is_refused_in_one_line(tmp_path):
    (tmp_path / "a.cu").write_text("int main() {}", encoding="utf-16")
    result = simulate(tmp_path / "a.cu")
    assert result.returncode == 2 and result.stderr.count("\n") == 2
    assert "save it as UTF-8" in result.stderr


def test_a_size_for_a_gpu_is_explained(tmp_path):
    result = simulate("16", "--", "--bench")
    assert "--bench is sized for a GPU" in result.stderr
    advice = book("doctor", "--system", write(tmp_path / "log", result.stderr))
    assert "--memory-limit" in advice.stdout


def test_a_compiler_error_is_at_the_users_line(tmp_path):
    kernel = "__global__ void k() {}\nvoid f() { k<<<1,\n1>>>();\n  oops; }"
    result = simulate(program(tmp_path, kernel))
    assert result.returncode == 1 and re.search(r"a\.cu:4: error: .oops", result.stderr)


@pytest.mark.parametrize(
    ("kernel", "flags", "message"),
    [
        ('__global__ void k() { asm("exit;"); }', [], "inline PTX needs a GPU"),
        ("#include <cublas_v2.h>", [], "<cublas_v2.h> needs a GPU"),
        ("#include <thrust/sort.h>", [], "<thrust/sort.h> needs a GPU"),
        ("cudaTextureObject_t t;", [], "textures need a GPU"),
        ("__global__ void k() { k<<<1, 1>>>(); }", [], "inside a kernel needs a GPU"),
        (
            "__global__ void k() { for (;;) clock64(); }",
            ["--time-limit", "1"],
            "--time-limit",
        ),
        (
            "__global__ void k() { for (;;) {} }",
            ["--time-limit", "1", "--no-check"],
            "k has not ended after 1 s",
        ),
        (
            "__device__ char big[3 << 20]; __global__ void k() {}",
            ["--memory-limit", "2"],
            "--memory-limit raises it",
        ),
    ],
)
def test_a_limit_is_named_in_one_line(tmp_path, kernel, flags, message):
    result = simulate(program(tmp_path, kernel), *flags)
    *_, line = lines = result.stderr.splitlines()
    assert (result.returncode, len(lines)) == (4, 2), result.stderr
    number = 2 if "--no-check" in flags else 1  # The launch's line, or the kernel's.
    assert line.startswith(f"{tmp_path}/a.cu:{number}: stopped: ") and message in line


def test_a_leak_is_a_warning_and_the_status_is_the_programs(tmp_path):
    result = simulate(program(tmp_path, "", "void* p; cudaMalloc(&p, 12);"))
    assert result.returncode == 0 and "a.cu:2: warning: leak: these 12" in result.stderr
    assert simulate(program(tmp_path, "", "return 9;")).returncode == 9


@pytest.mark.parametrize("name", ["09", "11", "12"])
def test_chapters_are_right_without_checks_on_every_core(name):
    result = simulate(name, "--no-check")
    assert result.returncode == 0 and "correct" in result.stdout


def test_without_checks_nothing_is_reported():
    result = simulate(HERE / "mistakes/second_difference.bad.cu", "--no-check")
    assert (result.returncode, errors(result)) == (0, [])


@pytest.mark.parametrize(
    "flags",
    [
        ["--no-check", "--counters"],
        ["--time-limit", "0"],
        ["--memory-limit", "lots"],
        ["--counters-json", "no/such/folder/c.json"],
    ],
)
def test_a_bad_flag_is_refused_before_anything_runs(flags):
    result = simulate("01", *flags)
    assert result.returncode != 0 and "Running" not in result.stderr
    assert "Traceback" not in result.stderr

"""`run` chooses between the GPU and the simulator, and says why."""

import shutil

import pytest
from conftest import ROOT, WORKSPACE, book, write

from bookkit.toolchain.nvcc import installed_library_flags
from bookkit.toolchain.simulator import simulator


def test_run_passes_flags_arguments_and_status_through(tmp_path, driver):
    write(tmp_path / "my headers/word.h", '#define WORD "héllo"')
    text = """#include <cstdio>\r\n#include "word.h"\r
        int main(int, char** argv) { printf("%s %s", WORD, argv[1]); return CODE; }"""
    write(tmp_path / "my café.cu", "\ufeff" + text)
    arguments = ["my café.cu", "-I", "my headers", "-D", "CODE=5", "--", "--help $x"]
    result = book("run", "--system", *arguments, cwd=tmp_path, **driver())
    assert (result.returncode, result.stdout) == (5, "héllo --help $x")
    assert result.stderr == "Running on the GPU: Test GPU\n"


@pytest.mark.parametrize(
    ("machine", "reason"),
    [
        ({"status": 100}, "no device"),
        ({"version": 0}, "no NVIDIA driver is installed"),
        ({"version": 11080}, "the driver supports CUDA 11.8, and nvcc is 13"),
        ({"card": 35}, "the Test GPU has compute capability 3.5, and nvcc 13"),
    ],
)
def test_a_gpu_that_is_passed_over_is_explained(driver, machine, reason):
    result = book("run", "--system", "01", **driver(**machine))
    assert result.returncode == 0 and "17 is prime" in result.stdout
    first, second = result.stderr.splitlines()
    assert first.startswith("Running on the simulator")
    assert second.startswith(f"No usable GPU: {reason}")


def test_without_a_toolkit_run_takes_the_simulator(tmp_path, driver):
    (tmp_path / "bin").mkdir()
    for name in ("python3", "cmake", "ninja", "bash", "dirname", "realpath"):
        (tmp_path / "bin" / name).symlink_to(shutil.which(name))
    simulator(WORKSPACE).compiled(ROOT / "chapters/01-hello-world/main.cu")
    result = book("run", "--system", "01", **driver() | {"PATH": tmp_path / "bin"})
    assert result.returncode == 0 and "17 is prime" in result.stdout
    assert "No usable GPU: no working nvcc is on PATH" in result.stderr


@pytest.mark.parametrize("option", [["--bench"], ["--json", "results.json"]])
def test_the_benchmarks_options_reach_bench_cu(tmp_path, option):
    result = book("run", "--system", "--cpu", "02", "--", *option, cwd=tmp_path)
    assert f"{option[0]} is sized for a GPU" in result.stderr
    assert "does not fit" in result.stderr and "add `--memory-limit " in result.stderr


def test_a_chapter_with_no_benchmark_says_so():
    result = book("run", "--system", "01", "--", "--bench")
    assert (result.returncode, result.stdout) == (
        0,
        "This chapter has nothing to time.\n",
    )


def test_a_size_that_does_not_fit_names_both_flags_and_their_advice_holds():
    def run(mebibytes):
        flags = ["--no-check", "--memory-limit", mebibytes]
        return book("run", "--system", "02", *flags, "--", "--count", "300000")

    refusal = run("2")
    assert refusal.returncode == 1 and "Choose a smaller --count." in refusal.stderr
    advised = refusal.stderr.partition("`--memory-limit ")[2].partition("`")[0]
    assert run(advised).returncode == 0


def test_a_chapter_gets_its_library_where_that_is_installed():
    assert installed_library_flags(["cublas", "absent"]) == [
        "-DWITH_CUBLAS",
        "-lcublas",
    ]


def test_a_library_is_looked_for_in_the_folders_given(tmp_path):
    write(tmp_path / "m.h", "")
    assert installed_library_flags(["m"]) == []
    assert installed_library_flags(["m"], f"-I{tmp_path}") == ["-DWITH_M", "-lm"]


def test_a_chapter_finds_its_data_from_any_folder(tmp_path):
    write(tmp_path / "model/config.json", "A reader's own, which is not asked for.")
    arguments = ["--cpu", "--no-check", "29", "--", "--prompt", "A", "--tokens", "1"]
    result = book("run", "--system", *arguments, cwd=tmp_path)
    assert result.returncode == 0 and "correct" in result.stdout, result.stderr

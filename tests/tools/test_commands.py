"""The command line, the set-up, and the routes that need no tools/book."""

import shutil
import socket
import subprocess
import time
import urllib.request

import pytest
from conftest import ROOT, book, script, write

from bookcli.bundles import bundle
from bookdocs.chapters import all_chapters, find_chapter, single_file


@pytest.mark.parametrize(
    "name", ["2", "02", "vector-add", "02-vector-add", "chapters/02-vector-add/"]
)
def test_a_chapter_answers_to_its_number_and_name(name):
    assert find_chapter(ROOT, name).name == "02-vector-add"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["run", "99"], "no chapter '99'. The chapters are 01-hello-world"),
        (["run", "absent.cu"], "no file 'absent.cu'"),
        (["run", "16", "--count", "5"], "options go after --"),
        (["exam", "--output", "absent/a.html"], "no folder 'absent'"),
        (["bench", "nope"], "no chapter 'nope'"),
        (["doctor", "absent.txt"], "absent.txt"),
        (["serve", "--port", "70000"], "0 to 65535"),
        (["bild"], "invalid choice"),
    ],
)
def test_a_bad_argument_is_named(arguments, message):
    result = book(*arguments, "--system")
    assert result.returncode != 0
    assert message in result.stderr and "Traceback" not in result.stderr


@pytest.mark.parametrize("command", [["run", "--gpu"], ["bench"], ["record"]])
def test_without_a_gpu_one_line_says_why(driver, command):
    result = book(*command, "02", "--system", **driver(status=100))
    assert result.returncode == 1 and result.stderr.count("\n") == 1
    assert "No usable GPU: no device" in result.stderr


def test_run_passes_flags_arguments_and_status_through(tmp_path, driver):
    write(tmp_path / "my headers/word.h", '#define WORD "héllo"')
    text = """#include <cstdio>\r\n#include "word.h"\r
        int main(int, char** argv) { printf("%s %s", WORD, argv[1]); return CODE; }"""
    write(tmp_path / "my café.cu", "\ufeff" + text)
    arguments = ["my café.cu", "-I", "my headers", "-D", "CODE=5", "--", "--help $x"]
    result = book("run", "--system", *arguments, cwd=tmp_path, **driver())
    assert (result.returncode, result.stdout) == (5, "héllo --help $x")
    assert result.stderr == "Running on the GPU: Test GPU\n"


@pytest.fixture
def bare(tmp_path):
    """An environment with the shell's utilities and no package manager."""
    folder = tmp_path / "bin"
    folder.mkdir()
    for name in [
        "basename",
        "bash",
        "cat",
        "cmp",
        "cp",
        "dirname",
        "flock",
        "mkdir",
        "realpath",
        "rm",
    ]:
        (folder / name).symlink_to(shutil.which(name))
    return {"PATH": folder, "MAMBA_EXE": "", "CONDA_EXE": ""}


def test_without_a_package_manager_both_ways_out_are_given(checkout, bare):
    result = book("build", root=checkout, **bare)
    assert result.returncode == 1
    assert "micromamba-installation" in result.stderr and "--system" in result.stderr


def test_an_interrupted_set_up_goes_on_where_it_stopped(tmp_path, checkout, bare):
    log, mended = tmp_path / "log", tmp_path / "mended"
    script(
        bare["PATH"] / "mamba",
        f"""list=${{@: -1}}; echo "$1 ${{list##*/}}" >>{log}
        [[ $1 == create || -e {mended} ]] || exit 1
        mkdir -p "$7/lib/gcc/a/b" && echo >"$7/lib/gcc/a/b/specs" """,
    )
    assert "Run the same command again" in book("bench", root=checkout, **bare).stderr
    mended.touch()
    book("bench", root=checkout, **bare)
    book("bench", root=checkout, **bare)
    expected = [
        "create base.txt",
        "install cuda.txt",
        "install cuda.txt",
        "install cublas.txt",
    ]
    assert log.read_text().splitlines() == expected


def test_each_download_has_all_of_its_code_in_an_order_that_compiles(tmp_path):
    downloads = [
        write(tmp_path / f"{chapter.name}.cu", single_file(chapter.folder / "main.cu"))
        for chapter in all_chapters(ROOT)
    ]
    assert not any('#include "' in path.read_text() for path in downloads)
    write(tmp_path / "all.cu", "".join(bundle(downloads)))
    # Only the front end, since the suite `programs` links the same code, unflattened.
    command = ["nvcc", "-std=c++20", "-w", "-fdevice-syntax-only", "-ptx", "all.cu"]
    subprocess.run(command, cwd=tmp_path, check=True)


def test_a_download_links_and_runs(tmp_path):
    write(tmp_path / "one.cu", single_file(find_chapter(ROOT, "2").folder / "main.cu"))
    subprocess.run(["nvcc", "-std=c++20", "one.cu"], cwd=tmp_path, check=True)
    assert b"--help" in subprocess.check_output([tmp_path / "a.out", "--help"])


def test_plain_cmake_works_with_a_toolkit_alone_and_says_so(tmp_path):
    root = tmp_path / "my book"
    for name in ("common", "tests/common", "tools/cmake", "chapters/01-hello-world"):
        shutil.copytree(ROOT / name, root / name)
    for name in ("CMakeLists.txt", "tests/CMakeLists.txt"):
        shutil.copy(ROOT / name, root / name)
    shutil.copytree(ROOT / "tools/warpsim", root / "tools/warpsim")
    for name in ("docs/mistakes", "tests/warpsim/conformance"):  # They only add time.
        write(root / name / "CMakeLists.txt", "")
    line = (
        "cmake -B build -G Ninja -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON"
        " -DCMAKE_DISABLE_FIND_PACKAGE_cpptrace=ON"
        " && cmake --build build && ctest --test-dir build"
    )
    output = subprocess.check_output(line, shell=True, cwd=root, text=True)
    assert "Left out: the Catch2 tests" in output and "100% tests passed" in output
    assert "Left out: the simulator" in output


def test_serve_shows_an_edit(chapter, checkout):
    shutil.copytree(ROOT / "docs/static", checkout / "docs/static")
    for name in ("conf.py", "Doxyfile", "package-lock.json", "node_modules"):
        (checkout / "docs" / name).symlink_to(ROOT / "docs" / name)
    shutil.rmtree(chapter.folder)
    contents = "\n```{toctree}\napi/common\n```\n"
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]

    def appears(word):
        write(checkout / "docs/index.md", f"# {word}{contents}")
        for _ in range(120):
            time.sleep(0.5)
            try:
                if word.encode() in opener.open(f"http://127.0.0.1:{port}/").read():
                    return True
            except OSError:
                continue
        return False

    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    command = [checkout / "tools/book", "serve", "--system", "--port", str(port)]
    with subprocess.Popen(command) as server:
        try:
            assert appears("Before") and appears("Afterwards")
        finally:
            server.terminate()

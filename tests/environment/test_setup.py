"""How tools/book installs its tools."""

import shutil

import pytest
from conftest import book, script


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
        "install libraries.txt",
        "install mpi.txt",
    ]
    assert log.read_text().splitlines() == expected


@pytest.mark.parametrize("has_gpu", [False, True])
def test_ranks_get_nccl_only_on_a_gpu(tmp_path, checkout, bare, has_gpu):
    log = tmp_path / "log"
    script(
        bare["PATH"] / "mamba",
        f"""list=${{@: -1}}; echo "${{list##*/}}" >>{log}
        mkdir -p "$7/lib/gcc/a/b" && echo >"$7/lib/gcc/a/b/specs" """,
    )
    script(bare["PATH"] / "python3", f"exit {int(not has_gpu)}")  # The probe's answer.
    book("run", "a.cu", "--ranks", "2", root=checkout, **bare)
    on_gpu = ["base.txt", "cuda.txt", "mpi.txt", "nccl.txt"]
    assert log.read_text().split() == (on_gpu if has_gpu else ["base.txt", "mpi.txt"])

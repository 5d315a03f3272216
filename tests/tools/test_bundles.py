"""Reading many programs as one file hides no fault, and invents none."""

import shutil
import subprocess

import pytest
from conftest import ROOT, write

from bookcli.bundles import bundle
from bookcli.tidy import is_tidy, suspects

SOUND = """#include "shared.cuh"
#define SIZE {size}
__global__ void fill(int* out) {{
  out[SIZE] = shared();
}}
int main() {{
  static_assert(SIZE == {size});
  {line}
}}
"""


@pytest.fixture
def programs(tmp_path):
    folder = tmp_path / "café book"
    header = "#pragma once\n__device__ inline int shared() {\n  return 1;\n}\n"
    write(folder / "shared.cuh", header)
    shutil.copy(ROOT / ".clang-tidy", folder)

    def make(*lines):
        return [
            write(folder / f"{size}.cu", SOUND.format(size=size, line=line))
            for size, line in enumerate(lines)
        ]

    return make


def test_nvcc_names_the_line_of_a_fault_and_nothing_else(tmp_path, programs):
    sources = programs("", "undeclared();", "")
    file = write(tmp_path / "all.cu", "".join(bundle(sources)))
    said = subprocess.run(["nvcc", "-ptx", file], cwd=tmp_path, capture_output=True)
    assert said.returncode != 0
    assert b"/1.cu(8): error" in said.stderr and b"1 error detected" in said.stderr


def test_clang_tidy_blames_the_programs_at_fault(programs, capsys):
    sources = programs(
        "", "int* none = 0;", "int _Reserved = 0;", "namespace unused = std;", ""
    )
    assert suspects(sources) == sources[1:4]
    assert not is_tidy(sources)
    assert f"{sources[1]}:8:" in capsys.readouterr().err


def test_a_program_that_is_only_at_fault_in_company_passes(programs):
    sources = programs("", "::fill<<<1, 1>>>(nullptr);")
    assert suspects(sources) == sources[1:]
    assert is_tidy(sources)

"""Builds the library: with kernels if this PyTorch has CUDA, and otherwise without."""

from pathlib import Path

import torch
from setuptools import setup
from torch.utils.cpp_extension import BuildExtension, CppExtension, CUDAExtension

# begin: setup
HOST = ["-std=c++20", "-O2", "-g0"]
# PyTorch defines these two macros, which forbid float(x) and T(x) for 16-bit types.
DEVICE = ["-U__CUDA_NO_HALF_CONVERSIONS__", "-U__CUDA_NO_BFLOAT16_CONVERSIONS__"]
# Without this list, a second build could miss a change to a header.
SOURCES = [str(path) for path in Path("csrc").rglob("*.*")]

if torch.version.cuda:
    library = CUDAExtension(
        "fused_norm._library",
        ["csrc/binding.cpp", "csrc/launch.cu"],
        depends=SOURCES,
        define_macros=[("WITH_CUDA", None)],
        extra_compile_args={"cxx": HOST, "nvcc": ["-std=c++20", *DEVICE]},
    )
else:
    library = CppExtension(
        "fused_norm._library",
        ["csrc/binding.cpp"],
        depends=SOURCES,
        extra_compile_args=HOST,
    )

setup(
    ext_modules=[library],
    cmdclass={"build_ext": BuildExtension},
    # The library works only with the release of PyTorch that it was compiled against.
    install_requires=[f"torch=={torch.__version__.partition('+')[0]}"],
)
# end: setup

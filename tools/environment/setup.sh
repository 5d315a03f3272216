# Installs the tools into .tools/ and puts them on PATH. Sourced by tools/book, with
# $root set to the checkout.

prefix=$root/.tools/env
compiler=x86_64-conda-linux-gnu-c++

find_installer() {
  local candidate
  for candidate in "${MAMBA_EXE:-}" micromamba mamba "${CONDA_EXE:-}" conda; do
    if command -v "$candidate"; then
      return
    fi
  done
  cat >&2 <<'TEXT'
tools/book needs micromamba, mamba or conda to install its tools, and found none on PATH.

  Get one (no root needed; micromamba is the smallest):
    https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html
  Or add --system to use the nvcc, CMake and Python that this machine already has.
TEXT
  return 1
}

# GCC's specs file and Clang's settings name the environment without quoting it.
escape_spaces() {
  local specs settings text
  for specs in "$prefix"/lib/gcc/*/*/specs; do
    text=$(<"$specs")
    printf '%s\n\n' "${text//"-rpath $prefix/lib"/"-rpath ${prefix// /\\ }/lib"}" >"$specs"
  done
  for settings in "$prefix"/bin/*-gnu.cfg; do
    if [[ -e $settings ]]; then
      text=$(<"$settings")
      printf '%s\n' "${text//"$prefix"/"${prefix// /\\ }"}" >"$settings"
    fi
  done
}

# Installs the packages of tools/environment/NAME.txt. A copy of the list is kept once
# that has succeeded, so an interrupted or outdated step is the only one to run again.
install_packages() {
  local list=$root/tools/environment/$1.txt done=$prefix/.installed-$1
  if cmp -s "$list" "$done"; then
    return
  fi
  local installer action=install
  installer=$(find_installer)
  if [[ ! -e $prefix/.installed-base ]]; then
    rm -rf "$prefix" # Half an environment. What was downloaded for it is kept.
    action=create
  fi
  # The earlier lists go along, so that their versions stay as they are.
  local earlier lists=()
  for earlier in "$root"/tools/environment/*.txt; do
    if [[ $earlier != "$list" && -e $prefix/.installed-$(basename "$earlier" .txt) ]]; then
      lists+=(--file "$earlier")
    fi
  done
  echo "==> Installing the '$1' packages into .tools/ (once; a few minutes)" >&2
  CONDA_PKGS_DIRS=${CONDA_PKGS_DIRS:-$root/.tools/downloads} "$installer" "$action" \
    --yes --override-channels --channel conda-forge --prefix "$prefix" \
    "${lists[@]}" --file "$list" >&2 || {
    echo "The installation stopped. Run the same command again to go on." >&2
    return 1
  }
  escape_spaces
  cp "$list" "$done"
}

# Installs a list into a folder of its own, where it cannot disturb the others. Any
# further arguments go to the installer.
install_apart() {
  local list=$root/tools/environment/$1.txt home=$root/.tools/$1
  if cmp -s "$list" "$home/.installed"; then
    return
  fi
  local installer
  installer=$(find_installer)
  rm -rf "$home"
  echo "==> Installing the '$1' packages into .tools/ (once; about a minute)" >&2
  CONDA_PKGS_DIRS=${CONDA_PKGS_DIRS:-$root/.tools/downloads} "$installer" create \
    --yes --override-channels --channel conda-forge --prefix "$home" "${@:2}" \
    --file "$list" >&2 || {
    echo "The installation stopped. Run the same command again to go on." >&2
    return 1
  }
  cp "$list" "$home/.installed"
}

# An environment has its own path built into its files, so it cannot follow a move.
forget_if_moved() {
  local note=$root/.tools/location
  if [[ -e $note && $(<"$note") != "$root" ]]; then
    echo "==> The checkout has moved; its tools will be installed again" >&2
    rm -rf "$prefix" "$root/.tools/pytorch" "$root"/build/{programs,warpsim,wasm}
  fi
  printf '%s\n' "$root" >"$note"
}

# conda's own activation writes unquoted paths into CXXFLAGS and LDFLAGS, which breaks
# in a folder with a space in its name. The compiler finds its libraries without them.
activate() {
  unset CFLAGS CXXFLAGS CPPFLAGS LDFLAGS NVCC_PREPEND_FLAGS LIBRARY_PATH
  unset CUDA_HOME CUDA_PATH CUDACXX CUDAHOSTCXX PYTHONHOME
  export PATH=$prefix/bin:$PATH CXX=$compiler NVCC_CCBIN=$compiler PYTHONNOUSERSITE=1
  # conda's Open MPI can take device pointers, but comes with that switched off.
  export OMPI_MCA_opal_cuda_support=${OMPI_MCA_opal_cuda_support:-1}
  # In its depend mode, ccache does not have nvcc preprocess each file a second time.
  export CCACHE_DIR=${CCACHE_DIR:-$root/.tools/ccache} CCACHE_DEPEND=1
}

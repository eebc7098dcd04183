# shellcheck shell=bash
# What the commands of tools/dev need, and how it is installed.

translate_packages=(g++ cmake ninja-build spirv-headers spirv-tools libboost-dev libcli11-dev
  nlohmann-json3-dev libvkd3d-dev libmojoshader-dev pkg-config)
build_packages=("${translate_packages[@]}" libvulkan-dev libvulkan-volk-dev libcereal-dev
  libboost-context-dev)
run_packages=(clang-19 glslang-tools libvulkan1 mesa-vulkan-drivers)
test_packages=("${run_packages[@]}" libgtest-dev libgmock-dev python3 graphviz chromium
  spirv-cross libspirv-cross-c-shared-dev)
bench_packages=(libbenchmark-dev libspirv-cross-c-shared-dev)

install_with_apt() {
  local package missing=() as_root=(env DEBIAN_FRONTEND=noninteractive)
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed* ]] ||
      missing+=("$package")
  done
  ((${#missing[@]} > 0)) || return 0
  if (($(id -u) != 0)); then
    command -v sudo >/dev/null || die "as root, run: apt-get install ${missing[*]}"
    as_root=(sudo "${as_root[@]}")
  fi
  say "installing ${missing[*]}"
  "${as_root[@]}" apt-get update -qq || say "some package lists are out of date"
  "${as_root[@]}" apt-get install -qq -y --no-install-recommends "${missing[@]}"
}

# Prints Homebrew's name for one of Debian's packages, or nothing if Xcode provides it or Homebrew
# has no formula for it.
formula_for() {
  case $1 in
    cmake | graphviz | hyperfine | shellcheck | spirv-cross | spirv-headers | spirv-tools) echo "$1" ;;
    glslang-tools) echo glslang ;;
    libbenchmark-dev) echo google-benchmark ;;
    libboost-dev | libboost-context-dev) echo boost ;;
    libcereal-dev) echo cereal ;;
    libcli11-dev) echo cli11 ;;
    libgmock-dev | libgtest-dev) echo googletest ;;
    libspirv-cross-c-shared-dev) echo spirv-cross ;;
    libvulkan-dev) echo vulkan-headers ;;
    libvulkan-volk-dev) echo vulkan-volk ;;
    libvulkan1) echo vulkan-loader ;;
    mesa-vulkan-drivers) echo molten-vk ;;
    ninja-build) echo ninja ;;
    nlohmann-json3-dev) echo nlohmann-json ;;
    pkg-config) echo pkgconf ;;
  esac
}

install_with_homebrew() {
  local package formula known missing=()
  known=$(brew list --formula -1)
  for package in "$@"; do
    formula=$(formula_for "$package")
    if [[ -n $formula ]] && ! grep -qxF "$formula" <<<"$known"; then
      missing+=("$formula")
      known+=$'\n'$formula
    fi
  done
  ((${#missing[@]} > 0)) || return 0
  say "installing ${missing[*]}"
  brew install "${missing[@]}"
}

# Takes Debian's names. With neither apt nor Homebrew, the packages are the user's to provide, and
# CMake names any that is missing.
install_missing() {
  if is_mac; then
    xcode-select -p >/dev/null 2>&1 || die "there is no compiler; run: xcode-select --install"
    if command -v brew >/dev/null; then
      install_with_homebrew "$@"
    else
      say "there is no Homebrew; docs/getting-started.md says what to provide"
    fi
  elif command -v apt-get >/dev/null; then
    install_with_apt "$@"
  fi
} </dev/null >&2

# conda-forge's lavapipe runs shaders that Debian's cannot. Without it, the system's is used.
use_newer_lavapipe() {
  [[ -z ${SMELT_LAVAPIPE+set} ]] && ! is_mac || return 0
  local prefix=$build/lavapipe
  if [[ ! -d $prefix/share/vulkan/icd.d ]]; then
    command -v micromamba >/dev/null || return 0
    say "installing conda-forge's mesa-lavapipe in $prefix"
    rm -rf "$prefix"
    if ! micromamba create -y -p "$prefix" -c conda-forge mesa-lavapipe; then
      say "that failed; using the system's Vulkan driver"
      rm -rf "$prefix"
      return 0
    fi
  fi
  export SMELT_LAVAPIPE=$prefix
} </dev/null >&2

# Sets front_ends to a folder with a newer glslang and spirv-as than Debian's, or to nothing. They
# stay out of PATH, because the golden files depend on Debian's glslang.
find_newer_front_ends() {
  front_ends=$build/conda/bin
  [[ ! -x $front_ends/glslangValidator || ! -x $front_ends/spirv-as ]] || return 0
  if command -v micromamba >/dev/null; then
    say "installing conda-forge's glslang and spirv-tools in $build/conda"
    rm -rf "$build/conda"
    micromamba create -y -p "$build/conda" -c conda-forge glslang spirv-tools
  else
    say "there is no micromamba; using the glslang and spirv-tools in PATH"
    install_missing glslang-tools
    front_ends=
  fi
} </dev/null >&2

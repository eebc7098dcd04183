# shellcheck shell=bash
# tools/dev packaging: builds and uses smelt as other projects do. cross.sh has the other systems.

packaging=$build/packaging
projects=$root/tests/platforms
shader=$packaging/origin.vert.spv

# build_project SOURCE FOLDER [CMAKE_ARGUMENT...]. It is quick, since it does not optimize.
build_project() {
  cmake -S "$1" -B "$2" -G Ninja --log-level=WARNING --no-warn-unused-cli -DCMAKE_BUILD_TYPE=None \
    -DCMAKE_COMPILE_WARNING_AS_ERROR=ON "${@:3}" && cmake --build "$2" --parallel "$jobs"
} </dev/null >&2

# Builds the C and the C++17 project in a folder, each with the static and the shared library.
build_callers() {
  build_project "$projects/c_project" "$1/c" "${@:2}"
  build_project "$projects/cxx17_project" "$1/cxx17" "${@:2}"
}

# Runs a program that translates the sample shader.
expect_msl() {
  local output
  output=$("$@" "$shader") || die "$* failed"
  [[ $output == *"vertex main0_out main0("* ]] || die "$* printed no MSL"
}

run_callers() {
  local program
  for program in c/c_static c/c_shared cxx17/cxx17_static cxx17/cxx17_shared; do
    expect_msl "$1/$program"
  done
}

# Puts the corpus's samples in $packaging/samples, and what this machine's build makes of them in
# $packaging/expected.
translate_samples() {
  configure
  build_target smelt_cli
  rm -rf "$packaging/samples" "$packaging/expected"
  mkdir "$packaging/samples"
  if [[ -d $shared/corpus ]]; then
    copy_samples "$packaging/samples"
  else
    say "there is no corpus at $shared/corpus, so one shader stands for its samples"
    cp "$shader" "$packaging/samples"
  fi
  "$build/bin/smelt" "$packaging/samples" -o "$packaging/expected" --manifest "$packaging/expected"
}

build_here() {
  configure SMELT_BUILD_CHECKS
  build_target smelt_cli
  build_target smelt
  build_target smelt_shared
}

package_install() {
  install_missing dpkg-dev file
  build_here
  local work=$packaging/install flags source=$root/examples/embedding/shadercross.c
  rm -rf "$work"
  cpack --config "$build/CPackConfig.cmake" -B "$work" >&2
  dpkg-deb --extract "$work"/smelt_*.deb "$work/deb"
  expect_msl "$work/deb/usr/bin/smelt"
  build_callers "$work" -DCMAKE_PREFIX_PATH="$work/deb/usr"
  run_callers "$work"

  local -x PKG_CONFIG_PATH
  PKG_CONFIG_PATH=$(dirname "$(find "$work/deb" -name smelt.pc)")
  # shellcheck disable=SC2162  # pkg-config escapes the spaces in a path.
  read -a flags < <(pkg-config --cflags --libs smelt)
  cc "$source" "${flags[@]}" -o "$work/pkg_shared"
  LD_LIBRARY_PATH=$PKG_CONFIG_PATH/.. expect_msl "$work/pkg_shared"
  # shellcheck disable=SC2162
  read -a flags < <(pkg-config --cflags --libs --static smelt)
  cc -static "$source" "${flags[@]}" -o "$work/pkg_static"
  expect_msl "$work/pkg_static"
}

package_subproject() {
  local work=$packaging/subproject
  mkdir -p "$work/headers"
  cp -rp /usr/include/spirv "$work/headers"
  build_callers "$work" -DSMELT_CHECKOUT="$root" -DOWN_SPIRV_HEADERS="$work/headers"
  run_callers "$work"
}

# Works on what is committed. Clang evaluates arguments in another order than GCC, and libc++ sorts
# ties in another, so the samples show whether the output depends on either. Debian's SPIRV-Tools
# does not link with libc++.
package_clang() {
  install_missing clang-19 libc++-19-dev libc++abi-19-dev libclang-rt-19-dev git
  translate_samples
  local work=$packaging/clang
  rm -rf "$work"
  CC=clang-19 CXX=clang++-19 build_project "$root/examples/embedding" "$work" -DSMELT_GIT_URL="file://$root" \
    -DSMELT_GIT_TAG="$(git -C "$root" rev-parse HEAD)" -DCMAKE_CXX_FLAGS='-stdlib=libc++ -fsanitize=thread' \
    -DSMELT_BUILD_TOOLS=ON -DSMELT_BUILD_CHECKS=OFF -DSPIRV-Tools_DIR="$projects/spirv_tools" \
    -DCMAKE_DISABLE_FIND_PACKAGE_PkgConfig=ON
  expect_msl "$work/shadercross"
  "$work/threads" "$shader"
  "$work/_deps/smelt-build/bin/smelt" "$packaging/samples" -o "$work/msl" --manifest "$work/msl" -j 2
  diff -r "$packaging/expected" "$work/msl"
}

command_packaging() {
  need_debian packaging
  (($# > 0)) || set -- install subproject clang ios macos windows
  local part
  for part in "$@"; do
    declare -F "package_$part" >/dev/null || die "packaging has no part '$part'; see tools/dev --help"
  done
  install_missing "${build_packages[@]}"
  mkdir -p "$packaging"
  spirv-as "$projects/origin.vert.spvasm" -o "$shader"
  for part in "$@"; do
    "package_$part"
    echo "packaging: $part passed"
  done
}

# shellcheck shell=bash
# The parts of tools/dev packaging that build for other systems. docs/platforms.md says what they prove.

# Debian's libraries that are all headers serve any system, but must be kept apart from its others.
make_header_prefix() {
  local name prefix=$packaging/headers
  mkdir -p "$prefix/include" "$prefix/share/cmake"
  for name in boost CLI nlohmann spirv spirv-tools; do ln -sfn "/usr/include/$name" "$prefix/include/$name"; done
  cp -rp /usr/share/cmake/{CLI11,nlohmann_json,SPIRV-Headers} "$prefix/share/cmake"
}

install_zig() {
  install_missing llvm-19
  [[ ! -x $build/zig/bin/zig ]] || return 0
  command -v micromamba >/dev/null || die "building for Apple's systems needs micromamba, for conda-forge's zig"
  say "installing conda-forge's zig in $build/zig"
  rm -rf "$build/zig"
  micromamba create -y -p "$build/zig" -c conda-forge zig=0.15
} </dev/null >&2

# choose_system SYSTEM [PREFIX] sets `work` to its folder and `cross` to its arguments for CMake.
choose_system() {
  make_header_prefix
  work=$packaging/$1
  cross=(--toolchain "$projects/toolchains/$1.cmake" -DSMELT_ZIG_PREFIX="$build/zig" -USPIRV-Tools_DIR
    "-DSMELT_CROSS_ROOTS=$work/install;$packaging/headers;${2:-$projects/spirv_tools}")
}

expect_availability_checks() {
  local said
  if said=$(build_project "$projects/too_new" "$work/too_new" "${cross[@]}" 2>&1) ||
    [[ $said != *"'to_chars' is unavailable"* ]]; then
    die "this build would not notice a function that is too new: $said"
  fi
}

# The libraries and the translating commands, and then other projects against their install.
build_and_install() {
  build_project "$root" "$work/build" "${cross[@]}" -DSMELT_BUILD_CHECKS=OFF -DSMELT_BUILD_SPVC=ON
  rm -rf "$work/install"
  cmake --install "$work/build" --prefix "$work/install" >/dev/null
  build_callers "$work" "${cross[@]}"
}

package_ios() {
  install_missing clang-19 libc++-19-dev
  install_zig
  choose_system ios
  expect_availability_checks
  build_project "$root" "$work/build" "${cross[@]}" -DSMELT_BUILD_TOOLS=OFF -DSMELT_INSTALL=OFF
}

package_macos() {
  install_missing file
  install_zig
  choose_system macos "${SMELT_MACOS_PREFIX-}"
  local -x ZIG_GLOBAL_CACHE_DIR=$work/cache ZIG_LOCAL_CACHE_DIR=$work/cache
  expect_availability_checks
  build_and_install
  [[ $(file "$work/install/bin/smelt") == *"Mach-O 64-bit arm64 executable"* ]] || die "the command is not for macOS"
}

package_windows() {
  install_missing g++-mingw-w64-x86-64-posix wine wine64
  configure
  build_target smelt_cli
  choose_system windows "${SMELT_WINDOWS_PREFIX-}"
  build_and_install
  "$projects/under_wine.sh" "$work" "$build/bin/smelt" "$shader" "$shared/corpus"
}

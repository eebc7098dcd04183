# shellcheck shell=bash
# The parts of tools/dev packaging that build for other systems. docs/platforms.md says what they prove.

# Debian's libraries that are all headers serve any system, but must be kept apart from its others.
make_header_prefix() {
  local name prefix=$packaging/headers
  mkdir -p "$prefix/include" "$prefix/share/cmake" "$prefix/cereal/lib/cmake"
  for name in boost CLI nlohmann spirv spirv-tools cereal vulkan vk_video volk.h volk.c; do
    ln -sfn "/usr/include/$name" "$prefix/include/$name"
  done
  cp -rp /usr/share/cmake/{CLI11,nlohmann_json,SPIRV-Headers} "$prefix/share/cmake"
  # This one finds its headers four folders up.
  cp -rp /usr/lib/*/cmake/cereal "$prefix/cereal/lib/cmake"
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
  cross=(--toolchain "$projects/toolchains/$1.cmake" -DSMELT_ZIG_PREFIX="$build/zig" '-USPIRV-Tools*_DIR'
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

# They need macOS 13.4. They are not linked, so any archive can stand for Boost.Context, whose
# headers in Debian use what libc++ has since removed. An existing cache makes CMake forget that archive.
compile_checks_for_macos() {
  cmake --fresh -S "$root" -B "$work/checks" -G Ninja --log-level=WARNING -DCMAKE_BUILD_TYPE=None "${cross[@]}" \
    -DSMELT_BUILD_CHECKS=ON -DSMELT_MACOS_VERSION=13.4 -DBoost_CONTEXT_LIBRARY_RELEASE="$work/build/libsmelt.a" \
    -DSMELT_CROSS_FLAGS=-D_LIBCPP_ENABLE_CXX20_REMOVED_TYPE_TRAITS -DCMAKE_COMPILE_WARNING_AS_ERROR=ON
  ninja -C "$work/checks" -t targets all | grep -oE '^tools/(check|exec|cli/CMakeFiles/smelt_checks)[^:]*\.o:' |
    tr -d : | xargs ninja -C "$work/checks" -j "$jobs"
} </dev/null >&2

package_macos() {
  install_missing file
  install_zig
  choose_system macos "${SMELT_MACOS_PREFIX-}"
  local -x ZIG_GLOBAL_CACHE_DIR=$work/cache ZIG_LOCAL_CACHE_DIR=$work/cache
  expect_availability_checks
  build_and_install
  [[ $(file "$work/install/bin/smelt") == *"Mach-O 64-bit arm64 executable"* ]] || die "the command is not for macOS"
  compile_checks_for_macos
}

package_windows() {
  install_missing g++-mingw-w64-x86-64-posix wine wine64
  translate_samples
  choose_system windows "${SMELT_WINDOWS_PREFIX-}"
  build_and_install
  "$projects/under_wine.sh" "$work" "$build/bin/smelt" "$shader" "$packaging/samples" "$packaging/expected"
}

# shellcheck shell=bash
# The commands of tools/dev that check smelt on the corpus.

need_corpus() { [[ -d $shared/corpus ]] || die "there is no corpus at $shared/corpus; set SMELT_SHARED"; }

copy_samples() {
  local file
  mkdir -p "$1"
  awk '$3 == "core" && /^(glsl|hlsl|slang)\// { print $1 }' "$shared/corpus/MANIFEST.tsv" |
    while read -r file; do cp -f "$shared/corpus/$file" "$1/${file/\//-}"; done
}

# msl-check caches its headers in TMPDIR, and fails on those that another copy of it left there.
use_own_msl_check_cache() {
  export TMPDIR=$build/tmp
  mkdir -p "$TMPDIR"
}

command_scripts() {
  need_corpus
  install_missing "${build_packages[@]}" "${run_packages[@]}"
  configure SMELT_BUILD_CHECKS
  build_target smelt_cli
  local script data scripts=()
  for script in "$shared"/corpus/cts/*.amber; do
    data=$(sed -nE 's/^BUFFER .* FILE TEXT ([^ ]+).*/\1/p' "$script")
    if [[ -n $data && ! -f ${script%/*}/$data ]]; then
      say "leaving out ${script##*/}: the corpus lacks its $data"
    else
      scripts+=("$script")
    fi
  done
  exec "$build/bin/smelt" test "$shared/cases" "${scripts[@]}"
}

# docs/testing.md gives the reason for each script that is left out.
command_conformance() {
  [[ ${1-1} =~ ^[1-9][0-9]*$ ]] || die "the step must be a number, as in: tools/dev conformance 7"
  need_corpus
  install_missing "${build_packages[@]}" "${run_packages[@]}"
  configure SMELT_BUILD_CHECKS
  build_target smelt_cli
  find_newer_front_ends
  local script scripts=() left_out='/nonuniform_interpolant_indexing/|/mixedrelaxedprecisionoperands'
  [[ -n $front_ends ]] || left_out+='|/reconvergence/maximal/'
  while read -r script; do
    scripts+=("$script")
  done < <(find "$shared/corpus/conformance" -name '*.amber' | LC_ALL=C sort |
    grep -Ev "$left_out" | awk -v step="${1-1}" '(NR - 1) % step == 0')
  PATH=${front_ends:+$front_ends:}$PATH exec "$build/bin/smelt" test "${scripts[@]}"
}

command_sweep() {
  need_corpus
  install_missing "${build_packages[@]}" "${run_packages[@]}"
  [[ ${1-} != cross && ${1-} != slots ]] || install_missing spirv-cross
  configure SMELT_BUILD_CHECKS
  build_target smelt_corpus_sweep
  use_newer_lavapipe
  exec "$build/bin/smelt-sweep" "$shared/corpus" "$@"
}

# The corpus has few bindless shaders, so the tests' own are checked too.
check_bindless() {
  install_missing glslang-tools
  build_target smelt_cli
  local source work=$build/bindless
  mkdir -p "$work/spirv"
  for source in "$root"/tests/bindless/*; do
    glslangValidator --quiet --target-env vulkan1.1 "$source" -o "$work/spirv/${source##*/}.spv"
  done
  "$build/bin/smelt" "$work/spirv" -o "$work/msl/tables"
  "$build/bin/smelt" "$work/spirv" -o "$work/msl/sets" --msl-argument-buffers --msl-swizzle-texture-samples
  "$shared/msl-check/msl-check" --hazards "$work/msl"
}

command_corpus() {
  need_corpus
  install_missing "${build_packages[@]}" clang-19 python3
  configure
  build_target smelt_corpus
  use_own_msl_check_cache
  if (($# == 0)); then
    "$shared/msl-check/msl-check" --hazards "$root/tests/golden/expected"
    check_bindless
  fi
  exec "$build/bin/smelt-corpus" "$shared" "$build/corpus" "$@"
}

command_cross_suite() {
  need_corpus
  install_missing "${build_packages[@]}" clang-19 python3
  configure
  build_target smelt_cross_suite
  use_own_msl_check_cache
  find_newer_front_ends
  exec "$build/bin/smelt-cross-suite" "$build/bin/smelt" "$shared" \
    "$root/tools/harness/corpus/cross_suite/refusals.tsv" "$build/cross-suite" "$front_ends" "$@"
}

# A second build, which is quick to make since it is not optimized and has no debug information.
command_assertions() {
  local saved=$build/corpus
  [[ -d $saved ]] || die "there is nothing at $saved; run tools/dev corpus first"
  install_missing "${build_packages[@]}"
  build=$build/assertions
  CMAKE_BUILD_TYPE=None configure
  build_target smelt_replay
  exec "$build/bin/smelt-replay" "$saved"
}

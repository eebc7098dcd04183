#!/usr/bin/env bash
# Runs the Windows build in WORK under Wine, and holds it to what the Linux command gives.
# Usage: under_wine.sh WORK LINUX_SMELT SHADER SAMPLES EXPECTED
set -euo pipefail
work=$1 linux=$2 shader=$3 samples=$4 expected=$5

runtime_folder() { dirname "$(x86_64-w64-mingw32-g++-posix -print-file-name="$1")"; }
WINEPATH="$work/install/bin;$(runtime_folder libstdc++-6.dll);$(runtime_folder libwinpthread-1.dll)"
export WINEPATH WINEPREFIX=$work/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LC_ALL=C.UTF-8
unset DISPLAY

windows() { wine "$work/install/bin/smelt.exe" "$@"; }

fail() {
  echo "under Wine: $*" >&2
  exit 1
}

# expect_refusal STATUS CAUSE ARGUMENT...
expect_refusal() {
  local status=0
  windows "${@:3}" 2>said || status=$?
  if [[ $status != "$1" ]] || ! grep -qF "$2" said; then fail "smelt ${*:3} gave $status: $(<said)"; fi
}

check_libraries() {
  local program
  for program in c/c_static c/c_shared cxx17/cxx17_static cxx17/cxx17_shared; do
    wine "$work/$program.exe" a.spv >out || fail "$program failed"
    grep -q '^vertex main0_out main0(' out || fail "$program printed no MSL"
  done
  x86_64-w64-mingw32-objdump -p "$work/c/c_static.exe" >out
  ! grep -q smelt_translate out || fail "a program that links the static library exports it"
}

check_streams() {
  # As text, a byte of 26 would end the input, and 13 and 10 would become one byte.
  { head -c 8 a.spv && printf '\r\n\032\0' && tail -c +13 a.spv; } >bytes.spv
  windows - <bytes.spv | cmp - a.metal
  windows - < <(cat bytes.spv) >out
  cmp out a.metal
  windows a.spv -o NUL --manifest - | cmp - <("$linux" a.spv -o /dev/null --manifest -)
  windows reflect a.spv | cmp - <("$linux" reflect a.spv)
  windows explain a.spv --dot | cmp - <("$linux" explain a.spv --dot)
  windows "$PWD/a.spv" | cmp - a.metal
}

check_wide_paths() {
  local name='é 影 🔥'
  mkdir "$name"
  cp a.spv "$name/$name.spv"
  echo "{\"match-vertex-shader\": \"$name/$name.spv\"}" >"$name.json"
  windows "$name\\$name.spv" --options "$name.json" -o "$name.metal" --log "$name.log" --manifest "$name.manifest"
  [[ -s $name.log && -s $name.manifest ]] || fail "the log or the manifest has another name"
  cmp "$name.metal" a.metal
  windows link "$name/$name.spv" -o "$name linked"
  cmp "$name linked/vert.metal" a.metal
  windows "$name" -o "$name out" 2>said
  cmp "$name out/$name.metal" a.metal
  expect_refusal 1 "$name.spv: error: cannot read the file: No such file" "$name.spv"
}

check_overwrites() {
  echo old >old.metal
  echo junk >junk.spv
  expect_refusal 1 'junk.spv: error' junk.spv -o old.metal
  expect_refusal 1 'cannot write' a.spv -o old.metal --manifest absent/a.json
  [[ $(<old.metal) == old ]] || fail "a failure changed the old output"
  windows a.spv -o old.metal
  cmp old.metal a.metal
  ln a.spv linked.spv
  expect_refusal 2 'the output is the input itself' a.spv -o A.SPV
  expect_refusal 2 'the output is the input itself' a.spv -o linked.spv
  # Wine does not say which file a stream is if a Linux shell opened it.
  wine cmd /c 'smelt - -o a.spv <a.spv' 2>said || true
  cmp a.spv "$shader"
  grep -q 'the output is the input itself' said || fail "standard input was not seen to be the output"
  expect_refusal 2 'two outputs would go to' a.spv -o new.metal --manifest '.\NEW.metal'
  expect_refusal 1 'Is a directory' a.spv -o .
  expect_refusal 1 'They need Linux or macOS' verify a.spv
  [[ -z $(find . -name '.smelt-*') ]] || fail "a temporary file was left"
}

check_samples() {
  windows "$samples" -o windows --manifest windows
  diff -r "$expected" windows
  echo "Under Wine, $(find windows -name '*.metal' | wc -l) shaders gave the MSL and the manifests that they give on Linux."
}

rm -rf "$work/run"
mkdir -p "$work/run" "$WINEPREFIX"
cd "$work/run"
cp "$shader" a.spv
"$linux" a.spv -o a.metal
# One server for all the runs, which would otherwise each start and stop their own.
wineserver --persistent
trap 'wineserver --kill' EXIT
wineboot --init >/dev/null 2>&1

check_libraries
check_streams
check_wide_paths
check_overwrites
check_samples

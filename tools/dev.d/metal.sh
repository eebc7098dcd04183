# shellcheck shell=bash
# tools/dev metal: the golden files, through Apple's compiler.

# A golden file is SHADER.SET.metal, and a comment in the shader gives the options of that set.
sdk_of_golden() {
  if grep -q " options ${1##*.}: .*\"msl-ios\": true" "$root/tests/golden/shaders/${1%.*}".*; then
    echo iphoneos
  else
    echo macosx
  fi
}

command_metal() {
  install_missing cmake
  xcrun -sdk macosx metal --version >&2 ||
    die "Apple's compiler does not run. It needs Xcode, and from Xcode 26 also:" \
      "xcodebuild -downloadComponent MetalToolchain"
  mkdir -p "$build/metal"
  local file name said compiled=0 failed=0 too_new=0
  for file in "$root"/tests/golden/expected/*.metal; do
    name=$(basename "$file" .metal)
    if said=$(cmake -DSOURCE="$file" -DOUTPUT="$build/metal/$name.metallib" -DSDK="$(sdk_of_golden "$name")" \
      -P "$root/cmake/smelt-metal.cmake" 2>&1); then
      compiled=$((compiled + 1))
    elif [[ $said == *"invalid value 'metal"*"in '-std="* ]]; then
      echo "$name.metal: left out, since this Xcode is too old for its version of MSL"
      too_new=$((too_new + 1))
    else
      echo "$said"
      failed=$((failed + 1))
    fi
  done
  echo "Apple's compiler: $compiled compiled, $failed failed, $too_new left out"
  ((failed == 0 && compiled > 0))
}

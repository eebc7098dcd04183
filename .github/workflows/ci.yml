name: CI

on:
  push:
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  linux:
    runs-on: ubuntu-24.04
    # The golden files and the lint depend on the versions that Debian 12 has.
    container: debian:12
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - run: .ci/run

  # This job stands alone, so that Apple's verdict on the MSL does not wait on a build.
  metal:
    runs-on: macos-26
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: xcrun metal --version || xcodebuild -downloadComponent MetalToolchain
      - name: Compile every golden file with Apple's compiler
        shell: bash
        run: |
          tools/dev metal | tee metal.log
          grep -q ', 0 left out$' metal.log

  macos:
    runs-on: macos-26
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - name: Build the command, and run MSL on the CPU
        run: tools/dev run test tests/cases
      - name: Install, and use the install from C and C++17
        run: |
          cmake --build build --parallel 3
          cmake --install build --prefix "$RUNNER_TEMP/smelt"
          spirv-as tests/platforms/origin.vert.spvasm -o origin.spv
          for language in c cxx17; do
            cmake -S "tests/platforms/${language}_project" -B "build-$language" -DCMAKE_PREFIX_PATH="$RUNNER_TEMP/smelt"
            cmake --build "build-$language"
            "build-$language/${language}_static" origin.spv
            "build-$language/${language}_shared" origin.spv
          done
      - name: Build the library for macOS 11
        run: |
          cmake -B build-11 -G Ninja -DSMELT_BUILD_TOOLS=OFF -DSMELT_BUILD_SPVC=ON -DCMAKE_OSX_DEPLOYMENT_TARGET=11.0 \
            '-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64'
          cmake --build build-11
      - name: Build the library for iOS 14
        run: |
          cmake -B build-ios -G Xcode -DCMAKE_SYSTEM_NAME=iOS -DCMAKE_OSX_DEPLOYMENT_TARGET=14.0 \
            -DCMAKE_FIND_ROOT_PATH="$(brew --prefix)" -DCMAKE_PREFIX_PATH="$(brew --prefix)"
          cmake --build build-ios --config Release --target smelt

  windows:
    runs-on: windows-2025
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: vcpkg install --triplet x64-windows boost-graph boost-tokenizer cli11 nlohmann-json spirv-headers spirv-tools
      - name: Build with MSVC, and install
        run: |
          cmake -B build -DSMELT_BUILD_SPVC=ON --toolchain "$VCPKG_INSTALLATION_ROOT/scripts/buildsystems/vcpkg.cmake"
          cmake --build build --config Release --parallel
          cmake --install build --prefix installed
      - name: Run the command
        run: |
          installed/bin/smelt examples -o 'métal 影'
          installed/bin/smelt - < examples/switch.comp.spvasm | cmp - 'métal 影/switch.comp.metal'
          installed/bin/smelt reflect examples/mesh.vert.spvasm
          installed/bin/smelt explain examples/switch.comp.spvasm
      - name: Link the install from C and C++17
        run: |
          for language in c cxx17; do
            cmake -S "tests/platforms/${language}_project" -B "build-$language" -DCMAKE_PREFIX_PATH="$GITHUB_WORKSPACE/installed"
            cmake --build "build-$language" --config Release
          done

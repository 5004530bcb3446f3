# For a fork of llvm-project at version 22 or 23. Copy it to .github/workflows/,
# and fill in RAFUZZ_URL and the branches that pull requests target.
name: Register allocator gate

on:
  pull_request:
    # An edit can add NFC to the title, or change the base.
    types: [opened, synchronize, reopened, edited]
    paths:
      - llvm/lib/CodeGen/**
      - llvm/include/llvm/CodeGen/**
  # A pull request reads the caches of its base branch, but not those of other
  # pull requests. These runs only fill the cache.
  push:
    branches: [main, release/22.x]

permissions:
  contents: read

concurrency:
  group: rafuzz-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

env:
  # A literal, because `vars` is empty for a pull request from a fork.
  RAFUZZ_URL: REPLACE-WITH-A-GIT-URL-OF-RAFUZZ
  LLVM_TARGETS: AArch64;PowerPC;RISCV;X86

jobs:
  gate:
    runs-on: ubuntu-latest
    container: debian:12
    # Building LLVM without a cache takes hours.
    timeout-minutes: 360
    env:
      CCACHE_DIR: /cache/ccache
      CCACHE_COMPILERCHECK: content
    steps:
      - name: Install Debian's packages
        run: |
          apt-get update
          apt-get install -y --no-install-recommends bzip2 ca-certificates git python3 zstd
          git config --global --add safe.directory "$PWD"
          git clone --depth 1 "$RAFUZZ_URL" /opt/rafuzz
          grep -v '^#' /opt/rafuzz/scripts/packages.txt | xargs apt-get install -y --no-install-recommends
      - name: Install GCC 16 and CMake 4.4
        uses: mamba-org/setup-micromamba@v2
        with:
          micromamba-root-path: /opt/conda
          environment-name: toolchain
          create-args: -c conda-forge cmake=4.4 gxx_impl_linux-64=16
          init-shell: none
      - name: Make them the default
        run: |
          bin=/opt/conda/envs/toolchain/bin
          printf '#!/bin/sh\nexec %s --sysroot=/ "$@"\n' "$bin/x86_64-conda-linux-gnu-g++" >/usr/local/bin/g++
          chmod +x /usr/local/bin/g++
          ln -s "$bin/cmake" /usr/local/bin/cmake
      - uses: actions/checkout@v5
        with:
          fetch-depth: 2
      - name: Check out the base of the pull request
        if: github.event_name == 'pull_request'
        run: |
          git diff --no-renames HEAD^ HEAD >/tmp/change.patch
          git checkout --detach HEAD^
      - uses: actions/cache/restore@v5
        with:
          path: /cache
          key: rafuzz-${{ github.event.pull_request.base.sha || github.sha }}
          restore-keys: rafuzz-
      - name: Build the baseline
        run: |
          cmake -S llvm -B /opt/llvm-build -G Ninja -DCMAKE_BUILD_TYPE=Release \
            -DCMAKE_C_COMPILER=clang-22 -DCMAKE_CXX_COMPILER=clang++-22 -DLLVM_USE_LINKER=lld \
            -DCMAKE_CXX_COMPILER_LAUNCHER=ccache -DLLVM_APPEND_VC_REV=OFF \
            -DLLVM_ENABLE_ASSERTIONS=ON -DLLVM_TARGETS_TO_BUILD="$LLVM_TARGETS"
          ninja -C /opt/llvm-build llc llvm-config LLVMFuzzerCLI LLVMFuzzMutate LLVMJITLink
          /opt/rafuzz/scripts/rafuzz build --llvm-build /opt/llvm-build
      - if: github.event_name == 'push'
        uses: actions/cache/save@v5
        with:
          path: /cache
          key: rafuzz-${{ github.sha }}
      - name: Gate the pull request
        if: github.event_name == 'pull_request'
        env:
          NFC: ${{ contains(github.event.pull_request.title, 'NFC') }}
        run: |
          /opt/rafuzz/scripts/rafuzz gate --patch /tmp/change.patch --nfc="$NFC" \
            --llvm-build /opt/llvm-build --markdown /tmp/gate.md --junit rafuzz-out/gate.xml
      - if: always()
        run: test ! -f /tmp/gate.md || cat /tmp/gate.md >>"$GITHUB_STEP_SUMMARY"
      - if: failure()
        uses: actions/upload-artifact@v6
        with:
          name: rafuzz-findings
          path: rafuzz-out

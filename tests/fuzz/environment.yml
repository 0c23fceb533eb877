# For libFuzzer's library alone: the project's own compiler builds the fuzzers.
channels: [conda-forge]
dependencies:
  - compiler-rt22=22.1

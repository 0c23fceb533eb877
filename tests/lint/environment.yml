# What `./dev lint` needs, besides the libraries that the code includes.
channels: [conda-forge]
dependencies:
  - clang-tools=22.1
  - clang-22=22.1 # For the compiler's own headers, which clang-tidy reads.
  - python=3.13
  - ruff=0.16
  - mypy=1.20

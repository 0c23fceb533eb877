# What `./dev bench` needs. The peers are not pinned: a new environment gets their newest releases.
channels: [conda-forge]
dependencies:
  - python=3.13
  - pip
  - time
  - pip: [duckdb, polars, numpy, pyyaml]

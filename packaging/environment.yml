# What the packages hold besides the libraries: the program with which Tenon installs Python, Beam and Java.
channels: [conda-forge]
dependencies:
  - micromamba=2.9

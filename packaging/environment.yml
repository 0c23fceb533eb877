# What the packages hold besides the libraries: the program with which Tenon installs Python, Beam and Java.
channels: [conda-forge]
dependencies:
  - micromamba=2.9
  - freetype=2.14 # Only for the licence, which its library lacks.

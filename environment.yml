# What building and testing Tenon needs. `./dev` installs it into a private folder.
channels: [conda-forge]
dependencies:
  - cxx-compiler=2.0
  - cmake>=3.28
  - ninja
  - ccache
  - mold
  - pkg-config
  - qt6-main=6.12
  - libgl-devel
  - tbb-devel=2023.1
  - yaml=0.2
  - yaml-cpp=0.8
  - simdjson=4.6
  - nlohmann_json=3.12
  - libhwy=1.4
  - fast_float=8.1
  - xxhash=0.8
  - icu=78
  - cli11=2.7
  - isa-l=2.32
  - zlib=1.3
  - zstd=1.5
  - libzip=1.12
  - expat=2.8
  - libarrow=25.0
  - libparquet=25.0

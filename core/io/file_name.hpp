// What a data file's name says of its contents.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>

namespace tenon {

enum class Compression : std::uint8_t { None, Gzip, Zstd };

/// Each of `out.csv`, `out.CSV.gz`, `out.csv-00000-of-00003`, `out-00000-of-00003.csv` and `out.csv-*` has
/// the stem `out` and the extension `.csv`.
struct FileName {
  explicit FileName(const std::filesystem::path& path);

  std::string stem;
  std::string extension;  ///< In lower case.
  Compression compression = Compression::None;
};

}  // namespace tenon

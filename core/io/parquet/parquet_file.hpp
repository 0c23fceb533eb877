// What a table and its sources share.
#pragma once

#include "core/io/parquet/leaf_cursor.hpp"
#include "core/io/table.hpp"

namespace tenon::pq {

/// One version of a file, as its footer describes it.
struct ParquetFile {
  std::filesystem::path path;
  platform::FileStamp stamp;
  std::unique_ptr<const Footer> footer;
  std::vector<GroupFacts> groups;

  /// Throws Failure if the file is no longer this version.
  void checkUnchanged(const platform::File& input) const;
  /// `input` must outlive the cursor.
  LeafCursor cursor(const platform::File& input, std::size_t group, const Layout& layout,
                    std::size_t leaf) const;
  /// For a `catch` block: throws what was caught, as a Failure unless it is no fault of the file.
  [[noreturn]] void rethrow(const platform::File& input) const;

  /// How many of a group's rows to read at a time, to get about `bytes` from these leaves.
  std::size_t rowsPerStep(std::size_t group, std::span<const std::size_t> leaves, double bytes) const;
  /// Roughly the size of the rows once decoded.
  std::uint64_t weight() const;
};

/// Throws Failure.
std::pair<std::shared_ptr<const ParquetFile>, Layout> readParquetFooter(const std::filesystem::path& path);

}  // namespace tenon::pq

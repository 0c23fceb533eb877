// The guesses see only the first rows. A later row that changes a column's type may deserve the warning that
// it would have got among them, and so may any row that spans lines.
#pragma once

#include <mutex>

#include "core/io/csv/csv_plan.hpp"

namespace tenon {

/// Any number of threads may use it. Of all chunks, the earliest doubt for each option is kept.
class LateDoubts {
 public:
  explicit LateDoubts(const CsvPlan& plan) : plan_(plan) {}

  /// Whether a column that has come to this type calls for a look at the chunk.
  bool isSurprising(std::size_t column, Type type) const;
  void inspect(const Chunk& chunk, std::size_t column);
  /// For a chunk with a line break in a cell. Whether it gave the first doubt about quotes.
  bool inspectQuotes(const Chunk& chunk);
  /// Whether a chunk at this offset could still give the earliest doubt about quotes.
  bool watchesQuotes(std::uint64_t offset) const;
  /// The plan's findings, with these doubts where they have none.
  std::vector<Finding> findings() const;

 private:
  void inspectCell(const Chunk& chunk, const CsvRecord& row, std::size_t column);
  /// Whether it is the first for the option.
  bool note(const std::string& option, std::uint64_t offset, const std::function<Diagnostic()>& makeDoubt);

  const CsvPlan& plan_;
  mutable std::mutex mutex_;
  std::map<std::string, std::pair<std::uint64_t, Diagnostic>> earliest_;
};

}  // namespace tenon

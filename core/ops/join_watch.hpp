// What a running join notices at next to no cost, for the warnings after a run.
#pragma once

#include <array>
#include <atomic>
#include <mutex>

#include "core/ops/join_keys.hpp"
#include "core/table/table_builder.hpp"

namespace tenon {

/// Texts that stand for a missing value, and yet are ordinary keys in a column of texts.
inline constexpr std::array<std::string_view, 12> kPlaceholderKeys{
    "NULL", "null", "Null", "N/A", "n/a", "NaN", "nan", "None", "none", "\\N", "-", ""};

inline constexpr std::size_t kSampledTableRows = 10'000;

/// The key columns of some rows, if any key is compared as text. Thread-safe.
class KeySample {
 public:
  KeySample(const Schema& schema, const std::vector<KeyColumn>& keys, std::size_t mostRows);

  bool wantsMore() const { return room_.load(std::memory_order_relaxed) > 0; }
  void add(const Batch& batch);
  /// For when all have been added; as in their own types.
  std::vector<SharedValues> take();

 private:
  std::vector<std::size_t> columns_;
  std::mutex mutex_;
  TableBuilder builder_;
  std::atomic<std::size_t> room_;
};

}  // namespace tenon

// The parts of a plan that hold rows, and which of them must spill. Sizes cannot be known before the rows are
// read, so a plan holds all it can; when they overflow, it is made again with one more holder spilling.
#pragma once

#include <map>
#include <mutex>
#include <set>

#include "core/pipeline/document.hpp"
#include "core/spill/memory_budget.hpp"

namespace tenon {

struct Holder {
  enum class Kind : std::uint8_t { JoinTable, Groups, KeptRows };
  Kind kind = Kind::JoinTable;
  StepId step = 0;
  std::size_t stage = 0;
  auto operator<=>(const Holder&) const = default;
};

using Holders = std::set<Holder>;

/// Ends a plan's passes, before any row has reached a target.
struct MustSpill : std::exception {
  explicit MustSpill(Holder which) : holder(which) {}
  Holder holder;
};

/// Holders fill one after the other, so which one overflows does not depend on the threads.
class HolderBudget {
 public:
  /// Once anything spills, half of the limit is kept for that work.
  HolderBudget(std::uint64_t limitBytes, bool anySpills) : limitBytes_(limitBytes), anySpills_(anySpills) {}

  /// Throws MustSpill. Thread-safe.
  void charge(const Holder& holder, std::uint64_t bytes);
  std::uint64_t bytesOf(const Holder& holder) const;

 private:
  std::uint64_t limitBytes_;
  bool anySpills_;
  mutable std::mutex mutex_;
  std::map<Holder, std::uint64_t> bytes_;
  std::uint64_t total_ = 0;
};

}  // namespace tenon

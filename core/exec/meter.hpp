// Rows and time for one step. Each thread has a stopwatch, and a lap books the time since its last one, so a
// step is charged for the work between the meter before it and its own.
#pragma once

#include <atomic>
#include <chrono>

#include "core/exec/stream.hpp"

namespace tenon {

/// As an operator, it counts each batch, takes a lap, and passes the batch on.
class Meter final : public Operator {
 public:
  void apply(Batch batch, const Emit& emit) const override;

  static void restartStopwatch();
  void lap() const;

  std::uint64_t rows() const { return rows_; }
  /// Added up over all threads.
  std::chrono::nanoseconds time() const { return std::chrono::nanoseconds(nanoseconds_); }

 private:
  mutable std::atomic<std::uint64_t> rows_ = 0;
  mutable std::atomic<std::int64_t> nanoseconds_ = 0;
};

}  // namespace tenon

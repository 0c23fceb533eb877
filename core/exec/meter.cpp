#include "core/exec/meter.hpp"

namespace tenon {
namespace {

thread_local std::chrono::steady_clock::time_point lastLap;

}  // namespace

void Meter::apply(Batch batch, const Emit& emit) const {
  rows_.fetch_add(batch.rowCount, std::memory_order_relaxed);
  lap();
  emit(std::move(batch));
}

void Meter::restartStopwatch() { lastLap = std::chrono::steady_clock::now(); }

void Meter::lap() const {
  const auto now = std::chrono::steady_clock::now();
  nanoseconds_.fetch_add(std::chrono::nanoseconds(now - std::exchange(lastLap, now)).count(),
                         std::memory_order_relaxed);
}

}  // namespace tenon

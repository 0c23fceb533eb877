#include "core/exec/workers.hpp"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <future>
#include <optional>
#include <vector>

#include "core/base/diagnostic.hpp"

namespace tenon {
namespace {

// ThreadSanitizer cannot see how a prebuilt TBB hands work to its threads, and would call each handover a
// race.
#ifdef __SANITIZE_THREAD__
constexpr bool kPlainThreads = true;
#else
constexpr bool kPlainThreads = false;
#endif

// The shares are fixed, since a common counter would order the threads and so hide races.
void runOnPlainThreads(std::size_t threads, std::size_t count, const std::function<void(std::size_t)>& work) {
  std::vector<std::future<void>> shares(threads);
  for (std::size_t first = 0; first < threads; ++first) {
    shares[first] = std::async(std::launch::async, [&, first] {
      for (std::size_t item = first; item < count; item += threads) work(item);
    });
  }
  for (auto& share : shares) share.get();
}

}  // namespace

std::size_t coreCount() { return static_cast<std::size_t>(tbb::info::default_concurrency()); }

struct Workers::Pool {
  std::optional<tbb::global_control> moreThanCores;
  tbb::task_arena arena;
};

Workers::Workers(std::size_t count, std::stop_token stop, std::function<void(double)> onProgress)
    : count_(count > 0 ? count : coreCount()),
      pool_(std::make_unique<Pool>(std::nullopt, tbb::task_arena(static_cast<int>(count_)))),
      stop_(std::move(stop)),
      onProgress_(std::move(onProgress)) {
  if (count_ > coreCount())
    pool_->moreThanCores.emplace(tbb::global_control::max_allowed_parallelism, count_);
}

Workers::~Workers() = default;

void Workers::forEachWorker(std::size_t count, const std::function<void(std::size_t)>& work) const {
  if (count <= 1) {  // Small jobs never start a thread.
    if (count == 1) work(0);
    return;
  }
  if (kPlainThreads)
    runOnPlainThreads(std::min(count_, count), count, work);
  else
    pool_->arena.execute([&] { tbb::parallel_for(std::size_t{0}, count, work, tbb::simple_partitioner()); });
}

void Workers::forEachRange(std::size_t size,
                           const std::function<void(std::size_t, std::size_t)>& work) const {
  constexpr std::size_t kRangeSize = 1U << 15U;
  forEachWorker((size + kRangeSize - 1) / kRangeSize, [&](std::size_t range) {
    checkStop();
    work(range * kRangeSize, std::min(size, (range + 1) * kRangeSize));
  });
}

void Workers::checkStop() const {
  if (stop_.stop_requested()) throw Failure(cancelled());
}

void Workers::reportProgress(double share) const {
  if (onProgress_) onProgress_(share);
}

}  // namespace tenon

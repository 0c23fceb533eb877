// The threads that a run may use, and its ways to stop and to report. The only file that names TBB is behind
// it.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <stop_token>

namespace tenon {

/// Of those that this process may use.
std::size_t coreCount();

class Workers {
 public:
  /// A count of 0 means one for each core.
  Workers(std::size_t count, std::stop_token stop, std::function<void(double)> onProgress);
  ~Workers();

  std::size_t count() const { return count_; }

  /// For one of several jobs that run side by side: it has one thread and reports nothing, but stops with
  /// these.
  Workers alone() const { return {1, stop_, nullptr}; }

  /// Calls `work(worker)` once for each of the first `count` workers, in parallel as far as threads are free.
  void forEachWorker(std::size_t count, const std::function<void(std::size_t)>& work) const;

  /// Covers 0 to `size` with ranges, in parallel, stopping early if cancelled.
  void forEachRange(std::size_t size, const std::function<void(std::size_t, std::size_t)>& work) const;

  /// Throws the Failure `cancelled()` once a stop is requested.
  void checkStop() const;
  void reportProgress(double share) const;

 private:
  struct Pool;
  std::size_t count_;
  std::unique_ptr<Pool> pool_;
  std::stop_token stop_;
  std::function<void(double)> onProgress_;
};

}  // namespace tenon

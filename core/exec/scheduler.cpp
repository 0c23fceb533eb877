#include "core/exec/scheduler.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <map>
#include <mutex>

#include "core/exec/leg_series.hpp"
#include "core/exec/meter.hpp"

namespace tenon {
namespace {

// Unwinds a worker whose chunk is no longer wanted.
struct Abandoned : std::exception {};

thread_local ChunkPlace chunkOfThread;

using Parts = std::vector<std::unique_ptr<Sink::Part>>;

// Runs one leg into a pass's branches.
//
// Workers claim chunks in order and never leave one half done, so the earliest open chunk always has a
// running thread: it is safe for the others to wait for it. They seldom need to, since a chunk that ends
// early is parked and committed by whoever ends the one before it. tbb::parallel_pipeline cannot do this job,
// because one chunk of a hot key gives unbounded output, which has to leave in pieces.
class LegRun {
 public:
  LegRun(const Leg& leg, std::size_t number, const Pass& pass, const Workers& workers,
         std::function<void(double)> onProgress)
      : leg_(leg),
        number_(number),
        branches_(pass.branches),
        workers_(workers),
        onProgress_(std::move(onProgress)) {}

  // Returns false if the sinks want no more.
  bool run() {
    double expansion = 1;
    for (const auto& op : leg_.operators) expansion *= op->expansion();
    chunkCount_ = leg_.source->divide(expansion);
    end_ = chunkCount_;
    workers_.forEachWorker(std::min(workers_.count(), chunkCount_),
                           [this](std::size_t worker) { work(worker); });
    if (error_) std::rethrow_exception(error_);
    return !satisfied_;
  }

  ChunkPlace lastChunk() const { return {number_, end_}; }

 private:
  void work(std::size_t worker) {
    for (std::size_t chunk = next_++; chunk < end_; chunk = next_++) {
      try {
        runChunk(chunk, worker);
      } catch (const Abandoned&) {
        return;
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        endAt(chunk, std::current_exception());
      }
    }
  }

  void runChunk(std::size_t chunk, std::size_t worker) {
    workers_.checkStop();
    chunkOfThread = {number_, chunk};
    Meter::restartStopwatch();
    Parts parts;
    for (const Branch& branch : branches_) parts.push_back(branch.sink->newPart(worker));
    const Emit toBranches = [&](const Batch& shared) {
      for (std::size_t b = 0; b < branches_.size(); ++b) {
        push(branches_[b].operators, shared, chunk, [&](const Batch& batch) {
          parts[b]->add(batch);
          if (parts[b]->isFull())
            commitEarly(chunk, *std::exchange(parts[b], branches_[b].sink->newPart(worker)));
          branches_[b].meter->lap();
        });
      }
    };
    leg_.source->read(chunk, [&](Batch batch) { push(leg_.operators, std::move(batch), chunk, toBranches); });
    endChunk(chunk, std::move(parts));
    if (!branches_.empty()) branches_.front().meter->lap();
  }

  void push(std::span<const std::shared_ptr<const Operator>> operators, Batch batch, std::size_t chunk,
            const Emit& last) const {
    workers_.checkStop();
    if (chunk >= end_) throw Abandoned();
    if (batch.rowCount == 0) return;
    if (operators.empty()) {
      last(std::move(batch));
      return;
    }
    operators.front()->apply(std::move(batch),
                             [&](Batch next) { push(operators.subspan(1), std::move(next), chunk, last); });
  }

  void commitEarly(std::size_t chunk, Sink::Part& part) {
    {
      std::unique_lock lock(mutex_);
      wait(lock, chunk, [] { return false; });
      part.commit();
      noteSatisfaction();
    }
    part.complete();
  }

  void endChunk(std::size_t chunk, Parts parts) {
    Parts committed;
    {
      std::unique_lock lock(mutex_);
      wait(lock, chunk, [&] { return parked_.size() < 2 * workers_.count(); });
      parked_.emplace(chunk, std::move(parts));
      commitParked(committed);
    }
    turnChanged_.notify_all();
    for (const auto& part : committed) {
      try {
        part->complete();
      } catch (...) {
        const std::scoped_lock lock(mutex_);
        endAt(0, std::current_exception());  // These rows are wanted, whatever became of later chunks.
        return;
      }
    }
  }

  void commitParked(Parts& committed) {
    while (turn_ < end_ && parked_.contains(turn_)) {
      auto entry = parked_.extract(turn_);
      for (auto& part : entry.mapped()) {
        part->commit();
        committed.push_back(std::move(part));
      }
      noteSatisfaction();
      ++turn_;
      onProgress_(static_cast<double>(turn_) / static_cast<double>(chunkCount_));
    }
  }

  template <class Condition>
  void wait(std::unique_lock<std::mutex>& lock, std::size_t chunk, Condition mayGoOutOfTurn) {
    turnChanged_.wait(lock, [&] { return chunk >= end_ || chunk == turn_ || mayGoOutOfTurn(); });
    if (chunk >= end_) throw Abandoned();
  }

  void noteSatisfaction() {
    satisfied_ = !branches_.empty() && std::ranges::all_of(branches_, [](const Branch& branch) {
      return branch.sink->isSatisfied();
    });
    if (satisfied_) endAt(turn_, nullptr);
  }

  // Gives up `chunk` and all after it. Those before it go on, and may still end the leg earlier.
  void endAt(std::size_t chunk, const std::exception_ptr& error) {
    if (chunk > end_ || (chunk == end_ && chunk > 0)) return;
    end_ = chunk;
    error_ = error;
    turnChanged_.notify_all();
  }

  const Leg& leg_;
  std::size_t number_;
  std::span<const Branch> branches_;
  const Workers& workers_;
  std::function<void(double)> onProgress_;
  std::size_t chunkCount_ = 0;
  std::atomic<std::size_t> next_ = 0;
  std::atomic<std::size_t> end_ = 0;

  std::mutex mutex_;  // Guards what follows, and changes to `end_`.
  std::condition_variable turnChanged_;
  std::size_t turn_ = 0;
  std::map<std::size_t, Parts> parked_;
  std::exception_ptr error_;
  bool satisfied_ = false;
};

using OnProgress = std::function<void(double)>;

void runPass(const Pass& pass, const Workers& workers, ChunkPlace& last, const OnProgress& onWeightDone);

// Returns false if the sinks want no more.
bool runLeg(const Leg& leg, const Pass& pass, const Workers& workers, ChunkPlace& last,
            const OnProgress& onShareDone) {
  auto* series = dynamic_cast<LegSeries*>(leg.source.get());
  if (series == nullptr) {
    LegRun run(leg, last.first + 1, pass, workers, onShareDone);
    const bool wantsMore = run.run();
    last = run.lastChunk();
    return wantsMore;
  }
  const OnProgress report = [&](double /*share*/) { onShareDone(series->shareDone()); };
  for (Leg each : series->legs([&](const Pass& first) { runPass(first, workers, last, report); })) {
    each.operators.append_range(leg.operators);
    if (!runLeg(each, pass, workers, last, report)) return false;
  }
  return true;
}

void runPass(const Pass& pass, const Workers& workers, ChunkPlace& last, const OnProgress& onWeightDone) {
  double done = 0;
  for (const Leg& leg : pass.stream) {
    const auto weight = static_cast<double>(leg.source->weight());
    if (!runLeg(leg, pass, workers, last, [&](double share) { onWeightDone(done + share * weight); })) break;
    done += weight;
  }
  for (const Branch& branch : pass.branches) {
    Meter::restartStopwatch();
    branch.sink->finish(workers);
    branch.meter->lap();
  }
}

}  // namespace

std::uint64_t weightOf(const Stream& stream) {
  std::uint64_t weight = 0;
  for (const Leg& leg : stream) weight += leg.source->weight();
  return weight;
}

ChunkPlace currentChunk() { return chunkOfThread; }

ChunkPlace runPasses(std::span<const Pass> passes, const Workers& workers) {
  double total = 1;
  for (const Pass& pass : passes) total += static_cast<double>(weightOf(pass.stream));
  double done = 0;
  ChunkPlace last;
  for (const Pass& pass : passes) {
    runPass(pass, workers, last, [&](double weight) { workers.reportProgress((done + weight) / total); });
    done += static_cast<double>(weightOf(pass.stream));
  }
  return last;
}

}  // namespace tenon

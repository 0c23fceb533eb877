// The three roles in a running plan. One worker takes a chunk of a source through every operator and into the
// sinks while its rows are in cache. Faults travel as a thrown Failure.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "core/exec/workers.hpp"
#include "core/table/batch.hpp"

namespace tenon {

/// The most rows that an operator puts into a batch of its own making.
inline constexpr std::size_t kBatchRows = 8192;

using Emit = std::function<void(Batch)>;

class Source {
 public:
  virtual ~Source() = default;
  /// Roughly how many bytes it holds. Known before anything runs.
  virtual std::uint64_t weight() const = 0;
  /// Called once the passes before it are done, and returns the number of chunks. Each row is expected to
  /// become `expansion` rows, so chunks should be that much smaller than usual.
  virtual std::size_t divide(double expansion) = 0;
  /// Workers call this at the same time, each for another chunk.
  virtual void read(std::size_t chunk, const Emit& emit) const = 0;
};

/// Turns a batch into any number of batches. Workers call it at the same time.
class Operator {
 public:
  virtual ~Operator() = default;
  virtual void apply(Batch batch, const Emit& emit) const = 0;
  /// How many rows one row is expected to become.
  virtual double expansion() const { return 1; }
};

using Operators = std::vector<std::shared_ptr<const Operator>>;

/// Takes rows in parts, so that the heavy work is parallel and the result is the same at any thread count.
class Sink {
 public:
  /// Consecutive rows of one chunk. Only one thread at a time uses a part.
  class Part {
   public:
    virtual ~Part() = default;
    /// On the worker that the part was made for.
    virtual void add(const Batch& batch) = 0;
    /// Whether it should be committed before it takes more.
    virtual bool isFull() const { return false; }
    /// Parts commit one at a time, in the order of their rows. Keep this short.
    virtual void commit() = 0;
    /// After `commit`, in parallel again.
    virtual void complete() {}
  };

  virtual ~Sink() = default;
  virtual std::unique_ptr<Part> newPart(std::size_t worker) = 0;
  /// Asked after each commit: true if no more rows are wanted.
  virtual bool isSatisfied() const { return false; }
  /// After the last part.
  virtual void finish(const Workers& /*workers*/) {}
};

struct Leg {
  std::shared_ptr<Source> source;
  Operators operators;
};

/// The rows of its legs, one leg after the other: the inputs of a Flatten, or a join and then its unmatched
/// rows.
using Stream = std::vector<Leg>;

class Meter;

struct Branch {
  Operators operators;
  std::shared_ptr<Sink> sink;
  std::shared_ptr<const Meter> meter;  ///< Charged for the sink's time.
};

/// One reading of a stream, which feeds every branch.
struct Pass {
  Stream stream;
  std::vector<Branch> branches;
};

}  // namespace tenon

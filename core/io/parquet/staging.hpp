#pragma once

#include <map>
#include <mutex>

#include "core/io/parquet/layout.hpp"
#include "core/io/parquet/piece.hpp"
#include "core/table/batch.hpp"

namespace tenon::pq {

/// Turns batches into pieces, which may point into it. Workers use it at the same time.
class Stager {
 public:
  explicit Stager(const Layout& layout) : layout_(layout) {}

  /// A piece for each leaf. Throws Failure for a value that is not of its field's type.
  std::vector<Piece> stage(const Batch& batch);

 private:
  Piece stageLeaf(const Column& column, std::size_t leaf);
  /// Null unless the column selects from a small table whose values can all be shared.
  const SharedDictionary* dictionaryOf(const Column& column, std::size_t leaf);

  const Layout& layout_;
  std::mutex mutex_;
  std::map<std::pair<std::size_t, SharedValues>, std::optional<SharedDictionary>> dictionaries_;
};

}  // namespace tenon::pq

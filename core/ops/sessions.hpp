// Sessions take shape only where rows are grouped: those windows of a key that overlap become one. So the
// rows are read twice, to learn the sessions and then to be put in them. They have the columns of
// windows.hpp.
#pragma once

#include <unordered_map>

#include "core/ops/join_keys.hpp"
#include "core/ops/keys.hpp"
#include "core/ops/windows.hpp"

namespace tenon {

class SessionTable : public std::enable_shared_from_this<SessionTable> {
 public:
  explicit SessionTable(NullKeys nulls) : nulls_(nulls) {}

  /// Takes the windows of one input. All such passes must be done before a merger runs.
  std::shared_ptr<Sink> makeSink(std::vector<KeyColumn> keys);

  /// Replaces each row's window by its session. A row whose key matches nothing keeps its own.
  std::shared_ptr<const Operator> makeMerger(std::vector<KeyColumn> keys);

 private:
  class Collector;
  class Merger;
  struct KeyHash {
    std::size_t operator()(const Key& key) const { return hashKey(key); }
  };
  struct Span {
    std::int64_t start = 0;
    std::int64_t end = 0;
  };

  Buffer<Key> keysOf(const Batch& batch, const std::vector<KeyColumn>& keys, TextArena& arena) const;
  void add(const Batch& batch, const std::vector<KeyColumn>& keys);
  void mergeOverlaps();

  NullKeys nulls_;
  TextArena longKeys_;
  std::unordered_map<Key, std::vector<Span>, KeyHash> spans_;
};

}  // namespace tenon

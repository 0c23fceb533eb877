// Work that a later preview can reuse: joins' tables, Combines' results, row counts. A key is made from a
// step's fingerprint, so an entry is never stale; it is just no longer asked for.
#pragma once

#include <cstdint>
#include <list>
#include <memory>
#include <mutex>
#include <string>
#include <unordered_map>

namespace tenon {

/// Bounded, with the least recently used out first. Thread-safe.
class ResultCache {
 public:
  struct Entry {
    std::string key;  ///< Starts with a word for the type of `value`.
    std::shared_ptr<const void> value;
    std::size_t bytes = 0;
    std::uint64_t fileBytes = 0;  ///< Of spill files, which go with the entry.
  };

  /// For the entries that are added from now on.
  void fitWithin(std::uint64_t limitBytes);

  void add(Entry entry);

  template <class T>
  std::shared_ptr<const T> find(const std::string& key) {
    return std::static_pointer_cast<const T>(findAny(key));
  }

 private:
  static constexpr std::uint64_t kMostBytes = std::uint64_t{2} << 30U;

  std::shared_ptr<const void> findAny(const std::string& key);

  std::mutex mutex_;
  std::list<Entry> entries_;  ///< Most recently used first.
  std::unordered_map<std::string, std::list<Entry>::iterator> places_;
  std::size_t bytes_ = 0;
  std::uint64_t fileBytes_ = 0;
  std::uint64_t mostBytes_ = kMostBytes;
};

}  // namespace tenon

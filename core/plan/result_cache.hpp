// Work that a later preview can reuse: joins' tables, Combines' results, row counts. A key is made from a
// step's fingerprint, so an entry is never stale; it is just no longer asked for.
#pragma once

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
  };

  void add(Entry entry);

  template <class T>
  std::shared_ptr<const T> find(const std::string& key) {
    return std::static_pointer_cast<const T>(findAny(key));
  }

 private:
  std::shared_ptr<const void> findAny(const std::string& key);

  std::mutex mutex_;
  std::list<Entry> entries_;  ///< Most recently used first.
  std::unordered_map<std::string, std::list<Entry>::iterator> places_;
  std::size_t bytes_ = 0;
};

}  // namespace tenon

#include "core/plan/result_cache.hpp"

namespace tenon {

void ResultCache::add(Entry entry) {
  constexpr std::size_t kMostBytes = std::size_t{2} << 30U;
  constexpr std::size_t kBytesPerEntry = 1U << 16U;  // Bounds the number of tiny entries too.
  const std::scoped_lock lock(mutex_);
  if (places_.contains(entry.key)) return;
  entry.bytes += kBytesPerEntry;
  bytes_ += entry.bytes;
  entries_.push_front(std::move(entry));
  places_[entries_.front().key] = entries_.begin();
  // The newest stays whatever its size: it was in memory a moment ago, and is the likeliest to be wanted
  // next.
  for (; bytes_ > kMostBytes && entries_.size() > 1; entries_.pop_back()) {
    bytes_ -= entries_.back().bytes;
    places_.erase(entries_.back().key);
  }
}

std::shared_ptr<const void> ResultCache::findAny(const std::string& key) {
  const std::scoped_lock lock(mutex_);
  const auto place = places_.find(key);
  if (place == places_.end()) return nullptr;
  entries_.splice(entries_.begin(), entries_, place->second);
  return place->second->value;
}

}  // namespace tenon

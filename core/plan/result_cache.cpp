#include "core/plan/result_cache.hpp"

#include <algorithm>

namespace tenon {

void ResultCache::fitWithin(std::uint64_t limitBytes) {
  constexpr std::uint64_t kLeastBytes = 4U << 20U;
  const std::scoped_lock lock(mutex_);
  mostBytes_ = std::clamp(limitBytes / 2, kLeastBytes, kMostBytes);
}

void ResultCache::add(Entry entry) {
  constexpr std::uint64_t kMostFileBytes = std::uint64_t{8} << 30U;
  constexpr std::uint64_t kMostSpilledEntries = 32;  // Each keeps a few files open.
  constexpr std::size_t kBytesPerEntry = 1U << 16U;  // Bounds the number of tiny entries too.
  const std::scoped_lock lock(mutex_);
  if (places_.contains(entry.key)) return;
  entry.bytes += kBytesPerEntry;
  if (entry.fileBytes > 0) entry.fileBytes = std::max(entry.fileBytes, kMostFileBytes / kMostSpilledEntries);
  bytes_ += entry.bytes;
  fileBytes_ += entry.fileBytes;
  entries_.push_front(std::move(entry));
  places_[entries_.front().key] = entries_.begin();
  // The newest stays whatever its size: it was in memory a moment ago, and is the likeliest to be wanted
  // next.
  const bool addsFiles = entries_.front().fileBytes > 0;
  for (auto oldest = std::prev(entries_.end()); oldest != entries_.begin();) {
    const auto old = oldest--;
    if (bytes_ <= mostBytes_ && (!addsFiles || fileBytes_ <= kMostFileBytes)) break;
    if (bytes_ <= mostBytes_ && old->fileBytes == 0) continue;
    bytes_ -= old->bytes;
    fileBytes_ -= old->fileBytes;
    places_.erase(old->key);
    entries_.erase(old);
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

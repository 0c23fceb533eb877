#include "core/io/table_cache.hpp"

#include <algorithm>

#include "core/io/table_set.hpp"

namespace tenon {

std::shared_ptr<const Table> TableCache::open(const TableRequest& request, std::size_t chunkBytes,
                                              const Workers& workers) {
  constexpr std::size_t kMostEntries = 4096;

  const std::string key = request.path.string() + '\0' + request.settings + '\0' + std::to_string(chunkBytes);
  const platform::FileStamp stamp = stampOfFiles(request.files);
  std::unique_lock lock(mutex_);
  if (auto known = find(key, stamp)) return known;
  lock.unlock();

  auto table = openTableSet(request.files, request.open, chunkBytes, workers);

  lock.lock();
  // Another thread may have opened it meanwhile, and be scanning the one that it got.
  if (auto known = find(key, stamp)) return known;
  // Older versions go whatever their settings, since each may hold an unpacked copy on disk.
  entries_.remove_if([&](const Entry& entry) {
    return entry.key == key || (entry.path == request.path && entry.table->stamp() != stamp);
  });
  entries_.push_front({request.path, key, table});
  if (entries_.size() > kMostEntries) entries_.pop_back();
  return table;
}

std::shared_ptr<const Table> TableCache::find(const std::string& key, const platform::FileStamp& stamp) {
  const auto known = std::ranges::find(entries_, key, &Entry::key);
  if (known == entries_.end() || known->table->stamp() != stamp) return nullptr;
  entries_.splice(entries_.begin(), entries_, known);
  return known->table;
}

void TableCache::verify(const std::shared_ptr<const Table>& table, const Workers& workers) {
  auto scanned = table->scanned(workers);
  const std::scoped_lock lock(mutex_);
  if (const auto entry = std::ranges::find(entries_, table, &Entry::table); entry != entries_.end())
    entry->table = std::move(scanned);
}

}  // namespace tenon

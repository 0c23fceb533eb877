#include "core/io/excel/sheet_cache.hpp"

#include "core/base/files.hpp"
#include "core/io/excel/workbook.hpp"

namespace tenon::excel {
namespace {

constexpr std::size_t kCachedSheetBytes = std::size_t{1} << 30U;

void requireVersion(const SheetCache::Key& key) {
  if (openInput(key.path).stamp() != key.stamp) throw fileChanged(key.path);
}

}  // namespace

std::shared_ptr<const Sheet> SheetCache::load(const Key& key, const Workers& workers) {
  requireVersion(key);
  std::unique_lock lock(mutex_);
  for (auto entry = entries_.begin(); entry != entries_.end(); ++entry) {
    if (entry->key != key && Key{entry->key.path, entry->key.stamp, entry->sheet->name} != key) continue;
    entries_.splice(entries_.begin(), entries_, entry);
    return entry->sheet;
  }
  entries_.remove_if(
      [&](const Entry& entry) { return entry.key.path == key.path && entry.key.stamp != key.stamp; });
  lock.unlock();

  auto sheet = std::make_shared<const Sheet>(readSheet(key.path, key.sheetName, workers));
  requireVersion(key);

  lock.lock();
  std::size_t heldBytes = sheet->heldBytes();
  entries_.remove_if(
      [&](const Entry& entry) { return (heldBytes += entry.sheet->heldBytes()) > kCachedSheetBytes; });
  entries_.push_front({key, sheet});
  return sheet;
}

}  // namespace tenon::excel

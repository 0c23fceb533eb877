#include "ui/jobs/memory_setting.hpp"

#include <QSettings>

#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr auto kMemoryBytesKey = "memory/bytes";
constexpr auto kSpillFolderKey = "memory/spillFolder";

}  // namespace

MemoryLimit memorySetting() {
  const QSettings settings;
  const std::uint64_t bytes = settings.value(kMemoryBytesKey).toULongLong();
  return {bytes == 0 ? 0 : std::max(bytes, kLeastMemoryBytes),
          toPath(settings.value(kSpillFolderKey).toString())};
}

void setMemorySetting(const MemoryLimit& limit) {
  QSettings settings;
  settings.setValue(kMemoryBytesKey, qulonglong{limit.bytes});
  settings.setValue(kSpillFolderKey, pathToQt(limit.spillFolder));
}

}  // namespace tenon::ui

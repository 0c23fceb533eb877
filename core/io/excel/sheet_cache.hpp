// Parsed sheets, so that trying another range in the editor does not parse the file again. Tables do not hold
// their sheets: a table is kept for each version of a step's config, and memory would grow with every edit.
#pragma once

#include <filesystem>
#include <list>
#include <mutex>

#include "core/exec/workers.hpp"
#include "core/io/excel/sheet.hpp"

namespace tenon::excel {

/// Thread-safe.
class SheetCache {
 public:
  struct Key {
    std::filesystem::path path;
    platform::FileStamp stamp;
    std::optional<std::string> sheetName;
    bool operator==(const Key&) const = default;
  };

  /// Throws Failure, also if the file is no longer that version.
  std::shared_ptr<const Sheet> load(const Key& key, const Workers& workers);

 private:
  struct Entry {
    Key key;
    std::shared_ptr<const Sheet> sheet;
  };

  std::mutex mutex_;
  std::list<Entry> entries_;  ///< Most recently used first.
};

}  // namespace tenon::excel

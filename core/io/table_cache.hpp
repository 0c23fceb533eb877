// What has been learnt of data files, kept until they change, so that each is scanned at most once.
#pragma once

#include <list>
#include <mutex>

#include "core/io/table.hpp"

namespace tenon {

struct TableRequest {
  std::filesystem::path path;                ///< As the step names it.
  std::vector<std::filesystem::path> files;  ///< Those that it stands for.
  std::string settings;                      ///< Differs whenever `open` would read the file differently.
  TableFactory open;
};

/// Thread-safe. Failures throw Failure.
class TableCache {
 public:
  std::shared_ptr<const Table> open(const TableRequest& request, std::size_t chunkBytes,
                                    const Workers& workers);

  /// Scans the table, so that `open` gives the verified one from now on.
  void verify(const std::shared_ptr<const Table>& table, const Workers& workers);

 private:
  struct Entry {
    std::filesystem::path path;
    std::string key;
    std::shared_ptr<const Table> table;
  };
  /// With the mutex held.
  std::shared_ptr<const Table> find(const std::string& key, const platform::FileStamp& stamp);

  std::mutex mutex_;
  std::list<Entry> entries_;  ///< Most recently used first.
};

}  // namespace tenon

// Where a file's text can be read at any offset, as UTF-8: in the file itself, or in a nameless copy on disk.
#pragma once

#include <memory>
#include <mutex>
#include <vector>

#include "core/base/files.hpp"
#include "core/exec/workers.hpp"

namespace tenon {

/// Of one version of a file. Immutable.
struct StoredText {
  std::filesystem::path path;
  platform::FileStamp stamp;
  std::string encoding;
  std::uint64_t size = 0;
  std::shared_ptr<const platform::File> copy = nullptr;  ///< Null if the file itself will do.
  std::uint64_t offsetInCopy = 0;
};

/// The copies that one store makes share a file for each thread, so that any number of them take few
/// descriptors. A copy that is still in use anywhere is not made again. Thread-safe; failures throw Failure.
class TextStore {
 public:
  /// `encoding` is canonical, or empty if the user gave none.
  explicit TextStore(std::string encoding = {}) : encoding_(std::move(encoding)) {}

  /// `workers` may stop it.
  std::shared_ptr<const StoredText> open(const std::filesystem::path& path, const Workers* workers = nullptr);

 private:
  struct Scratch {
    std::shared_ptr<const platform::File> file;
    std::uint64_t size = 0;
  };

  Scratch takeScratch();

  std::string encoding_;
  std::mutex mutex_;
  std::vector<Scratch> idle_;
};

}  // namespace tenon

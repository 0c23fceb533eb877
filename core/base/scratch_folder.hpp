// Temporary files that need a name. A killed process cannot remove them, so the next one that works in the
// same place does: each folder is locked for as long as its owner lives, and one that can be locked is
// abandoned.
#pragma once

#include <filesystem>
#include <optional>

#include "core/base/descriptor.hpp"

namespace tenon::platform {

/// A new hidden folder that only this user can enter, removed with all that it holds.
class ScratchFolder {
 public:
  /// Also removes the abandoned ones in `parent`. Throws std::system_error.
  explicit ScratchFolder(const std::filesystem::path& parent = std::filesystem::temp_directory_path());
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder();

  const std::filesystem::path& path() const { return path_; }

 private:
  bool claim(const std::filesystem::path& root);

  std::filesystem::path path_;
  std::optional<Descriptor> lock_;
};

/// Removes this user's scratch folders in `parent` whose processes are gone.
void removeAbandonedScratch(const std::filesystem::path& parent);

}  // namespace tenon::platform

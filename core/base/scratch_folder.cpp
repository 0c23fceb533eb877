#include "core/base/scratch_folder.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

namespace tenon::platform {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kScratchPrefix = ".tenon-scratch-";
constexpr std::string_view kScratchLock = "lock";
constexpr std::string_view kScratchFiles = "files";

// The lock goes after the files, so a removal that is cut short can be taken up again.
void removeScratch(const fs::path& root) {
  std::error_code ignored;
  fs::remove_all(root / kScratchFiles, ignored);
  fs::remove(root / kScratchLock, ignored);
  fs::remove(root, ignored);
}

bool isOwnFolder(const fs::path& path) {
  struct stat status{};
  return ::lstat(path.c_str(), &status) == 0 && S_ISDIR(status.st_mode) && status.st_uid == ::geteuid();
}

void removeIfAbandoned(const fs::path& root) {
  try {
    if (!fs::exists(root / kScratchLock))
      fs::remove(root);  // Only if empty. If it is just being made, its maker starts again.
    else if (const auto lock = tryLock(root / kScratchLock))
      removeScratch(root);
  } catch (const std::system_error&) {  // NOLINT(bugprone-empty-catch): when in doubt, it stays.
  }
}

}  // namespace

void removeAbandonedScratch(const fs::path& parent) {
  std::error_code error;
  for (fs::directory_iterator entry(parent, error), end; !error && entry != end; entry.increment(error))
    if (entry->path().filename().native().starts_with(kScratchPrefix) && isOwnFolder(entry->path()))
      removeIfAbandoned(entry->path());
}

ScratchFolder::ScratchFolder(const fs::path& parent) {
  removeAbandonedScratch(parent);
  std::string root;
  for (bool isOurs = false; !isOurs; isOurs = claim(root)) {
    root = (fs::absolute(parent) / kScratchPrefix).string() + "XXXXXX";
    if (::mkdtemp(root.data()) == nullptr) throw std::system_error(errno, std::generic_category());
  }
  path_ = fs::path(root) / kScratchFiles;
  if (::mkdir(path_.c_str(), S_IRWXU) < 0) {
    const int cause = errno;
    removeScratch(root);
    throw std::system_error(cause, std::generic_category());
  }
}

// False if another process took the new folder for an abandoned one.
bool ScratchFolder::claim(const fs::path& root) {
  try {
    if (auto lock = tryLock(root / kScratchLock)) lock_.emplace(*std::move(lock));
    return lock_.has_value();
  } catch (const std::system_error& error) {
    // On a file system without locks the folder goes unlocked, and nobody can take it for abandoned.
    return error.code() != std::errc::no_such_file_or_directory;
  }
}

// NFS keeps a removed file under another name while it is open, so the folder goes only after its lock is
// closed.
ScratchFolder::~ScratchFolder() {
  removeScratch(path_.parent_path());
  lock_.reset();
  std::error_code ignored;
  fs::remove(path_.parent_path(), ignored);
}

}  // namespace tenon::platform

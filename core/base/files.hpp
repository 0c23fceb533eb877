// Files that are read whole or replaced whole, with failures as diagnostics.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>

#include "core/base/diagnostic.hpp"
#include "core/base/open_file.hpp"
#include "core/base/scratch_folder.hpp"

namespace tenon {

/// Opens a regular file. For a missing one, the Failure suggests a neighbour with a similar name.
platform::File openInput(const std::filesystem::path& path);

/// Fills `bytes` from an input, and throws Failure unless the file is still as `stamp` says.
void readUnchanged(const platform::File& file, const std::filesystem::path& path,
                   const platform::FileStamp& stamp, std::uint64_t offset, std::span<char> bytes);
Failure fileChanged(const std::filesystem::path& path);

/// Where large copies of inputs go: `$TMPDIR`, or else `/var/tmp`, which unlike `/tmp` is on a disk.
std::filesystem::path folderForCopies();
Failure noScratchSpace(const std::string& input, const std::error_code& cause);

enum class Readers : std::uint8_t { AsUsual, OwnerOnly };

/// These two are for documents and other small files. Writing is atomic.
Result<std::string> readFile(const std::filesystem::path& path);
Result<void> writeFile(const std::filesystem::path& path, std::string_view text,
                       Readers readers = Readers::AsUsual);
/// `writeFile` that throws.
void putFile(const std::filesystem::path& path, std::string_view text);

/// Readers of `path` see the old contents or the new, never a part: the bytes go to a scratch folder beside
/// it, from which `commit` moves them. The folder keeps them private meanwhile, so the file itself can have
/// the permissions that any new one would get. Missing folders are made, a link is followed, and an old
/// file's permissions are kept. Failures throw Failure.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& path, Readers readers = Readers::AsUsual);

  /// Any thread may write a range of its own.
  void write(std::uint64_t offset, std::string_view bytes) const;
  /// For a large file that one thread at a time writes, roughly in order. It sets room aside as it goes.
  void writeGrowing(std::uint64_t offset, std::span<const std::string_view> pieces);
  /// Waits until the bytes would outlast a power cut. An output can be made again, so a run does not.
  void sync() const;
  /// Surfaces late write errors, so that a run can close all its outputs before it replaces any.
  void close();
  void commit();

 private:
  std::filesystem::path path_;
  std::optional<platform::ScratchFolder> scratch_;
  std::filesystem::path temporary_;
  std::optional<platform::File> file_;
  std::uint64_t grownSize_ = 0;
  std::uint64_t setAside_ = 0;
};

}  // namespace tenon

// Failures throw std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "core/base/descriptor.hpp"

namespace tenon::platform {

/// Differs whenever a file's contents may.
struct FileStamp {
  std::uint64_t identity = 0;
  std::uint64_t size = 0;
  std::int64_t changedNanoseconds = 0;
  bool operator==(const FileStamp&) const = default;
};

/// An open file that any number of threads may read or write at offsets of their own.
class File {
 public:
  static File openToRead(const std::filesystem::path& path);
  /// Fails if the name is taken.
  static File create(const std::filesystem::path& path);
  /// A private file in `folder` that has no name, and so goes when it is closed or the process dies.
  static File createScratch(const std::filesystem::path& folder);

  FileStamp stamp() const;
  /// Fills `bytes` unless the file ends first, and returns how many it read.
  std::size_t read(std::uint64_t offset, std::span<char> bytes) const;
  void write(std::uint64_t offset, std::string_view bytes) const;
  /// The pieces one after the other, in as few calls as it can.
  void write(std::uint64_t offset, std::span<const std::string_view> pieces) const;
  /// A hint that makes writing to this range cheaper. `resize` gives back what lies past the end.
  void setAside(std::uint64_t offset, std::uint64_t count) const;
  void resize(std::uint64_t size) const;
  /// Sends the bytes on their way to the disk, and does not wait.
  void startSync() const;
  void sync() const;
  /// Reports the late write errors that the destructor would swallow.
  void close();

 private:
  explicit File(int descriptor) : descriptor_(descriptor) {}
  Descriptor descriptor_;
};

}  // namespace tenon::platform

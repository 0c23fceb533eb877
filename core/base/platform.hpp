// Every call to the operating system that the standard library lacks. Failures throw std::system_error.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string_view>
#include <utility>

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

  File(File&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
  File& operator=(File&& other) = delete;
  ~File();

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
  int descriptor_;
};

/// Large blocks come on huge pages, which more than doubles the speed of a large join.
void* allocate(std::size_t bytes);
/// Keeps the first `usedBytes`. A large block moves without being copied.
void* reallocate(void* memory, std::size_t oldBytes, std::size_t newBytes, std::size_t usedBytes);
void release(void* memory, std::size_t bytes) noexcept;

/// Makes Ctrl+C and the like call `handler`, which runs as a signal handler; a second Ctrl+C ends the
/// process. Writing to a closed pipe or past a size limit then fails instead of ending it, so that it can
/// clean up.
void onInterrupt(void (*handler)(int));

std::filesystem::path executablePath();
/// Loads a shared library for good. Throws std::runtime_error.
void* loadSymbol(const std::filesystem::path& library, const char* name);

enum class StandardStream : std::uint8_t { Output, Error };
/// The width in characters, or nothing if the stream is not a terminal.
std::optional<std::size_t> terminalWidth(StandardStream stream);

}  // namespace tenon::platform

// An output that many workers fill in order. Writes to one file take turns in the kernel, so a worker that
// finds another writing leaves its bytes to that one and goes back to work. Writes end on round offsets,
// which lets the kernel use large pages and halves their cost.
#pragma once

#include <deque>
#include <mutex>

#include "core/base/buffer.hpp"
#include "core/base/files.hpp"

namespace tenon {

/// Thread-safe. Failures throw Failure.
class FileAppender {
 public:
  explicit FileAppender(const std::filesystem::path& path) : file_(path) {}

  /// Only queues the bytes, so it is quick.
  void add(Buffer<char> bytes);
  /// Call it after each `add`. It waits only if the disk has fallen far behind.
  void writeSome();

  /// As for AtomicFile.
  void close();
  void commit() { file_.commit(); }

 private:
  std::uint64_t addedSize();
  void writeUpTo(std::uint64_t end);

  std::mutex writeMutex_;  // Held by the one who writes.
  AtomicFile file_;

  std::mutex queueMutex_;  // Guards what follows.
  std::deque<Buffer<char>> queue_;
  std::uint64_t queueStart_ = 0;  ///< The offset of the queue's first byte, which may be written already.
  std::uint64_t written_ = 0;
  std::uint64_t added_ = 0;
};

}  // namespace tenon

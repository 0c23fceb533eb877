// An output that many workers fill in order. Writes to one file take turns in the kernel, so a worker that
// finds another writing goes back to work and writes later. Writes are blocks at round offsets, which lets
// the kernel use large pages and halves their cost. A block waits a while for the thread that made most of
// it, since moving it to another core's cache can cost as much as making it.
#pragma once

#include <memory>
#include <mutex>
#include <thread>
#include <vector>

#include "core/base/buffer.hpp"
#include "core/base/files.hpp"

namespace tenon {

/// Thread-safe. Failures throw Failure, and leave a file that must not be committed.
class FileAppender {
 public:
  explicit FileAppender(const std::filesystem::path& path) : file_(path) {}

  /// Only queues the bytes, so it is quick.
  void add(Buffer<char> bytes, std::thread::id maker = std::this_thread::get_id());
  /// Call it after each `add`. It waits only if the disk has fallen far behind.
  void writeSome();

  /// As for AtomicFile.
  void close();
  void commit() { file_.commit(); }

 private:
  struct Block {
    std::uint64_t offset = 0;
    std::vector<std::string_view> pieces;
    std::vector<std::shared_ptr<const Buffer<char>>> holders;
    std::size_t largestPiece = 0;
    std::thread::id maker;  ///< Of that piece.
  };

  /// Lets the maker free its bytes, and so get that memory again. Bytes of under a block are as likely to be
  /// written by another thread, and are better left to that one.
  struct Loan {
    std::shared_ptr<const Buffer<char>> bytes;
    std::uint64_t offset = 0;
    std::thread::id maker;
  };

  bool isOverdue(std::uint64_t offset) const;
  bool isFarBehind();
  void endLoans();
  std::vector<Block> takeBlocksToWrite();

  std::mutex writeMutex_;  // Held by the one who writes.
  AtomicFile file_;

  std::mutex queueMutex_;  // Guards what follows.
  std::vector<Block> full_;
  Block open_;
  std::vector<Loan> loans_;
  std::uint64_t added_ = 0;
};

}  // namespace tenon

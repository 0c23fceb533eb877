#include "core/base/file_appender.hpp"

#include <algorithm>
#include <vector>

namespace tenon {
namespace {

constexpr std::uint64_t kRoundOffset = std::uint64_t{256} << 10U;
constexpr std::uint64_t kMostQueued = std::uint64_t{4} << 20U;

}  // namespace

void FileAppender::add(Buffer<char> bytes) {
  const std::scoped_lock lock(queueMutex_);
  added_ += bytes.size();
  if (!bytes.empty()) queue_.push_back(std::move(bytes));
}

std::uint64_t FileAppender::addedSize() {
  const std::scoped_lock lock(queueMutex_);
  return added_;
}

void FileAppender::writeSome() {
  std::unique_lock turn(writeMutex_, std::try_to_lock);
  if (!turn) {
    if (const std::scoped_lock lock(queueMutex_); added_ - written_ < kMostQueued) return;
    turn.lock();
  }
  writeUpTo(addedSize() / kRoundOffset * kRoundOffset);
}

void FileAppender::close() {
  const std::scoped_lock turn(writeMutex_);
  writeUpTo(addedSize());
  file_.close();
}

void FileAppender::writeUpTo(std::uint64_t end) {
  std::vector<std::string_view> pieces;
  std::vector<Buffer<char>> finished;
  std::unique_lock lock(queueMutex_);
  while (written_ < end) {
    Buffer<char>& first = queue_.front();
    pieces.push_back(std::string_view(first).substr(written_ - queueStart_, end - written_));
    written_ += pieces.back().size();
    if (written_ < queueStart_ + first.size()) break;
    queueStart_ = written_;
    finished.push_back(std::move(first));
    queue_.pop_front();
  }
  lock.unlock();
  file_.append(pieces);
}

}  // namespace tenon

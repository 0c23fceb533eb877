#include "core/base/file_appender.hpp"

#include <algorithm>

namespace tenon {
namespace {

constexpr std::uint64_t kBlockBytes = std::uint64_t{256} << 10U;
constexpr std::uint64_t kMostQueued = std::uint64_t{4} << 20U;

}  // namespace

void FileAppender::add(Buffer<char> bytes, std::thread::id maker) {
  const auto holder = std::make_shared<const Buffer<char>>(std::move(bytes));
  const std::scoped_lock lock(queueMutex_);
  if (holder->size() > kBlockBytes) loans_.push_back({holder, added_, maker});
  for (std::string_view left(*holder); !left.empty();) {
    const std::string_view piece = left.substr(0, open_.offset + kBlockBytes - added_);
    if (piece.size() > open_.largestPiece) {
      open_.largestPiece = piece.size();
      open_.maker = maker;
    }
    open_.pieces.push_back(piece);
    open_.holders.push_back(holder);
    left.remove_prefix(piece.size());
    added_ += piece.size();
    if (added_ % kBlockBytes == 0) full_.push_back(std::exchange(open_, {.offset = added_}));
  }
}

void FileAppender::writeSome() {
  if (std::unique_lock turn(writeMutex_, std::try_to_lock); turn || isFarBehind()) {
    if (!turn) turn.lock();
    for (const Block& block : takeBlocksToWrite()) file_.writeGrowing(block.offset, block.pieces);
  }
  endLoans();
}

void FileAppender::close() {
  const std::scoped_lock lock(writeMutex_, queueMutex_);
  full_.push_back(std::exchange(open_, {.offset = added_}));
  for (const Block& block : std::exchange(full_, {})) file_.writeGrowing(block.offset, block.pieces);
  loans_.clear();
  file_.close();
}

bool FileAppender::isOverdue(std::uint64_t offset) const { return added_ - offset > kMostQueued; }

bool FileAppender::isFarBehind() {
  const std::scoped_lock lock(queueMutex_);
  return !full_.empty() && isOverdue(full_.front().offset);
}

void FileAppender::endLoans() {
  std::vector<Loan> ended;  // Freed after the lock is given up.
  const std::scoped_lock lock(queueMutex_);
  for (Loan& loan : std::exchange(loans_, {})) {
    const bool isBack = loan.maker == std::this_thread::get_id() && loan.bytes.use_count() == 1;
    (isBack || isOverdue(loan.offset) ? ended : loans_).push_back(std::move(loan));
  }
}

std::vector<FileAppender::Block> FileAppender::takeBlocksToWrite() {
  const std::scoped_lock lock(queueMutex_);
  std::vector<Block> taken;
  for (Block& block : std::exchange(full_, {}))
    (block.maker == std::this_thread::get_id() || isOverdue(block.offset) ? taken : full_)
        .push_back(std::move(block));
  return taken;
}

}  // namespace tenon

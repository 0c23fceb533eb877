#pragma once

#include <algorithm>
#include <string_view>
#include <vector>

#include "core/base/buffer.hpp"

namespace tenon {

/// Bytes that keep their address for as long as the arena lives, with kPadding after them. One thread at a
/// time.
class TextArena {
 public:
  char* allocate(std::size_t size) {
    if (size >= static_cast<std::size_t>(end_ - next_)) [[unlikely]]
      addBlock(size);
    return std::exchange(next_, next_ + size);
  }

  std::string_view copy(std::string_view text) {
    char* bytes = allocate(text.size());
    std::ranges::copy(text, bytes);
    return {bytes, text.size()};
  }

  std::size_t heldBytes() const {
    std::size_t bytes = 0;
    for (const Buffer<char>& block : blocks_) bytes += block.size();
    return bytes;
  }
  std::size_t usedBytes() const { return heldBytes() - static_cast<std::size_t>(end_ - next_); }

 private:
  static constexpr std::size_t kLargestBlock = std::size_t{16} << 20U;

  void addBlock(std::size_t size) {
    blockBytes_ = std::min(blockBytes_ * 4, kLargestBlock);
    Buffer<char>& block = blocks_.emplace_back(std::max(size + 1, blockBytes_ - kPadding));
    next_ = block.begin();
    end_ = block.end();
  }

  std::vector<Buffer<char>> blocks_;
  std::size_t blockBytes_ = 1024;
  char* next_ = nullptr;
  char* end_ = nullptr;
};

/// Empty text that has the padding that every text in a column needs.
inline constexpr char kBlankBytes[kPadding] = {};  // NOLINT(modernize-avoid-c-arrays)
inline constexpr std::string_view kNoText{kBlankBytes, 0};

inline constexpr std::size_t kCopyStep = 32;

/// Unlike memcpy, it is one move in code that is compiled for vectors of that width.
inline void copyStep(char* to, const char* from) {
  using Step [[gnu::vector_size(kCopyStep), gnu::aligned(1), gnu::may_alias]] = char;
  *reinterpret_cast<Step*>(to) = *reinterpret_cast<const Step*>(from);
}

/// Copies in whole vectors, so both sides need kPadding. Returns the end of the copy.
inline char* copyPadded(char* to, std::string_view text) {
  copyStep(to, text.data());
  for (std::size_t done = kCopyStep; done < text.size(); done += kCopyStep)
    copyStep(to + done, text.data() + done);
  return to + text.size();
}

}  // namespace tenon

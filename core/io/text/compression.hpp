// Gzip and Zstandard. In both, packed pieces may follow one another in a file.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <stdexcept>

#include "core/base/buffer.hpp"
#include "core/io/file_name.hpp"

namespace tenon {

/// Appends `text` as one whole piece, so that threads can each pack their own.
void appendPacked(Buffer<char>& out, std::string_view text, Compression compression);

/// `.gz` or `.zst` if the bytes start as such a file does, else empty.
std::string_view extensionOfPacking(std::string_view start);

/// Says what is wrong with packed bytes.
struct BadPacking : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Unpacker {
 public:
  /// For Compression::None it copies.
  static std::unique_ptr<Unpacker> make(Compression compression);
  virtual ~Unpacker() = default;

  /// Takes bytes from the front of `packed` and returns how many it put in `out`. Throws BadPacking.
  virtual std::size_t unpack(std::string_view& packed, std::span<char> out) = 0;
  /// Whether the file may end here.
  virtual bool isBetweenPieces() const = 0;
};

}  // namespace tenon

#pragma once

#include <span>

#include "core/io/parquet/arrow_module.hpp"
#include "core/io/parquet/piece.hpp"

namespace tenon::pq {

struct PageDictionary {
  Buffer<char> plain;  ///< The body of the dictionary page.
  std::size_t size = 0;
  Buffer<RowId> codeOf;    ///< For each of the pieces' numbers. Empty if those are the codes.
  std::int64_t least = 0;  ///< The integer of the number 0.
  bool hasCloseIntegers = false;

  void writeCodes(const Piece& piece, RowId* out) const;
};

/// Nothing unless a dictionary pays. It holds only values of these rows, since the rest of a join's table
/// must not get into the file.
std::optional<PageDictionary> chooseDictionary(std::span<Piece> pieces, const Storage& storage);

/// Whether the piece holds its values as integers less `least`.
inline bool isNarrow(const Piece& piece) { return piece.numbers && piece.dictionary == nullptr; }

/// Adds the piece's values to `out` as PLAIN, however it holds them.
void appendValuesOf(const Piece& piece, std::size_t width, Buffer<char>& out);

}  // namespace tenon::pq

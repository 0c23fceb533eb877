#pragma once

#include <span>

#include "core/io/parquet/arrow_module.hpp"
#include "core/io/parquet/piece.hpp"

namespace tenon::pq {

/// The body of a dictionary page.
struct PageDictionary {
  Buffer<char> plain;
  std::size_t size = 0;
};

/// If a dictionary pays, returns it and gives every piece `codes` into it; if not, every piece has `plain`.
/// It holds only values of these rows, since the rest of a join's table must not get into the file.
std::optional<PageDictionary> chooseDictionary(std::span<Piece> pieces, const Storage& storage);

}  // namespace tenon::pq

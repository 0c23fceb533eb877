#include "core/io/parquet/dictionary.hpp"

#include <algorithm>

#include "core/io/parquet/numbering.hpp"

namespace tenon::pq {
namespace {

using Entries = Buffer<std::string_view>;

constexpr std::size_t kMostEntries = std::size_t{1} << 18U;

Entries usedEntries(std::span<Piece> pieces, const SharedDictionary& shared) {
  Entries used;
  Buffer<RowId> newCodes(shared.entries.size(), kNoRow);
  for (Piece& piece : pieces) {
    for (RowId& code : piece.codes) {
      RowId& newCode = newCodes[code];
      if (newCode == kNoRow) {
        newCode = static_cast<RowId>(used.size());
        used.append(shared.entries[code]);
      }
      code = newCode;
    }
  }
  return used;
}

// A Numbering for integers that lie close together, with an array in place of hashing.
class DenseNumbering {
 public:
  DenseNumbering(std::int64_t least, std::size_t span) : least_(least), codes_(span, kNoRow) {}

  RowId operator()(std::string_view value) {
    RowId& code = codes_[load<std::int64_t>(value.data()) - least_];
    if (code == kNoRow) {
      code = static_cast<RowId>(entries.size());
      entries.append(value);
    }
    return code;
  }

  Entries entries;

 private:
  std::int64_t least_;
  Buffer<RowId> codes_;
};

std::optional<DenseNumbering> denseNumbering(std::span<const Piece> pieces, std::size_t valueCount) {
  auto least = std::numeric_limits<std::int64_t>::max();
  auto greatest = std::numeric_limits<std::int64_t>::min();
  std::size_t distance = 0;
  for (const Piece& piece : pieces) {
    if (piece.valueCount == 0) continue;
    for (const char* at = piece.plain.begin(); at < piece.plain.end(); at += sizeof least) {
      least = std::min(least, load<std::int64_t>(at));
      greatest = std::max(greatest, load<std::int64_t>(at));
    }
    distance = static_cast<std::uint64_t>(greatest) - static_cast<std::uint64_t>(least);
    if (distance >= std::min(valueCount, kMostEntries)) return std::nullopt;
  }
  return DenseNumbering(least, distance + 1);
}

// Gives up once half the values are different, or early if hardly any has come twice.
template <class Number>
std::optional<Entries> numberAll(std::span<Piece> pieces, std::size_t width, std::size_t valueCount, Number number) {
  constexpr std::size_t kTrial = 8192;
  std::size_t seen = 0;
  for (Piece& piece : pieces) {
    piece.codes.resize(piece.valueCount);
    forEachPlain(piece.plain, width, [&number, out = piece.codes.data()](std::string_view value) mutable {
      *out++ = number(value);
      return true;
    });
    seen += piece.valueCount;
    const std::size_t count = number.entries.size();
    if (count > std::min(valueCount / 2, kMostEntries) || (seen >= kTrial && count > seen - seen / 100))
      return std::nullopt;
  }
  return std::move(number.entries);
}

}  // namespace

std::optional<Entries> chooseDictionary(std::span<Piece> pieces, const Storage& storage) {
  const std::size_t width = plainWidth(storage);
  std::size_t valueCount = 0;
  for (const Piece& piece : pieces) valueCount += piece.valueCount;
  if (valueCount == 0 || storage.physical == Physical::Bool) return std::nullopt;

  const SharedDictionary* shared = pieces[0].dictionary;
  if (shared != nullptr && std::ranges::all_of(pieces, [&](const Piece& piece) { return piece.dictionary == shared; }))
    return usedEntries(pieces, *shared);
  for (Piece& piece : pieces)
    for (const RowId code : piece.codes) appendPlain(piece.dictionary->entries[code], width, piece.plain);

  if (width == sizeof(std::uint32_t)) return numberAll(pieces, width, valueCount, Numbering<std::uint32_t>());
  if (width != sizeof(std::uint64_t)) return numberAll(pieces, width, valueCount, Numbering<std::string_view>());
  if (auto dense = denseNumbering(pieces, valueCount)) return numberAll(pieces, width, valueCount, *std::move(dense));
  return numberAll(pieces, width, valueCount, Numbering<std::uint64_t>());
}

}  // namespace tenon::pq

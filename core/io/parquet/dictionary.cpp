#include "core/io/parquet/dictionary.hpp"

#include <algorithm>

#include "core/io/parquet/numbering.hpp"
#include "core/io/parquet/pages.hpp"

namespace tenon::pq {
namespace {

constexpr std::size_t kMostEntries = std::size_t{1} << kWidestPacked;

// For pieces whose codes, each plus `shiftOf(piece)`, are below `codeCount` and mean the same in all.
template <class ShiftOf, class AppendEntry>
PageDictionary usedEntries(std::span<Piece> pieces, std::size_t codeCount, ShiftOf shiftOf,
                           AppendEntry appendEntry) {
  Buffer<RowId> newCodes(codeCount, kNoRow);
  Buffer<RowId> used(codeCount);
  RowId count = 0;
  for (Piece& piece : pieces) {
    const RowId shift = shiftOf(piece);
    RowId* const newCodeOf = newCodes.data();
    RowId* const oldCodeOf = used.data();
    for (RowId& code : piece.codes) {
      const RowId old = code + shift;
      code = newCodeOf[old];
      if (code != kNoRow) continue;
      oldCodeOf[count] = old;
      code = newCodeOf[old] = count++;
    }
  }
  PageDictionary dictionary{.size = count};
  for (const RowId old : std::span(used.data(), count)) appendEntry(old, dictionary.plain);
  return dictionary;
}

std::optional<PageDictionary> fromSharedDictionary(std::span<Piece> pieces, std::size_t width) {
  const SharedDictionary* shared = pieces[0].dictionary;
  if (shared == nullptr || shared->entries.size() > kMostEntries ||
      std::ranges::any_of(pieces, [&](const Piece& piece) { return piece.dictionary != shared; }))
    return std::nullopt;
  return usedEntries(
      pieces, shared->entries.size(), [](const Piece& /*piece*/) { return 0; },
      [&](RowId code, Buffer<char>& out) { appendPlain(shared->entries[code], width, out); });
}

std::optional<PageDictionary> fromCloseIntegers(std::span<Piece> pieces, std::size_t mostEntries) {
  std::int64_t least = pieces[0].least;
  std::int64_t greatest = least;
  for (const Piece& piece : pieces) {
    if (piece.codes.empty() || piece.dictionary != nullptr) return std::nullopt;
    least = std::min(least, piece.least);
    greatest = std::max(greatest, piece.greatest);
  }
  const std::uint64_t distance = static_cast<std::uint64_t>(greatest) - static_cast<std::uint64_t>(least);
  if (distance >= mostEntries) return std::nullopt;
  return usedEntries(
      pieces, distance + 1, [&](const Piece& piece) { return piece.least - least; },
      [&](RowId code, Buffer<char>& out) { store(least + code, out); });
}

void replaceCodes(Piece& piece, std::size_t width) {
  if (piece.dictionary != nullptr) {
    for (const RowId code : piece.codes) appendPlain(piece.dictionary->entries[code], width, piece.plain);
    return;
  }
  char* out = piece.plain.extend(piece.codes.size() * sizeof piece.least);
  for (const std::int64_t least = piece.least; const RowId code : piece.codes) {
    const std::int64_t value = least + code;
    std::memcpy(std::exchange(out, out + sizeof value), &value, sizeof value);
  }
}

// Gives up early if hardly any value has come twice.
template <class Key>
std::optional<PageDictionary> byHashing(std::span<Piece> pieces, std::size_t width, std::size_t mostEntries) {
  constexpr std::size_t kTrial = 8192;
  Numbering<Key> number;
  std::size_t seen = 0;
  for (Piece& piece : pieces) {
    piece.codes.resize(piece.valueCount);
    forEachPlain(piece.plain, width, [&number, out = piece.codes.data()](std::string_view value) mutable {
      *out++ = number(value);
      return true;
    });
    seen += piece.valueCount;
    const std::size_t count = number.entries.size();
    if (count > mostEntries || (seen >= kTrial && count > seen - seen / 100)) return std::nullopt;
  }
  PageDictionary dictionary{.size = number.entries.size()};
  for (const std::string_view entry : number.entries) appendPlain(entry, width, dictionary.plain);
  return dictionary;
}

}  // namespace

std::optional<PageDictionary> chooseDictionary(std::span<Piece> pieces, const Storage& storage) {
  const std::size_t width = plainWidth(storage);
  std::size_t valueCount = 0;
  for (const Piece& piece : pieces) valueCount += piece.valueCount;
  if (valueCount == 0 || storage.physical == Physical::Bool) return std::nullopt;

  const std::size_t mostEntries = std::min(valueCount / 2, kMostEntries);
  if (auto dictionary = fromSharedDictionary(pieces, width)) return dictionary;
  if (auto dictionary = fromCloseIntegers(pieces, mostEntries)) return dictionary;
  for (Piece& piece : pieces) replaceCodes(piece, width);
  if (width == sizeof(std::uint32_t)) return byHashing<std::uint32_t>(pieces, width, mostEntries);
  if (width == sizeof(std::uint64_t)) return byHashing<std::uint64_t>(pieces, width, mostEntries);
  return byHashing<std::string_view>(pieces, width, mostEntries);
}

}  // namespace tenon::pq

#include "core/io/parquet/dictionary.hpp"

#include <algorithm>
#include <deque>

#include "core/base/vector_clones.hpp"
#include "core/io/parquet/numbering.hpp"
#include "core/io/parquet/pages.hpp"

namespace tenon::pq {
namespace {

constexpr std::size_t kMostEntries = std::size_t{1} << kWidestPacked;

TENON_VECTOR_CLONES void shiftNumbers(std::span<const RowId> numbers, RowId shift, RowId* __restrict out) {
  for (const RowId number : numbers) *out++ = number + shift;
}

TENON_VECTOR_CLONES void widenNumbers(std::span<const RowId> numbers, std::int64_t least,
                                      char* __restrict out) {
  for (std::size_t i = 0; i < numbers.size(); ++i) {
    const std::int64_t value = least + numbers[i];
    std::memcpy(out + i * sizeof value, &value, sizeof value);
  }
}

// `markUsed(piece, flags)` flags the entries that a piece has. `codeOf` then renumbers just those, in order.
template <class MarkUsed, class AppendEntry>
PageDictionary usedEntries(std::span<const Piece> pieces, std::size_t entryCount, MarkUsed markUsed,
                           AppendEntry appendEntry) {
  Buffer<std::uint8_t> isUsed(entryCount, 0);
  const std::uint8_t* firstUnused = isUsed.begin();
  for (auto piece = pieces.begin(); piece != pieces.end() && firstUnused != isUsed.end(); ++piece) {
    markUsed(*piece, isUsed.data());
    firstUnused = std::find(firstUnused, std::as_const(isUsed).end(), 0);
  }
  PageDictionary dictionary{.codeOf = Buffer<RowId>(firstUnused == isUsed.end() ? 0 : entryCount)};
  for (RowId entry = 0; entry < entryCount; ++entry) {
    if (!dictionary.codeOf.empty()) dictionary.codeOf[entry] = static_cast<RowId>(dictionary.size);
    if (isUsed[entry] == 0) continue;
    appendEntry(entry, dictionary.plain);
    ++dictionary.size;
  }
  return dictionary;
}

std::optional<PageDictionary> fromSharedDictionary(std::span<const Piece> pieces, std::size_t width) {
  const SharedDictionary* shared = pieces[0].dictionary;
  if (shared == nullptr || shared->entries.size() > kMostEntries ||
      std::ranges::any_of(pieces, [&](const Piece& piece) { return piece.dictionary != shared; }))
    return std::nullopt;
  PageDictionary dictionary = usedEntries(
      pieces, shared->entries.size(),
      [entryOf = shared->codeOfRow.data()](const Piece& piece, std::uint8_t* isUsed) {
        for (const RowId row : piece.numbers->rows) isUsed[entryOf[row]] = 1;
      },
      [&](RowId entry, Buffer<char>& out) { appendPlain(shared->entries[entry], width, out); });
  if (shared->entries.size() == shared->codeOfRow.size()) return dictionary;  // Each row is its own entry.
  const Buffer<RowId> codeOfEntry = std::exchange(dictionary.codeOf, shared->codeOfRow);
  for (RowId& code : dictionary.codeOf)
    if (code < codeOfEntry.size()) code = codeOfEntry[code];
  return dictionary;
}

std::optional<PageDictionary> fromCloseIntegers(std::span<const Piece> pieces, std::size_t mostEntries) {
  if (!std::ranges::all_of(pieces, isNarrow)) return std::nullopt;
  const std::int64_t least = std::ranges::min_element(pieces, {}, &Piece::least)->least;
  const std::int64_t greatest = std::ranges::max_element(pieces, {}, &Piece::greatest)->greatest;
  const std::uint64_t distance = static_cast<std::uint64_t>(greatest) - static_cast<std::uint64_t>(least);
  if (distance >= mostEntries) return std::nullopt;
  PageDictionary dictionary = usedEntries(
      pieces, distance + 1,
      [&](const Piece& piece, std::uint8_t* isUsed) {
        for (isUsed += piece.least - least; const RowId number : piece.numbers->rows) isUsed[number] = 1;
      },
      [&](RowId entry, Buffer<char>& out) { store(least + entry, out); });
  dictionary.least = least;
  dictionary.hasCloseIntegers = true;
  return dictionary;
}

// Gives up early if hardly any value has come twice.
template <class Key>
std::optional<PageDictionary> byHashing(std::span<Piece> pieces, std::size_t width, std::size_t mostEntries) {
  constexpr std::size_t kTrial = 8192;
  Numbering<Key> number;
  std::size_t seen = 0;
  std::vector<std::shared_ptr<Selection>> codes;
  std::deque<Buffer<char>> unpacked;  // The entries point into it.
  for (const Piece& piece : pieces) {
    if (piece.numbers) appendValuesOf(piece, width, unpacked.emplace_back());
    RowId* out =
        codes.emplace_back(std::make_shared<Selection>(Buffer<RowId>(piece.valueCount)))->rows.data();
    number.numberAll(piece.numbers ? unpacked.back() : piece.plain, width, out);
    seen += piece.valueCount;
    const std::size_t count = number.entries.size();
    if (count > mostEntries || (seen >= kTrial && count > seen - seen / 100)) return std::nullopt;
  }
  PageDictionary dictionary{.size = number.entries.size()};
  for (const std::string_view entry : number.entries) appendPlain(entry, width, dictionary.plain);
  for (std::size_t p = 0; p < pieces.size(); ++p) {
    pieces[p].numbers = std::move(codes[p]);
    pieces[p].least = 0;
  }
  return dictionary;
}

}  // namespace

void PageDictionary::writeCodes(const Piece& piece, RowId* out) const {
  const auto shift = static_cast<RowId>(piece.least - least);
  if (codeOf.empty()) return shiftNumbers(piece.numbers->rows, shift, out);
  const RowId* const codes = codeOf.data() + shift;
#pragma GCC unroll 4
  for (const RowId number : piece.numbers->rows) *out++ = codes[number];
}

void appendValuesOf(const Piece& piece, std::size_t width, Buffer<char>& out) {
  if (!piece.numbers) {
    out.append(piece.plain.data(), piece.plain.size());
  } else if (const SharedDictionary* shared = piece.dictionary) {
    for (const RowId row : piece.numbers->rows)
      appendPlain(shared->entries[shared->codeOfRow[row]], width, out);
  } else {
    widenNumbers(piece.numbers->rows, piece.least, out.extend(piece.valueCount * sizeof piece.least));
  }
}

std::optional<PageDictionary> chooseDictionary(std::span<Piece> pieces, const Storage& storage) {
  const std::size_t width = plainWidth(storage);
  std::size_t valueCount = 0;
  for (const Piece& piece : pieces) valueCount += piece.valueCount;
  if (valueCount == 0 || storage.physical == Physical::Bool) return std::nullopt;

  const std::size_t mostEntries = std::min(valueCount / 2, kMostEntries);
  if (auto dictionary = fromSharedDictionary(pieces, width)) return dictionary;
  if (auto dictionary = fromCloseIntegers(pieces, mostEntries)) return dictionary;
  if (width == sizeof(std::uint32_t)) return byHashing<std::uint32_t>(pieces, width, mostEntries);
  if (width == sizeof(std::uint64_t)) return byHashing<std::uint64_t>(pieces, width, mostEntries);
  return byHashing<TextKey>(pieces, width, mostEntries);
}

}  // namespace tenon::pq

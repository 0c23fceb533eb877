#include "core/io/parquet/column_encoder.hpp"

#include <algorithm>
#include <cmath>

#include "core/io/parquet/dictionary.hpp"
#include "core/io/parquet/pages.hpp"
#include "core/io/parquet/plain_values.hpp"
#include "core/io/parquet/snappy.hpp"

namespace tenon::pq {
namespace {

constexpr std::size_t kPageBytes = std::size_t{256} << 10U;
constexpr std::size_t kLongestStatistic = 256;

using Range = std::optional<std::pair<std::string, std::string>>;

class ChunkEncoder {
 public:
  ChunkEncoder(const Leaf& leaf, std::span<Piece> pieces)
      : leaf_(leaf),
        width_(plainWidth(leaf.storage)),
        pieces_(pieces),
        dictionary_(chooseDictionary(pieces, leaf.storage)),
        isNarrow_(!dictionary_ && std::ranges::all_of(pieces, isNarrow)) {
    if (dictionary_ || isNarrow_) return;
    for (Piece& piece : pieces) {
      if (piece.numbers) appendValuesOf(piece, width_, piece.plain);
      piece.numbers = nullptr;
    }
  }

  ChunkFacts encode(Buffer<char>& out) {
    ChunkFacts facts{.statistics = {0, range()}};
    if (dictionary_)
      appendPage(PageKind::Dictionary, dictionary_->size, dictionary_->plain.size(),
                 dictionary_->hasCloseIntegers ? compressedCloseWords(dictionary_->plain, dictionary_->size)
                                               : compressed(dictionary_->plain),
                 out, facts);
    for (std::size_t end = 0; end < pieces_.size();) {
      const std::size_t begin = end;
      std::size_t levelCount = 0;
      std::size_t valueCount = 0;
      for (std::size_t bytes = 0; end < pieces_.size() && bytes < kPageBytes; ++end) {
        levelCount += pieces_[end].levelCount;
        valueCount += pieces_[end].valueCount;
        bytes += pieces_[end].levelCount * 2 +
                 (pieces_[end].numbers ? pieces_[end].valueCount * sizeof(RowId) : pieces_[end].plain.size());
      }
      fillBody(pieces_.subspan(begin, end - begin), levelCount, valueCount);
      appendPage(dictionary_ ? PageKind::CodedData : PageKind::PlainData, levelCount, body_.size(),
                 storedBody(valueCount), out, facts);
      facts.levelCount += static_cast<std::int64_t>(levelCount);
      *facts.statistics.nullCount += static_cast<std::int64_t>(levelCount - valueCount);
    }
    return facts;
  }

 private:
  // Codes seldom compress. After a page of them that did not, only every few are tried.
  Buffer<char> storedBody(std::size_t valueCount) {
    constexpr std::size_t kPagesBetweenTries = 7;
    if (isNarrow_) return compressedCloseWords(body_, valueCount);
    if (untriedPages_ > 0) {
      --untriedPages_;
      return storedAsSnappy(body_);
    }
    Buffer<char> stored = compressed(body_);
    if (dictionary_ && stored.size() >= body_.size()) untriedPages_ = kPagesBetweenTries;
    return stored;
  }

  void fillBody(std::span<const Piece> pieces, std::size_t levelCount, std::size_t valueCount) {
    body_.clear();
    if (leaf_.repetition > 0) addLevels(pieces, &Piece::repetitions, leaf_.repetition, 0);
    addLevels(pieces, &Piece::definitions, leaf_.definition, levelCount == valueCount ? levelCount : 0);
    if (dictionary_) {
      const int bitWidth = std::max(1, std::bit_width(dictionary_->size - 1));
      body_.append(static_cast<char>(bitWidth));
      codes_.clear();
      for (const Piece& piece : pieces) dictionary_->writeCodes(piece, codes_.extend(piece.valueCount));
      appendPacked<RowId>(codes_, bitWidth, body_);
    } else if (leaf_.storage.physical == Physical::Bool) {
      std::size_t count = 0;
      for (const Piece& piece : pieces) {
        for (const char flag : piece.plain) {
          if (count % 8 == 0) body_.append(0);
          body_.end()[-1] |= flag << (count++ % 8);
        }
      }
    } else {
      for (const Piece& piece : pieces) appendValuesOf(piece, width_, body_);
    }
  }

  // `run` is their number if all are known to be the greatest, and otherwise 0.
  void addLevels(std::span<const Piece> pieces, Buffer<std::uint16_t> Piece::* member, unsigned greatest,
                 std::size_t run) {
    const std::size_t start = body_.size();
    store(std::uint32_t{0}, body_);
    if (run > 0) {
      appendRun(greatest, run, std::bit_width(greatest), body_);
    } else {
      levels_.clear();
      for (const Piece& piece : pieces) {
        if ((piece.*member).empty())
          std::fill_n(levels_.extend(piece.levelCount), piece.levelCount, greatest);
        levels_.append((piece.*member).data(), (piece.*member).size());
      }
      appendPacked<std::uint16_t>(levels_, std::bit_width(greatest), body_);
    }
    const auto size = static_cast<std::uint32_t>(body_.size() - start - sizeof(std::uint32_t));
    std::memcpy(&body_[start], &size, sizeof size);
  }

  // Nothing where there is a NaN, which readers order in different ways.
  template <class KeyOf>
  Range rangeBy(KeyOf keyOf) const {
    std::string_view least;
    std::string_view greatest;
    decltype(keyOf(least)) leastKey{};
    auto greatestKey = leastKey;
    const auto visit = [&](std::string_view value) {
      const auto key = keyOf(value);
      if (least.data() == nullptr || key < leastKey) std::tie(least, leastKey) = std::pair(value, key);
      if (greatest.data() == nullptr || key > greatestKey)
        std::tie(greatest, greatestKey) = std::pair(value, key);
      if constexpr (std::is_floating_point_v<decltype(key)>) return !std::isnan(key);
      return true;
    };
    const bool isOrdered = dictionary_ ? forEachPlain(dictionary_->plain, width_, visit)
                                       : std::ranges::all_of(pieces_, [&](const Piece& piece) {
                                           return forEachPlain(piece.plain, width_, visit);
                                         });
    if (!isOrdered || least.data() == nullptr || std::max(least.size(), greatest.size()) > kLongestStatistic)
      return std::nullopt;
    return Range(std::in_place, least, greatest);
  }

  template <class T>
  Range rangeAs() const {
    return rangeBy([](std::string_view value) { return load<T>(value.data()); });
  }

  // The format wants a range that ends in zero to cover both zeros.
  Range rangeOfDoubles() const {
    Range range = rangeAs<double>();
    if (range && load<double>(range->first.data()) == 0) range->first.back() = '\x80';
    if (range && load<double>(range->second.data()) == 0) range->second.back() = '\0';
    return range;
  }

  Range range() const {
    if (isNarrow_) {
      const auto plainOf = [](std::int64_t value) {
        return std::string(reinterpret_cast<const char*>(&value), sizeof value);
      };
      return Range(std::in_place, plainOf(std::ranges::min_element(pieces_, {}, &Piece::least)->least),
                   plainOf(std::ranges::max_element(pieces_, {}, &Piece::greatest)->greatest));
    }
    switch (leaf_.storage.physical) {
      case Physical::Bool: return rangeAs<std::uint8_t>();
      case Physical::Int32: return rangeAs<std::int32_t>();
      case Physical::Int64:
        return leaf_.storage.logical == Logical::Unsigned ? rangeAs<std::uint64_t>()
                                                          : rangeAs<std::int64_t>();
      case Physical::Double: return rangeOfDoubles();
      case Physical::FixedBytes:
        return rangeBy(
            [](std::string_view decimal) { return std::pair(load<std::int8_t>(decimal.data()), decimal); });
      default: return rangeBy([](std::string_view bytes) { return bytes; });
    }
  }

  const Leaf& leaf_;
  std::size_t width_;
  std::span<const Piece> pieces_;
  std::optional<PageDictionary> dictionary_;
  bool isNarrow_;  // Whether all values are plain integers that lie close together.
  std::size_t untriedPages_ = 0;
  Buffer<char> body_;
  Buffer<RowId> codes_;
  Buffer<std::uint16_t> levels_;
};

}  // namespace

ChunkFacts encodeChunk(const Leaf& leaf, std::vector<Piece> pieces, Buffer<char>& out) {
  return ChunkEncoder(leaf, pieces).encode(out);
}

}  // namespace tenon::pq

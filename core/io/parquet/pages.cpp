#include "core/io/parquet/pages.hpp"

#include <algorithm>
#include <array>

#include "core/base/diagnostic.hpp"
#include "core/io/parquet/plain_values.hpp"

namespace tenon::pq {
namespace {

// Some readers expect a packed run's header to be one byte.
constexpr std::size_t kLongestPackedRun = 63 * 8;

// Eight numbers make `kWidth` bytes. It stores whole words, which Buffer's padding allows.
template <class Number, std::size_t kWidth>
void packGroups(const Number* numbers, std::size_t groupCount, char* out) {
  for (; groupCount > 0; --groupCount, numbers += 8, out += kWidth) {
    std::array<std::uint64_t, (kWidth + 7) / 8> words{};
#pragma GCC unroll 8
    for (std::size_t i = 0; i < 8; ++i) {
      const std::size_t bit = i * kWidth;
      words[bit / 64] |= std::uint64_t{numbers[i]} << (bit % 64);
      if (bit % 64 + kWidth > 64) words[bit / 64 + 1] |= std::uint64_t{numbers[i]} >> (64 - bit % 64);
    }
#pragma GCC unroll 3
    for (std::size_t w = 0; w < words.size(); ++w) std::memcpy(out + w * 8, &words[w], 8);
  }
}

template <class Number>
void packRun(std::span<const Number> numbers, int bitWidth, Buffer<char>& out) {
  static constexpr auto kPackers = []<std::size_t... kIndex>(std::index_sequence<kIndex...>) {
    return std::array{packGroups<Number, kIndex + 1>...};
  }(std::make_index_sequence<kWidestPacked>());
  const auto pack = kPackers.at(bitWidth - 1);
  const std::size_t wholeGroups = numbers.size() / 8;
  appendVarint((numbers.size() + 7) / 8 * 2 + 1, out);
  pack(numbers.data(), wholeGroups, out.extend(wholeGroups * bitWidth));
  if (numbers.size() % 8 == 0) return;
  std::array<Number, 8> last{};
  std::ranges::copy(numbers.subspan(wholeGroups * 8), last.begin());
  pack(last.data(), 1, out.extend(bitWidth));
}

// Thrift's compact protocol: a field starts with the step from the last field's number, and its type.
void appendInt32Fields(std::initializer_list<std::size_t> values, Buffer<char>& out) {
  for (const std::size_t value : values) {
    out.append('\x15');
    appendVarint(value * 2, out);
  }
}

Buffer<char> pageHeader(PageKind kind, std::size_t count, std::size_t plainSize, std::size_t storedSize) {
  constexpr std::size_t kDataPage = 0;
  constexpr std::size_t kDictionaryPage = 2;
  constexpr std::size_t kPlain = 0;
  constexpr std::size_t kRle = 3;
  constexpr std::size_t kRleDictionary = 8;
  Buffer<char> header;
  appendInt32Fields({kind == PageKind::Dictionary ? kDictionaryPage : kDataPage, plainSize, storedSize},
                    header);
  if (kind == PageKind::Dictionary) {
    header.append('\x4C');  // Field 7, dictionary_page_header.
    appendInt32Fields({count, kPlain}, header);
  } else {
    header.append('\x2C');  // Field 5, data_page_header.
    appendInt32Fields({count, kind == PageKind::CodedData ? kRleDictionary : kPlain, kRle, kRle}, header);
  }
  header.append("\0", 2);  // The ends of both structs.
  return header;
}

}  // namespace

void appendRun(std::uint32_t number, std::size_t count, int bitWidth, Buffer<char>& out) {
  appendVarint(count * 2, out);
  out.append(reinterpret_cast<const char*>(&number), (bitWidth + 7) / 8);
}

template <class Number>
void appendPacked(std::span<const Number> numbers, int bitWidth, Buffer<char>& out) {
  constexpr std::size_t kShortestRun = 32;
  while (!numbers.empty()) {
    std::size_t count = std::ranges::find_if(numbers, [first = numbers[0]](Number n) { return n != first; }) -
                        numbers.begin();
    if (count >= kShortestRun) {
      appendRun(numbers[0], count, bitWidth, out);
    } else {
      count = std::min(numbers.size(), kLongestPackedRun);
      packRun(numbers.first(count), bitWidth, out);
    }
    numbers = numbers.subspan(count);
  }
}

template void appendPacked(std::span<const std::uint16_t>, int, Buffer<char>&);
template void appendPacked(std::span<const std::uint32_t>, int, Buffer<char>&);

Buffer<char> compressed(const Buffer<char>& body) {
  constexpr std::size_t kLargestPage = std::size_t{3} << 29U;
  if (body.size() > kLargestPage)
    throw Failure({.code = "unwritable-value",
                   .message = "A value is larger than the 1.5 GB that a page of Parquet can hold.",
                   .remedy = "Split the value, or write another format."});
  Buffer<char> stored(arrowModule().longestCompressed(body.size()));
  stored.resize(arrowModule().compress({body.data(), body.size()}, stored));
  return stored;
}

void appendPage(PageKind kind, std::size_t count, std::size_t plainSize, const Buffer<char>& stored,
                Buffer<char>& out, ChunkFacts& facts) {
  const Buffer<char> header = pageHeader(kind, count, plainSize, stored.size());
  out.append(header.data(), header.size());
  out.append(stored.data(), stored.size());

  facts.storedBytes += std::ssize(header) + std::ssize(stored);
  facts.plainBytes += std::ssize(header) + static_cast<std::int64_t>(plainSize);
  if (kind == PageKind::Dictionary)
    facts.dictionaryBytes = facts.storedBytes;
  else
    ++facts.dataPageCount;
}

}  // namespace tenon::pq

// The format is the size, then elements. A tag's two low bits tell bytes that follow (0) from a copy of
// earlier ones, whose distance takes one, two or four bytes. Its upper bits hold the count.
#include "core/io/parquet/snappy.hpp"

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/base/vector_clones.hpp"
#include "core/io/parquet/plain_values.hpp"

namespace tenon::pq {
namespace {

constexpr std::size_t kShortElement = 16;

struct Tag {
  std::uint32_t distanceMask;  // Of the four bytes that follow.
  std::uint32_t distanceHigh;
  std::uint32_t leastDistance;  // For one move to do: none is enough for a long element.
  std::uint16_t count;
  std::uint16_t extraBytes;  // Of distance, or of a long count.
};

constexpr auto kTags = [] {
  std::array<Tag, 256> tags{};
  for (std::uint16_t byte = 0; Tag& tag : tags) {
    tag.count = byte % 4 == 1 ? byte / 4 % 8 + 4 : byte / 4 + 1;
    if (byte % 4 == 0) {
      tag.extraBytes = tag.count > 60 ? tag.count - 60 : 0;
    } else {
      tag.extraBytes = byte % 4 == 3 ? 4 : byte % 4;
      tag.distanceMask = 0xFFFF'FFFF >> (32 - 8 * tag.extraBytes);
      tag.distanceHigh = byte % 4 == 1 ? byte / 32 * 256 : 0;
      tag.leastDistance = tag.count;
    }
    if (tag.count > kShortElement) tag.leastDistance = 0xFFFF'FFFF;
    ++byte;
  }
  return tags;
}();

void requireSoundPage(bool isSound) {
  if (!isSound) throw std::runtime_error("a page's Snappy data is damaged");
}

std::size_t takeUnpackedSize(std::string_view& packed) {
  constexpr std::size_t kMostSwelling = 22;  // Three bytes can stand for 64.
  std::size_t size = 0;
  for (unsigned shift = 0;; shift += 7) {
    requireSoundPage(!packed.empty() && shift < 32);
    const auto byte = static_cast<unsigned char>(packed[0]);
    packed.remove_prefix(1);
    size |= std::size_t{byte & 0x7FU} << shift;
    if (byte < 0x80) break;
  }
  requireSoundPage(size <= kMostSwelling * packed.size());
  return size;
}

// Where the next element would start if one started at each byte, for those with a short count. Finding that
// for all at once leaves a single load between one element and the next.
TENON_VECTOR_CLONES void findSuccessors(std::string_view bytes, std::uint16_t* __restrict next) {
  for (std::uint16_t at = 0; const char byte : bytes) {
    const std::uint16_t tag = static_cast<unsigned char>(byte);
    const std::uint16_t kind = tag % 4;
    *next++ = at++ + (kind == 0 ? tag / 4 + 2 : kind == 3 ? 5 : kind + 1);
  }
}

struct Unpacking {
  const char* in;
  const char* inEnd;
  char* out;
  const char* outBegin;
  const char* outEnd;

  // Takes the elements that start in the next stretch. Bytes and copies come in no order that a processor
  // could foresee, so short ones of both kinds share one path.
  void takeStretch() {
    constexpr std::size_t kStretch = 1024;
    std::array<std::uint16_t, kStretch> next;
    const char* const base = in;
    const std::size_t size = std::min<std::size_t>(kStretch, inEnd - in - kShortElement);
    findSuccessors({base, size}, next.data());
    const char* const begin = outBegin;
    const char* const end = outEnd;
    char* to = out;
    std::size_t at = 0;
    while (at < size) {
      const char* const from = base + at;
      const Tag tag = kTags[static_cast<unsigned char>(*from)];
      const std::size_t distance = (load<std::uint32_t>(from + 1) & tag.distanceMask) + tag.distanceHigh;
      if (distance < tag.leastDistance || std::cmp_greater(distance, to - begin) || tag.count > end - to)
          [[unlikely]] {
        std::tie(in, out) = std::pair(from, to);
        takeElement();
        std::tie(at, to) = std::pair(in - base, out);
        continue;
      }
      const std::array<const char*, 2> sources{from + 1, to - distance};
      const auto bytes = load<__uint128_t>(sources[tag.distanceMask & 1U]);
      std::memcpy(to, &bytes, sizeof bytes);
      to += tag.count;
      at = next[at];
    }
    in = base + at;
    out = to;
  }

  [[gnu::noinline]] void takeElement() {
    const Tag tag = kTags[static_cast<unsigned char>(*in++)];
    requireSoundPage(tag.extraBytes <= inEnd - in);
    std::size_t extra = 0;
    for (unsigned i = 0; i < tag.extraBytes; ++i)
      extra |= std::size_t{static_cast<unsigned char>(*in++)} << (8 * i);
    const bool isCopy = tag.distanceMask != 0;
    const std::size_t count = isCopy || tag.extraBytes == 0 ? tag.count : extra + 1;
    requireSoundPage(std::cmp_less_equal(count, outEnd - out));
    if (!isCopy) {
      requireSoundPage(std::cmp_less_equal(count, inEnd - in));
      std::memcpy(out, std::exchange(in, in + count), count);
    } else {
      const std::size_t distance = extra + tag.distanceHigh;
      requireSoundPage(distance > 0 && std::cmp_less_equal(distance, out - outBegin));
      // A copy may run into its own bytes, which repeats them. Each step doubles what there is to copy from.
      for (std::size_t done = 0; done < count; done += done + distance)
        std::memcpy(out + done, out - distance, std::min(done + distance, count - done));
    }
    out += count;
  }
};

// With the body's first bytes as they are.
Buffer<char> startPacking(const Buffer<char>& body, std::size_t headSize) {
  constexpr char kBytesWithLongCount = static_cast<char>(63U << 2U);
  Buffer<char> stored;
  appendVarint(body.size(), stored);
  stored.append(kBytesWithLongCount);
  store(static_cast<std::uint32_t>(headSize - 1), stored);
  stored.append(body.data(), headSize);
  return stored;
}

}  // namespace

Buffer<char> storedAsSnappy(const Buffer<char>& body) { return startPacking(body, body.size()); }

Buffer<char> compressedCloseWords(const Buffer<char>& body, std::size_t wordCount) {
  constexpr std::size_t kWord = sizeof(std::uint64_t);
  const std::size_t headSize = body.size() - (wordCount - 1) * kWord;
  Buffer<char> stored = startPacking(body, headSize);
  char* out = stored.extend(wordCount * (kWord + 1));
  for (const char *at = body.data() + headSize, *end = body.end(); at != end; at += kWord) {
    const auto word = load<std::uint64_t>(at);
    const auto fresh =
        static_cast<unsigned>(std::bit_width((word ^ load<std::uint64_t>(at - kWord)) | 1U) + 7) / 8;
    std::memcpy(out + 1, &word, kWord);
    if (fresh > 4) [[unlikely]] {
      out[0] = (kWord - 1) << 2U;
      out += 1 + kWord;
      continue;
    }
    out[0] = static_cast<char>((fresh - 1) << 2U);
    out[1 + fresh] = static_cast<char>((4 - fresh) << 2U | 1U);
    out[2 + fresh] = kWord;
    out += 3 + fresh;
  }
  stored.resize(out - stored.data());
  return stored;
}

void appendUnpacked(std::string_view packed, Buffer<char>& out) {
  const std::size_t size = takeUnpackedSize(packed);
  char* const begin = out.extend(size);
  Unpacking unpacking{packed.begin(), packed.end(), begin, begin, begin + size};
  while (std::cmp_greater(unpacking.inEnd - unpacking.in, kShortElement)) unpacking.takeStretch();
  while (unpacking.in != unpacking.inEnd) unpacking.takeElement();
  requireSoundPage(unpacking.out == unpacking.outEnd);
}

}  // namespace tenon::pq

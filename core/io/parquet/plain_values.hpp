// Values in the format's PLAIN encoding, which is also how the writer holds them until their row group is
// complete. Until then a boolean takes a whole byte.
#pragma once

#include <bit>
#include <cstring>

#include "core/io/parquet/arrow_module.hpp"
#include "core/table/values.hpp"

namespace tenon::pq {

static_assert(std::endian::native == std::endian::little);

inline constexpr std::string_view kHexDigits = "0123456789abcdef";

template <class T>
T load(const char* bytes) {
  T value;
  std::memcpy(&value, bytes, sizeof value);
  return value;
}

template <class T>
void store(T value, Buffer<char>& out) {
  std::memcpy(out.extend(sizeof value), &value, sizeof value);
}

inline void appendVarint(std::uint64_t value, Buffer<char>& out) {
  for (; value >= 0x80; value >>= 7U) out.append(static_cast<char>(value | 0x80U));
  out.append(static_cast<char>(value));
}

/// 0 where each value has its length in front.
std::size_t plainWidth(const Storage& storage);

/// `visit` gets each value without its length, and returns whether to go on.
template <class Visit>
bool forEachPlain(const Buffer<char>& plain, std::size_t width, Visit visit) {
  for (const char *at = plain.begin(), *end = plain.end(); at < end;) {
    const std::size_t size = width > 0 ? width : load<std::uint32_t>(std::exchange(at, at + 4));
    if (!visit(std::string_view(std::exchange(at, at + size), size))) return false;
  }
  return true;
}

/// Takes a value as `forEachPlain` gives it, with kPadding after it.
inline void appendPlain(std::string_view value, std::size_t width, Buffer<char>& out) {
  if (width == 0) store(static_cast<std::uint32_t>(value.size()), out);
  copyPadded(out.extend(value.size()), value);
}

/// From a value's text. False if the storage cannot hold it exactly.
bool appendSpelled(std::string_view text, const Storage& storage, Buffer<char>& out);

/// All that are not null. Returns the first row that the storage cannot hold, if any.
std::optional<std::size_t> appendAll(const Values& values, const Storage& storage, Buffer<char>& out);

/// For a message: "a date" and the like.
std::string describeStorage(const Storage& storage);

}  // namespace tenon::pq

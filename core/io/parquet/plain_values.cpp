#include "core/io/parquet/plain_values.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

#include "core/base/wording.hpp"
#include "core/io/parquet/calendar.hpp"
#include "core/io/parquet/decimals.hpp"
#include "core/table/spelling.hpp"

namespace tenon::pq {
namespace {

bool appendInteger(std::optional<std::int64_t> value, const Storage& storage, Buffer<char>& out) {
  if (!value) return false;
  if (storage.physical == Physical::Int32)
    store(static_cast<std::int32_t>(*value), out);
  else
    store(*value, out);
  return true;
}

template <class T>
bool appendParsed(std::string_view text, Buffer<char>& out) {
  T value{};
  const auto parsed = std::from_chars(text.begin(), text.end(), value);
  store(value, out);
  return parsed == std::from_chars_result{text.end(), {}};
}

bool appendDecimal(std::string_view text, const Storage& storage, Buffer<char>& out) {
  if (storage.physical == Physical::FixedBytes)
    return encodeDecimal(text, storage.precision, storage.scale,
                         {out.extend(storage.width), plainWidth(storage)});
  std::array<char, sizeof(std::int64_t)> bytes{};
  return encodeDecimal(text, storage.precision, storage.scale, bytes) &&
         appendInteger(std::byteswap(std::bit_cast<std::int64_t>(bytes)), storage, out);
}

// Spares most decimals the way through text. False if it does not apply.
bool appendShortDecimal(double value, const Storage& storage, Buffer<char>& out) {
  if (storage.scale > kDigitsOfInt) return false;
  const auto factor = static_cast<double>(powerOfTen(storage.scale));
  const double scaled = std::round(value * factor);
  const auto limit = static_cast<double>(powerOfTen(std::min(storage.precision, kDigitsOfDouble)));
  if (scaled / factor != value || std::abs(scaled) >= limit) return false;
  const auto unscaled = static_cast<std::int64_t>(scaled);
  if (storage.physical != Physical::FixedBytes) return appendInteger(unscaled, storage, out);
  const std::size_t signBytes = storage.width - sizeof unscaled;
  std::fill_n(out.extend(signBytes), signBytes, unscaled < 0 ? '\xFF' : '\0');
  store(std::byteswap(unscaled), out);
  return true;
}

bool appendFromHex(std::string_view text, Buffer<char>& out) {
  if (text.size() % 2 != 0) return false;
  store(static_cast<std::uint32_t>(text.size() / 2), out);
  for (const char* at = text.begin(); at != text.end(); at += 2) {
    unsigned char byte = 0;
    if (std::from_chars(at, at + 2, byte, 16).ptr != at + 2) return false;
    store(byte, out);
  }
  return true;
}

template <class T>
void appendPresent(const Values& values, const Buffer<T>& cells, Buffer<char>& out) {
  if (values.states.empty())
    return out.append(reinterpret_cast<const char*>(cells.data()), cells.size() * sizeof(T));
  out.reserve(out.size() + cells.size() * sizeof(T));
  for (std::size_t row = 0; row < values.size; ++row)
    if (!values.isNull(row)) store(cells[row], out);
}

void appendPresentTexts(const Values& values, Buffer<char>& out) {
  std::size_t size = 0;
  for (const std::string_view text : values.texts) size += sizeof(std::uint32_t) + text.size();
  char* at = out.extend(size);
  for (std::size_t row = 0; row < values.size; ++row) {
    if (values.isNull(row)) continue;
    const std::string_view text = values.texts[row];
    const auto length = static_cast<std::uint32_t>(text.size());
    std::memcpy(at, &length, sizeof length);
    at = copyPadded(at + sizeof length, text);
  }
  out.resize(at - out.data());
}

bool appendOne(const Values& values, std::size_t row, const Storage& storage, Buffer<char>& out) {
  if (holdsTexts(values.type)) return appendSpelled(values.texts[row], storage, out);
  if (values.type == Type::Double && storage.logical == Logical::Decimal &&
      appendShortDecimal(values.doubles[row], storage, out))
    return true;
  return appendSpelled(spellValue(values, row), storage, out);
}

}  // namespace

std::size_t plainWidth(const Storage& storage) {
  constexpr std::array<std::size_t, 7> kWidths{1, 4, 8, 12, 4, 8, 0};
  return storage.physical == Physical::FixedBytes ? storage.width
                                                  : kWidths[std::to_underlying(storage.physical)];
}

bool appendSpelled(std::string_view text, const Storage& storage, Buffer<char>& out) {
  switch (storage.logical) {
    case Logical::None: break;
    case Logical::Unsigned: return appendParsed<std::uint64_t>(text, out);
    case Logical::Decimal: return appendDecimal(text, storage, out);
    case Logical::Text:
    case Logical::Json:
      store(static_cast<std::uint32_t>(text.size()), out);
      out.append(text.data(), text.size());
      return true;
    default: return appendInteger(parseMoment(text, storage), storage, out);
  }
  switch (storage.physical) {
    case Physical::Bool: store(text == "true", out); return text == "true" || text == "false";
    case Physical::Int64: return appendParsed<std::int64_t>(text, out);
    case Physical::Double: return appendParsed<double>(text, out);
    default: return appendFromHex(text, out);
  }
}

std::optional<std::size_t> appendAll(const Values& values, const Storage& storage, Buffer<char>& out) {
  if (values.type == Type::Int && storage.physical == Physical::Int64 && storage.logical == Logical::None) {
    appendPresent(values, values.ints, out);
  } else if (values.type == Type::Double && storage.physical == Physical::Double) {
    appendPresent(values, values.doubles, out);
  } else if (holdsTexts(values.type) &&
             (storage.logical == Logical::Text || storage.logical == Logical::Json)) {
    appendPresentTexts(values, out);
  } else {
    for (std::size_t row = 0; row < values.size; ++row)
      if (!values.isNull(row) && !appendOne(values, row, storage, out)) return row;
  }
  return std::nullopt;
}

std::string describeStorage(const Storage& storage) {
  const std::string fraction = countOf(storage.scale, "digit") + " after the point";
  switch (storage.logical) {
    case Logical::Unsigned: return "an unsigned integer";
    case Logical::Decimal:
      return "a decimal with " + fraction + ", " + std::to_string(storage.precision) + " in all";
    case Logical::Date: return "a date";
    case Logical::Time: return "a time with " + fraction;
    case Logical::LocalTimestamp: return "a local timestamp with " + fraction;
    case Logical::Timestamp: return "a timestamp with " + fraction;
    default: break;
  }
  switch (storage.physical) {
    case Physical::Bool: return "a boolean";
    case Physical::Int64: return "an integer";
    case Physical::Double: return "a number";
    default: return "bytes in hexadecimal";
  }
}

}  // namespace tenon::pq

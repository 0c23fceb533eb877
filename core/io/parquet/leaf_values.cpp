#include "core/io/parquet/leaf_values.hpp"

#include <simdjson.h>

#include <array>
#include <charconv>
#include <cmath>

#include "core/base/wording.hpp"
#include "core/io/parquet/calendar.hpp"
#include "core/io/parquet/decimals.hpp"
#include "core/io/parquet/plain_values.hpp"
#include "core/table/spelling.hpp"

namespace tenon::pq {
namespace {

// `spell(out, index)` writes one text and returns its end.
template <class Spell>
Values spelledTexts(std::size_t count, std::size_t totalBytes, Spell spell) {
  Values texts(Type::Text, count);
  char* out = texts.addArena().allocate(totalBytes);
  for (std::size_t i = 0; i < count; ++i) {
    char* end = spell(out, i);
    texts.texts[i] = {std::exchange(out, end), end};
  }
  return texts;
}

char* spellHex(char* out, std::string_view bytes) {
  for (const char byte : bytes) {
    *out++ = kHexDigits[static_cast<unsigned char>(byte) / 16];
    *out++ = kHexDigits[static_cast<unsigned char>(byte) % 16];
  }
  return out;
}

Values hexTexts(const Values& stored) {
  std::size_t size = 0;
  for (const std::string_view bytes : stored.texts) size += 2 * bytes.size();
  return spelledTexts(stored.size, size,
                      [&](char* out, std::size_t i) { return spellHex(out, stored.texts[i]); });
}

Values uuidTexts(const Values& stored) {
  constexpr std::size_t kLength = 36;
  return spelledTexts(stored.size, stored.size * kLength, [&](char* out, std::size_t i) {
    for (std::size_t at = 0; const std::size_t size : {4, 2, 2, 2, 6}) {
      if (at > 0) *out++ = '-';
      out = spellHex(out, stored.texts[i].substr(std::exchange(at, at + size), size));
    }
    return out;
  });
}

// Texts that lie end to end are checked as one, which holds for each if none starts inside a character.
void checkUtf8(const Buffer<std::string_view>& texts) {
  for (std::size_t begin = 0, end = 0; begin < texts.size(); begin = end) {
    const char* last = texts[begin].data();
    bool isSplit = false;
    for (; end < texts.size() && texts[end].data() == last; last += texts[end++].size())
      isSplit |= !texts[end].empty() && continuesCharacter(*last);
    if (!isSplit && simdjson::validate_utf8(texts[begin].data(), last - texts[begin].data())) continue;
    for (std::size_t i = begin; i < end; ++i)
      if (!simdjson::validate_utf8(texts[i])) throw Misfit(i);
  }
}

Values int96Texts(const Leaf& leaf, const Values& stored) {
  constexpr std::int64_t kJulianDayOf1970 = 2'440'588;
  return spelledTexts(stored.size, stored.size * kLongestMoment, [&](char* out, std::size_t i) {
    const auto nanoseconds = load<std::int64_t>(stored.texts[i].data());
    if (leaf.isGuess && nanoseconds % 1000 != 0) throw Misfit(i);
    return spellIsoDateTime(out, load<std::int32_t>(stored.texts[i].data() + 8) - kJulianDayOf1970,
                            nanoseconds);
  });
}

Values unsignedValues(const Leaf& leaf, Values stored) {
  if (leaf.storage.physical == Physical::Int32)
    for (std::int64_t& value : stored.ints) value = static_cast<std::uint32_t>(value);
  if (leaf.field.type == Type::Text)
    return spelledTexts(stored.size, stored.size * kLongestNumber, [&](char* out, std::size_t i) {
      return std::to_chars(out, out + kLongestNumber, static_cast<std::uint64_t>(stored.ints[i])).ptr;
    });
  for (std::size_t i = 0; i < stored.size; ++i)
    if (stored.ints[i] < 0) throw Misfit(i);
  return stored;
}

Values decimalValues(const Leaf& leaf, const Values& stored) {
  const int scale = leaf.storage.scale;
  Values held(leaf.field.type, stored.size);
  TextArena& arena = held.addArena();
  for (std::size_t i = 0; i < stored.size; ++i) {
    const auto small = stored.type == Type::Int ? stored.ints[i] : smallUnscaled(stored.texts[i]);
    if (!small && (held.type == Type::Int || stored.texts[i].size() > kMostDecimalBytes)) throw Misfit(i);
    if (held.type == Type::Int) {
      held.ints[i] = *small;
    } else if (held.type == Type::Double && small && isShortDecimal(*small, scale)) {
      held.doubles[i] = static_cast<double>(*small) / static_cast<double>(powerOfTen(scale));
    } else {
      std::string digits = small ? std::to_string(*small) : unscaledDigits(stored.texts[i]);
      if (leaf.isGuess && significantDigits(digits) > kDigitsOfDouble) throw Misfit(i);
      digits = placePoint(std::move(digits), scale);
      if (held.type == Type::Text)
        held.texts[i] = arena.copy(digits);
      else
        std::from_chars(digits.data(), digits.data() + digits.size(), held.doubles[i]);
    }
  }
  return held;
}

// The float nearest 1.1 becomes the double nearest 1.1, so that it equals the 1.1 of any other file.
void widenFloats(Values& stored) {
  std::array<char, kLongestNumber> digits{};
  for (double& value : stored.doubles) {
    const char* end =
        std::to_chars(digits.begin(), digits.end(), static_cast<float>(value), std::chars_format::scientific)
            .ptr;
    std::from_chars(digits.data(), end, value);
  }
}

Values halfValues(const Values& stored) {
  Values held(Type::Double, stored.size);
  for (std::size_t i = 0; i < stored.size; ++i) held.doubles[i] = load<_Float16>(stored.texts[i].data());
  return held;
}

std::optional<Values> storedStatistic(const Storage& storage, const std::string& plain) {
  if (const std::size_t width = plainWidth(storage); width > 0 && plain.size() != width) return std::nullopt;
  Values stored(storedType(storage), 1);
  switch (storage.physical) {
    case Physical::Int32: stored.ints[0] = load<std::int32_t>(plain.data()); break;
    case Physical::Int64: stored.ints[0] = load<std::int64_t>(plain.data()); break;
    case Physical::Float: stored.doubles[0] = load<float>(plain.data()); break;
    case Physical::Double: stored.doubles[0] = load<double>(plain.data()); break;
    case Physical::Bytes:
    case Physical::FixedBytes: stored.texts[0] = stored.addArena().copy(plain); break;
    default: return std::nullopt;
  }
  return stored;
}

Bound boundOf(const Leaf& leaf, const std::string& plain, bool isGreatest) {
  const Detail::Form form = leaf.field.detail.form;
  const auto stored = storedStatistic(leaf.storage, plain);
  // Digits are not in the order of their numbers.
  if (!stored ||
      (leaf.field.type == Type::Text && (form == Detail::Form::Decimal || form == Detail::Form::Unsigned)))
    return {};
  Values held;
  try {
    held = heldValues(leaf, *stored);
  } catch (const Misfit&) {
    return {};
  }
  if (held.type == Type::Int) return static_cast<long double>(held.ints[0]);
  if (held.type == Type::Double && !std::isnan(held.doubles[0]))
    return static_cast<long double>(held.doubles[0]);
  if (held.type != Type::Text || form == Detail::Form::Time) return {};
  std::string text(held.texts[0]);
  if (form == Detail::Form::Plain || form == Detail::Form::Bytes) return text;
  if (text.starts_with('-') || text.starts_with('+')) return {};
  // As text, a whole second in UTC comes after its fractions.
  constexpr std::size_t kUpToSeconds = 19;
  return form == Detail::Form::Timestamp ? text.substr(0, kUpToSeconds) + (isGreatest ? "Z" : "") : text;
}

}  // namespace

Type storedType(const Storage& storage) {
  switch (storage.physical) {
    case Physical::Bool: return Type::Bool;
    case Physical::Int32:
    case Physical::Int64: return Type::Int;
    case Physical::Float:
    case Physical::Double: return Type::Double;
    default: return Type::Text;
  }
}

Values heldValues(const Leaf& leaf, Values stored) {
  if (leaf.field.detail.form == Detail::Form::Bytes) return hexTexts(stored);
  switch (leaf.storage.logical) {
    case Logical::Null: return Values(Type::Null, stored.size);
    case Logical::Uuid: return uuidTexts(stored);
    case Logical::Half: return halfValues(stored);
    case Logical::Unsigned: return unsignedValues(leaf, std::move(stored));
    case Logical::Decimal: return decimalValues(leaf, stored);
    case Logical::Date:
    case Logical::Time:
    case Logical::LocalTimestamp:
    case Logical::Timestamp:
      return spelledTexts(stored.size, stored.size * kLongestMoment, [&](char* out, std::size_t i) {
        return spellMoment(out, stored.ints[i], leaf.storage);
      });
    default: break;
  }
  if (leaf.storage.physical == Physical::Int96) return int96Texts(leaf, stored);
  if (leaf.storage.physical == Physical::Float) widenFloats(stored);
  checkUtf8(stored.texts);
  return stored;
}

FieldBounds boundsOf(const Leaf& leaf, const ChunkFacts& chunk) {
  const auto& [nullCount, range] = chunk.statistics;
  if (leaf.field.type == Type::Null) return {};
  FieldBounds bounds{
      .mayHaveNull = leaf.definition > 0 && nullCount != 0,
      .mayHaveValue = nullCount != chunk.levelCount,
      .mayHaveNan = leaf.field.type == Type::Double && leaf.storage.logical != Logical::Decimal};
  if (range) {
    bounds.least = boundOf(leaf, range->first, false);
    bounds.greatest = boundOf(leaf, range->second, true);
  }
  return bounds;
}

void settleByStatistics(Leaf& leaf, std::size_t position, std::span<const GroupFacts> groups) {
  if (!leaf.isGuess || !isNumber(leaf.field.type)) return;
  const long double limit =
      leaf.field.type == Type::Int ? INFINITY : std::pow(10.0L, kDigitsOfDouble - 1 - leaf.storage.scale);
  const auto fits = [&](const Bound& bound) {
    const auto* number = std::get_if<long double>(&bound);
    return number != nullptr && std::abs(*number) < limit;
  };
  leaf.isGuess = !std::ranges::all_of(groups, [&](const GroupFacts& group) {
    const FieldBounds bounds = boundsOf(leaf, group.chunks[position]);
    return !bounds.mayHaveValue || (fits(bounds.least) && fits(bounds.greatest));
  });
}

}  // namespace tenon::pq

#include "core/expr/date_reading.hpp"

#include <algorithm>

#include "core/expr/date_spelling.hpp"
#include "core/expr/dates.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/typing.hpp"

namespace tenon::expr {
namespace {

constexpr Fault kNotIso{"invalid-date", "cannot read its text as an ISO date",
                        "For another layout, use datetime.datetime.strptime(text, format).", "ValueError",
                        "Invalid isoformat string: {0}"};
constexpr Fault kNotInFormat{"invalid-date", "cannot read its text in this format",
                             "Correct the format, or filter out such rows first.", "ValueError",
                             "time data {0} does not match format {1}"};

bool skipCharacter(Text& text, char c) {
  if (!text.starts_with(c)) return false;
  text.remove_prefix(1);
  return true;
}

// Takes exactly `count` digits, or nothing and gives -1.
Int takeDigits(Text& text, std::size_t count) {
  if (text.size() < count) return -1;
  Int value = 0;
  for (const char c : text.substr(0, count)) {
    if (!isAsciiDigit(c)) return -1;
    value = value * 10 + (c - '0');
  }
  text.remove_prefix(count);
  return value;
}

Int asMicroseconds(Int fraction, std::size_t digitCount) {
  for (; digitCount < 6; ++digitCount) fraction *= 10;
  return fraction;
}

struct MomentParts {
  Int year = 1900;
  Int month = 1;
  Int day = 1;
  Int hour = 0;
  Int minute = 0;
  Int second = 0;
  Int microsecond = 0;
  Int offset = Moment::kNaive;

  Int timeOfDay() const { return hour * kHour + minute * kMinute + second * kSecond + microsecond; }
  Moment moment(Row row) const {
    return {makeMoment(row, year, month, day, hour, minute, second, microsecond).clock, offset};
  }
};

bool takeIsoWeek(Text& text, bool hasDashes, MomentParts& parts) {
  const Int week = takeDigits(text, 2);
  const bool hasDay = hasDashes ? skipCharacter(text, '-') : !text.empty() && isAsciiDigit(text[0]);
  const Int day = hasDay ? takeDigits(text, 1) : 1;
  const Int fourth = CalendarDay{parts.year, 1, 4}.daysSince1970();
  const Int monday = fourth - weekdayOf(fourth) + 7 * (week - 1);
  if (week < 1 || day < 1 || day > 7 || calendarDay(monday + 3).year != parts.year) return false;
  const CalendarDay found = calendarDay(monday + day - 1);
  parts = {found.year, found.month, found.day};
  return true;
}

bool takeIsoDate(Text& text, MomentParts& parts) {
  parts.year = takeDigits(text, 4);
  if (parts.year < 0) return false;
  const bool hasDashes = skipCharacter(text, '-');
  if (skipCharacter(text, 'W')) return takeIsoWeek(text, hasDashes, parts);
  parts.month = takeDigits(text, 2);
  if (parts.month < 0 || (hasDashes && !skipCharacter(text, '-'))) return false;
  parts.day = takeDigits(text, 2);
  return parts.day >= 0;
}

// Python lets one stray character stand before a zone, as in `10:30:00 +01:00`.
bool readIsoTime(Text text, bool precedesZone, MomentParts& parts) {
  const bool hasColons = text.size() > 2 && text[2] == ':';
  for (Int* part : {&parts.hour, &parts.minute, &parts.second}) {
    *part = takeDigits(text, 2);
    if (*part < 0) return false;
    if (text.size() <= 1) return text.empty() || precedesZone;
    if (skipCharacter(text, '.') || skipCharacter(text, ',')) break;
    if (hasColons && !skipCharacter(text, ':')) return false;
  }
  const std::size_t count = std::min<std::size_t>(text.size(), 6);
  parts.microsecond = asMicroseconds(takeDigits(text, count), count);
  return parts.microsecond >= 0 && (precedesZone || std::ranges::all_of(text, isAsciiDigit));
}

bool readIsoTimeAndZone(Text text, MomentParts& parts) {
  const auto zone = static_cast<std::size_t>(
      std::ranges::find_if(text, [](char c) { return c == 'Z' || c == '+' || c == '-'; }) - text.begin());
  if (!readIsoTime(text.substr(0, zone), zone < text.size(), parts)) return false;
  if (zone == text.size()) return true;
  MomentParts offset;
  if (text[zone] == 'Z' ? zone + 1 != text.size() : !readIsoTime(text.substr(zone + 1), false, offset))
    return false;
  parts.offset = offset.timeOfDay() < kSecond ? 0 : offset.timeOfDay() * (text[zone] == '-' ? -1 : 1);
  return offset.timeOfDay() < kDay;
}

/// Matches as Python's pattern for the format does: a number takes the most digits that let the rest match.
class FormatReader {
 public:
  // Gives the text that is left over.
  std::optional<Text> read(Text text, Text format) {
    while (!format.empty() && (format[0] != '%' || format.starts_with("%%"))) {
      if (text.empty()) return std::nullopt;
      if (isSpace(firstCharacter(format))) {
        if (!isSpace(firstCharacter(text))) return std::nullopt;
        format = dropWhile(format, isSpace);
        text = dropWhile(text, isSpace);
      } else {
        const Text character = firstCharacter(format);
        if (!skipWord(text, character)) return std::nullopt;
        format.remove_prefix(character == "%" ? 2 : character.size());
      }
    }
    return format.empty() ? text : directive(text, format[1], format.substr(2));
  }

  MomentParts parts() const {
    MomentParts parts = parts_;
    if (shortYear_ >= 0) parts.year = shortYear_ + (shortYear_ <= 68 ? 2000 : 1900);
    if (shortHour_ >= 0) parts.hour = shortHour_ % 12 + 12 * half_;
    return parts;
  }

 private:
  static bool skipWord(Text& text, Text word) {
    if (!std::ranges::equal(text.substr(0, word.size()), word, {}, asciiLower, asciiLower)) return false;
    text.remove_prefix(word.size());
    return true;
  }

  std::optional<Text> directive(Text text, char letter, Text rest) {
    static constexpr auto kHalves = std::to_array<Text>({"AM", "PM"});
    switch (letter) {
      case 'Y': return number(text, rest, parts_.year, {4, 4, 0, 9999});
      case 'y': return number(text, rest, shortYear_, {2, 2, 0, 99});
      case 'm': return number(text, rest, parts_.month, {1, 2, 1, 12});
      case 'd':
        return skipCharacter(text, ' ') ? number(text, rest, parts_.day, {1, 1, 1, 9})
                                        : number(text, rest, parts_.day, {1, 2, 1, 31});
      case 'H': return number(text, rest, parts_.hour, {1, 2, 0, 23});
      case 'I': return number(text, rest, shortHour_, {1, 2, 1, 12});
      case 'M': return number(text, rest, parts_.minute, {1, 2, 0, 59});
      case 'S': return number(text, rest, parts_.second, {1, 2, 0, 61});
      case 'f': return number(text, rest, parts_.microsecond, {1, 6, 0, kSecond});
      case 'b':
      case 'B': return name(text, rest, parts_.month, kMonthNames, letter == 'b', 1);
      case 'a':
      case 'A': return name(text, rest, weekday_, kDayNames, letter == 'a', 0);
      case 'p': return name(text, rest, half_, kHalves, false, 0);
      default: return takeZone(text) ? read(text, rest) : std::nullopt;
    }
  }

  struct Limits {
    std::size_t fewestDigits;
    std::size_t mostDigits;
    Int least;
    Int greatest;
  };

  std::optional<Text> number(Text text, Text format, Int& part, Limits limits) {
    for (std::size_t count = limits.mostDigits; count >= limits.fewestDigits; --count) {
      Text rest = text;
      part = takeDigits(rest, count);
      if (part < limits.least || part > limits.greatest) continue;
      if (&part == &parts_.microsecond) part = asMicroseconds(part, count);
      if (const auto left = read(rest, format)) return left;
    }
    return std::nullopt;
  }

  std::optional<Text> name(Text text, Text format, Int& part, std::span<const Text> names, bool isShort,
                           Int first) {
    const auto found = std::ranges::find_if(
        names, [&](Text each) { return skipWord(text, isShort ? each.substr(0, 3) : each); });
    part = first + (found - names.begin());
    return found == names.end() ? std::nullopt : read(text, format);
  }

  bool takeZone(Text& text) {
    parts_.offset = 0;
    if (skipCharacter(text, 'Z')) return true;
    const bool isBehind = skipCharacter(text, '-');
    if (!isBehind && !skipCharacter(text, '+')) return false;
    MomentParts offset{.hour = takeDigits(text, 2)};
    const bool hasColons = skipCharacter(text, ':');
    offset.minute = takeDigits(text, 2);
    if (Text rest = text; skipCharacter(rest, ':') == hasColons) {
      if (const Int second = takeDigits(rest, 2); second >= 0 && second < 60) {
        offset.second = second;
        text = rest;
      }
    }
    parts_.offset = offset.timeOfDay() * (isBehind ? -1 : 1);
    return offset.hour >= 0 && offset.hour < 24 && offset.minute >= 0 && offset.minute < 60;
  }

  MomentParts parts_;
  Int shortYear_ = -1;
  Int shortHour_ = -1;
  Int half_ = 0;
  Int weekday_ = 0;
};

}  // namespace

Date dateOfIso(Row row, Text text) {
  MomentParts parts;
  // Python reads `2024013109` as a date, and ignores its last two bytes.
  const bool mayHaveRest = text.size() == 10 && text[4] != '-';
  if (!takeIsoDate(text, parts) || (!text.empty() && !mayHaveRest)) return row.fail(kNotIso);
  return makeDate(row, parts.year, parts.month, parts.day);
}

Moment momentOfIso(Row row, Text text) {
  MomentParts parts;
  if (!takeIsoDate(text, parts) ||
      (!text.empty() && !readIsoTimeAndZone(text.substr(firstCharacter(text).size()), parts)))
    return row.fail(kNotIso);
  return parts.moment(row);
}

Moment momentOfFormat(Row row, Text text, Text format) {
  FormatReader reader;
  const auto left = reader.read(text, format);
  return left && left->empty() ? reader.parts().moment(row) : row.fail(kNotInFormat);
}

void checkReadingFormat(Node& call, const Term& /*at*/) {
  constexpr Text kLetters = "YymbBdHIMSfaApz";
  constexpr Text kPartOfLetter = "YYmmmdHHMSfaapz";
  const Node& argument = *call.arguments[1];
  const Text format = constantText(argument, "format");
  std::string seen;
  for (std::size_t at = format.find('%'); at != Text::npos; at = format.find('%', at + 2)) {
    if (format.substr(at, 2) == "%%") continue;
    const std::size_t known = at + 1 < format.size() ? kLetters.find(format[at + 1]) : Text::npos;
    if (known == Text::npos || seen.contains(kPartOfLetter[known]))
      refuseUnsupported(argument.range, "reading dates in the format " + quote(format),
                        "Use %Y %y %m %b %B %d %a %A %H %I %p %M %S %f and %z, and give each part once.");
    seen += kPartOfLetter[known];
  }
}

}  // namespace tenon::expr

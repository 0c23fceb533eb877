#include "core/expr/date_spelling.hpp"

#include "core/base/iso_time.hpp"
#include "core/expr/dates.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/typing.hpp"
#include "core/table/spelling.hpp"

namespace tenon::expr {
namespace {

void appendPadded(std::string& out, Int value, std::ptrdiff_t width, char fill = '0') {
  std::array<char, kLongestNumber> digits{};
  char* end = spellInt(digits.data(), value);
  for (; width > end - digits.data(); --width) out += fill;
  out.append(digits.data(), static_cast<std::size_t>(end - digits.data()));
}

void appendClock(std::string& out, Int time, int hourWidth, Text colon, bool needsSeconds) {
  appendPadded(out, time / kHour, hourWidth);
  appendPadded(out += colon, time % kHour / kMinute, 2);
  if (needsSeconds || time % kMinute != 0) appendPadded(out += colon, time % kMinute / kSecond, 2);
  if (time % kSecond != 0) appendPadded(out += '.', time % kSecond, 6);
}

void appendZone(std::string& out, Moment moment, Text colon) {
  if (moment.isAware())
    appendClock(out += moment.offset < 0 ? '-' : '+', std::abs(moment.offset), 2, colon, false);
}

// The number that a directive stands for, and its width.
std::optional<std::pair<Int, int>> directiveNumber(char letter, Moment moment, CalendarDay day) {
  const Int days = daysOf(moment);
  const Int time = restOfDay(moment.clock);
  const auto daysIntoYear = [](Int of) {
    return of - CalendarDay{calendarDay(of).year, 1, 1}.daysSince1970();
  };
  switch (letter) {
    case 'Y': return {{day.year, 1}};
    case 'y': return {{day.year % 100, 2}};
    case 'm': return {{day.month, 2}};
    case 'd':
    case 'e': return {{day.day, 2}};
    case 'H': return {{time / kHour, 2}};
    case 'I': return {{(time / kHour + 11) % 12 + 1, 2}};
    case 'M': return {{time % kHour / kMinute, 2}};
    case 'S': return {{time % kMinute / kSecond, 2}};
    case 'f': return {{time % kSecond, 6}};
    case 'j': return {{daysIntoYear(days) + 1, 3}};
    case 'u': return {{weekdayOf(days) + 1, 1}};
    case 'w': return {{weekdayOf(days + 1), 1}};
    case 'U': return {{(daysIntoYear(days) + 7 - weekdayOf(days + 1)) / 7, 2}};
    case 'W': return {{(daysIntoYear(days) + 7 - weekdayOf(days)) / 7, 2}};
    case 'G': return {{calendarDay(days - weekdayOf(days) + 3).year, 1}};
    case 'V': return {{daysIntoYear(days - weekdayOf(days) + 3) / 7 + 1, 2}};
    default: return std::nullopt;
  }
}

bool appendFormatted(std::string& out, Moment moment, Text format);

bool appendWords(std::string& out, char letter, Moment moment, CalendarDay day) {
  const std::size_t size = letter == asciiLower(letter) ? 3 : Text::npos;
  switch (letter) {
    case 'a':
    case 'A': out += kDayNames[static_cast<std::size_t>(weekdayOf(daysOf(moment)))].substr(0, size); break;
    case 'b':
    case 'B': out += kMonthNames[static_cast<std::size_t>(day.month - 1)].substr(0, size); break;
    case 'p': out += restOfDay(moment.clock) < 12 * kHour ? "AM" : "PM"; break;
    case 'z': appendZone(out, moment, ""); break;
    case '%': out += '%'; break;
    case 'F': return appendFormatted(out, moment, "%Y-%m-%d");
    case 'T': return appendFormatted(out, moment, "%H:%M:%S");
    default: return false;
  }
  return true;
}

// False at a directive that is not known.
bool appendFormatted(std::string& out, Moment moment, Text format) {
  const CalendarDay day = calendarDay(daysOf(moment));
  for (std::size_t at = 0; at < format.size(); ++at) {
    if (format[at] != '%') {
      out += format[at];
      continue;
    }
    const bool isUnpadded = format.substr(++at).starts_with('-');
    at += isUnpadded ? 1 : 0;
    if (at == format.size() || (isUnpadded && format[at] == 'f')) return false;
    if (const auto number = directiveNumber(format[at], moment, day))
      appendPadded(out, number->first, isUnpadded ? 1 : number->second, format[at] == 'e' ? ' ' : '0');
    else if (isUnpadded || !appendWords(out, format[at], moment, day))
      return false;
  }
  return true;
}

}  // namespace

void appendSpelling(std::string& out, Date date) {
  std::array<char, kLongestMoment> text{};
  out.append(text.data(), spellIsoDate(text.data(), daysOf(date)));
}

void appendSpelling(std::string& out, Moment moment, Text separator) {
  appendSpelling(out, Date{daysOf(moment)});
  appendClock(out += separator, restOfDay(moment.clock), 2, ":", true);
  appendZone(out, moment, ":");
}

void appendSpelling(std::string& out, Duration duration) {
  if (const Int days = wholeDays(std::to_underlying(duration)); days != 0)
    out += std::to_string(days) + (std::abs(days) == 1 ? " day, " : " days, ");
  appendClock(out, restOfDay(std::to_underlying(duration)), 1, ":", true);
}

Text isoOfDate(Row row, Date date) { return textOfTime<Date>(row, date); }

Text isoOfMoment(Row row, Moment moment) {
  std::string& text = row.textScratch();
  appendSpelling(text, moment, "T");
  return row.arena().copy(text);
}

Text cellOfDate(Row row, std::optional<Date> date) { return date ? isoOfDate(row, *date) : row.null(); }

Text cellOfMoment(Row row, std::optional<Moment> moment) {
  return moment ? isoOfMoment(row, *moment) : row.null();
}

Text formatDate(Row row, Date date, Text format) { return formatMoment(row, midnightOf(date), format); }

Text formatMoment(Row row, Moment moment, Text format) {
  std::string& text = row.textScratch();
  appendFormatted(text, moment, format);
  return row.arena().copy(text);
}

void checkSpellingFormat(Node& call, const Term& /*at*/) {
  const Text format = constantText(*call.arguments[1], "format");
  if (std::string sample; format.contains('\0') || !appendFormatted(sample, midnightOf({}), format))
    refuseUnsupported(call.arguments[1]->range, "writing dates in the format " + quote(format),
                      "Use %Y %y %m %b %B %d %e %a %A %H %I %p %M %S %f %z %j %u %w %U %W %G %V %F and %T.");
}

}  // namespace tenon::expr

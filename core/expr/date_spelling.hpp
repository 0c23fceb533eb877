// Dates as text, as Python spells them in the C locale.
#pragma once

#include <array>
#include <string>

#include "core/expr/node.hpp"

namespace tenon::expr {

inline constexpr auto kMonthNames =
    std::to_array<Text>({"January", "February", "March", "April", "May", "June", "July", "August",
                         "September", "October", "November", "December"});
inline constexpr auto kDayNames =
    std::to_array<Text>({"Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"});

/// What `str` gives.
void appendSpelling(std::string& out, Date date);
void appendSpelling(std::string& out, Moment moment, Text separator = " ");
void appendSpelling(std::string& out, Duration duration);

template <class T>
Text textOfTime(Row row, std::optional<T> value) {
  std::string& text = row.textScratch();
  if (value) appendSpelling(text, *value);
  return row.arena().copy(value ? Text(text) : "None");
}

Text isoOfDate(Row row, Date date);
Text isoOfMoment(Row row, Moment moment);

/// These give a column its value, and pass null through.
Text cellOfDate(Row row, std::optional<Date> date);
Text cellOfMoment(Row row, std::optional<Moment> moment);

/// `strftime`, and its check of the format.
Text formatDate(Row row, Date date, Text format);
Text formatMoment(Row row, Moment moment, Text format);
void checkSpellingFormat(Node& call, const Term& at);

}  // namespace tenon::expr

// The ways in which two spellings of one key differ, each as the Python that removes the difference. A miss
// is measured by evaluating the very expression that its fix writes, so the gain shown is the gain obtained.
#pragma once

#include <array>
#include <string>

#include "core/table/values.hpp"

namespace tenon {

/// In the order in which they are applied. A date such as 01/02/2024 has two readings.
enum class MissCause : std::uint8_t {
  UnicodeForm,
  Spaces,
  Case,
  NumberFormat,
  LeadingZeros,
  DayFirstDate,
  MonthFirstDate
};

inline constexpr std::array<std::string_view, 7> kMissCauseNames{
    "unicode_form", "spaces", "case", "number_format", "leading_zeros", "date_format", "date_format"};

/// An expression for the key column as text. It fails on null.
std::string keyAsText(const std::string& field, Type type);

/// `text`, cleaned of one cause. `keys` are what it gives now, and decide how much of the cleaning is needed.
std::string cleanedText(const std::string& text, MissCause cause, const Values& keys);

/// `expression`, but null where the field is.
std::string passingNull(const std::string& field, const std::string& expression);

/// `later`, which reads `field`, with `earlier` in that field's place. Nothing unless `passingNull` made
/// both.
std::optional<std::string> composeCleanings(const std::string& earlier, const std::string& field,
                                            const std::string& later);

/// A Python literal.
std::string pythonString(std::string_view text);

}  // namespace tenon

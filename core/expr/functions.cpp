#include "core/expr/functions.hpp"

#include <algorithm>
#include <functional>

#include "core/expr/arithmetic.hpp"
#include "core/expr/comparisons.hpp"
#include "core/expr/conversions.hpp"
#include "core/expr/sequences.hpp"
#include "core/expr/text_methods.hpp"

namespace tenon::expr {

// NOLINTNEXTLINE(readability-function-size)
[[gnu::cold]] std::span<const Function> allFunctions() {
  using enum Function::Form;
  static const std::vector<Function> kFunctions{
      {Operator, "+", overloads<addInts, addDoubles, concatenate, concatenateLists, sameInt, sameDouble>()},
      {Operator, "-", overloads<subtractInts, subtractDoubles, negateInt, negateDouble>()},
      {Operator, "*", overloads<multiplyInts, multiplyDoubles>()},
      {Operator, "/", overloads<divideInts, divideDoubles>()},
      {Operator, "//", overloads<floorDivideInts, floorDivideDoubles>()},
      {Operator, "%", overloads<moduloInts, moduloDoubles>()},
      {Operator, "**", overloads<powerOfInts, powerOfDoubles>()},
      {Operator, "==", equalities()},
      {Operator, "<", ordering<std::less<>>()},
      {Operator, "<=", ordering<std::less_equal<>>()},
      {Operator, ">", ordering<std::greater<>>()},
      {Operator, ">=", ordering<std::greater_equal<>>()},
      {Operator, "in", overloads<isInText, isInList>()},
      {Operator, "not", overloads<negateTruth>()},
      {Operator, "[]", overloads<characterAt, itemAt>()},
      {Operator, "[:]", overloads<sliceText, sliceList>()},

      {Operator, "either", overloads<eitherTruth>()},
      {Operator, "among sorted", overloads<isAmongSorted<Int>, isAmongSorted<double>, isAmongSorted<Text>>()},
      {Operator, "normalize", overloads<normalize>()},
      {Operator, "piece", overloads<pieceAt>()},
      {Operator, "widen to integer", overloads<widenToInt>()},
      {Operator, "widen to number", overloads<widenToDouble>()},
      {Operator, "from JSON", overloads<listOfJson>()},
      {Operator, "to JSON", overloads<jsonOfList>()},

      {Plain, "abs", overloads<absInt, absDouble>(), "abs(number)", "The number without its sign."},
      {Plain, "bool", truths(), "bool(value)", "False for None, zero and anything empty; otherwise True."},
      {Plain, "float", overloads<sameDouble, doubleOfText>(), "float(value)",
       "Text or an integer as a decimal number."},
      {Plain, "int", overloads<sameInt, truncateDouble, intOfText>(), "int(value)",
       "Text as an integer, or a number with its fraction cut off."},
      {Plain, "len", overloads<lengthOfText, lengthOfList>(), "len(value)",
       "How many characters a text has, or how many items a list has."},
      {Plain,
       "max",
       overloads<bestItem<std::greater<>>>(),
       "max(a, b, ...)",
       "The greatest of the values, or of a list's items.",
       {},
       "<"},
      {Plain,
       "min",
       overloads<bestItem<std::less<>>>(),
       "min(a, b, ...)",
       "The least of the values, or of a list's items.",
       {},
       ">"},
      {Plain,
       "round",
       overloads<roundInt, roundDouble, roundIntTo, roundDoubleTo>(),
       "round(number, ndigits)",
       "Rounds to ndigits decimal places, or to an integer. Halves go to the even neighbour.",
       {{"ndigits"}}},
      {Plain, "str",
       overloads<textOfText, textOfBool, textOfNumber<Int, spellInt>, textOfNumber<double, spellDouble>>(),
       "str(value)", "The value as text. None becomes 'None'."},

      {Method,
       "endswith",
       overloads<endsWith>(),
       "text.endswith(suffix)",
       "Whether the text ends with the suffix, or with any of a tuple of them.",
       {},
       {},
       true},
      {Method, "isdecimal", overloads<isDecimal>(), "text.isdecimal()",
       "Whether the text is one or more digits."},
      {Method, "lower", overloads<changeCase<false>>(), "text.lower()", "The text in lower case."},
      {Method,
       "lstrip",
       overloads<strip<true, false>>(),
       "text.lstrip(chars)",
       "Removes whitespace, or the given characters, from the start.",
       {Option{}}},
      {Method, "removesuffix", overloads<removeSuffix>(), "text.removesuffix(suffix)",
       "The text less the suffix, if it ends with it."},
      {Method,
       "replace",
       overloads<replace>(),
       "text.replace(old, new, count)",
       "Replaces every occurrence of old, or only the first count.",
       {{"", Int{-1}}}},
      {Method,
       "rstrip",
       overloads<strip<false, true>>(),
       "text.rstrip(chars)",
       "Removes whitespace, or the given characters, from the end.",
       {Option{}}},
      {Method,
       "split",
       overloads<split>(),
       "text.split(sep, maxsplit)",
       "The list of the pieces between separators, or between runs of whitespace.",
       {{"sep"}, {"maxsplit", Int{-1}}}},
      {Method,
       "startswith",
       overloads<startsWith>(),
       "text.startswith(prefix)",
       "Whether the text starts with the prefix, or with any of a tuple of them.",
       {},
       {},
       true},
      {Method,
       "strip",
       overloads<strip<true, true>>(),
       "text.strip(chars)",
       "Removes whitespace, or the given characters, from both ends.",
       {Option{}}},
      {Method, "upper", overloads<changeCase<true>>(), "text.upper()", "The text in upper case."},
      {Method, "zfill", overloads<zeroFill>(), "text.zfill(width)",
       "Pads the text to the width with leading zeros."},
  };
  return kFunctions;
}

const Function* findFunction(Function::Form form, std::string_view name) {
  const auto functions = allFunctions();
  const auto found = std::ranges::find_if(
      functions, [&](const Function& each) { return each.form == form && each.name == name; });
  return found == functions.end() ? nullptr : &*found;
}

}  // namespace tenon::expr

// Python's methods of `str` that go by the case and the class of each character, on one row.
#pragma once

#include <unicode/stringoptions.h>

#include "core/base/character_classes.hpp"
#include "core/expr/text_methods.hpp"

namespace tenon::expr {

inline bool isCased(Text character) { return u_hasBinaryProperty(codePoint(character), UCHAR_CASED) != 0; }

/// Whether the character between these two ends a word, where a sigma takes another form.
inline bool endsWord(Text before, Text after) {
  const auto isIgnorable = [](Text each) {
    return u_hasBinaryProperty(codePoint(each), UCHAR_CASE_IGNORABLE) != 0;
  };
  before = dropLastWhile(before, isIgnorable);
  after = dropWhile(after, isIgnorable);
  return !before.empty() && isCased(lastCharacter(before)) &&
         (after.empty() || !isCased(firstCharacter(after)));
}

/// `title` for each word, and `capitalize` for only the first.
template <bool kEachWord>
Text titleCase(Row row, Text text) {
  if (text.size() > kLongestText) return row.fail(kTextTooLong);
  std::string& changed = row.textScratch();
  icu::StringByteSink<std::string> sink(&changed);
  UErrorCode status = U_ZERO_ERROR;
  bool startsWord = true;
  for (std::size_t at = 0; at < text.size();) {
    const Text character = firstCharacter(text.substr(at));
    const char c = character[0];
    if (character.size() == 1)
      changed += startsWord ? asciiUpper(c) : asciiLower(c);
    else if (startsWord)
      icu::CaseMap::utf8ToTitle("", U_TITLECASE_WHOLE_STRING | U_TITLECASE_NO_BREAK_ADJUSTMENT, nullptr,
                                character, sink, nullptr, status);
    else if (character == "Σ" && endsWord(text.substr(0, at), text.substr(at + character.size())))
      changed += "ς";
    else
      icu::CaseMap::utf8ToLower("", 0, character, sink, nullptr, status);
    startsWord = kEachWord && (character.size() == 1 ? !isAsciiLetter(c) : !isCased(character));
    at += character.size();
  }
  return row.arena().copy(changed);
}

inline Text foldCase(Row row, Text text) {
  if (isAscii(text)) return changeCase<false>(row, text);
  if (text.size() > kLongestText) return row.fail(kTextTooLong);
  std::string& folded = row.textScratch();
  icu::StringByteSink<std::string> sink(&folded);
  UErrorCode status = U_ZERO_ERROR;
  icu::CaseMap::utf8Fold(0, text, sink, nullptr, status);
  return row.arena().copy(folded);
}

inline bool isLetter(UChar32 c) { return u_isalpha(c) != 0; }
inline bool isDecimalDigit(UChar32 c) { return u_isdigit(c) != 0; }
inline bool isNumeral(UChar32 c) { return u_getIntPropertyValue(c, UCHAR_NUMERIC_TYPE) != U_NT_NONE; }
inline bool isAnyDigit(UChar32 c) {
  return isDecimalDigit(c) || u_getIntPropertyValue(c, UCHAR_NUMERIC_TYPE) == U_NT_DIGIT;
}
inline bool isLetterOrNumeral(UChar32 c) { return isLetter(c) || isNumeral(c); }

template <bool (*kTest)(UChar32)>
bool consistsOf(Row /*row*/, Text text) {
  return !text.empty() && dropWhile(text, [](Text character) { return kTest(codePoint(character)); }).empty();
}

inline bool isAllSpace(Row /*row*/, Text text) { return !text.empty() && dropWhile(text, isSpace).empty(); }
inline bool isAllAscii(Row /*row*/, Text text) { return isAscii(text); }

/// Whether it has characters with a case, and all have this one.
template <UProperty kCase>
bool isAllInCase(Row /*row*/, Text text) {
  text = dropWhile(text, [](Text character) { return !isCased(character); });
  return !text.empty() && dropWhile(text, [](Text character) {
                            return u_hasBinaryProperty(codePoint(character), kCase) != 0 ||
                                   !isCased(character);
                          }).empty();
}

}  // namespace tenon::expr

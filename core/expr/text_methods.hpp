// Python's methods of `str` on one row.
#pragma once

#include <unicode/bytestream.h>
#include <unicode/casemap.h>
#include <unicode/normalizer2.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <optional>
#include <string>

#include "core/expr/kernel.hpp"
#include "core/expr/unicode.hpp"

namespace tenon::expr {

/// A few nested calls of `replace` could otherwise fill any memory.
inline constexpr std::size_t kLongestText = std::size_t{64} << 20U;

inline constexpr Fault kTextTooLong{"text-too-long", "works on more than 64 MiB of text in one row",
                                    "Shorten the text first, as in text[:1000]."};
inline constexpr Fault kEmptySeparator{"invalid-argument", "has an empty separator",
                                       "Give a separator, or none at all to split at whitespace.",
                                       "ValueError", "empty separator"};

inline Text concatenate(Row row, Text a, Text b) {
  char* joined = row.arena().allocate(a.size() + b.size());
  std::ranges::copy(b, std::ranges::copy(a, joined).out);
  return {joined, a.size() + b.size()};
}

inline bool isInText(Row /*row*/, Text part, Text text) { return text.contains(part); }
inline bool startsWith(Row /*row*/, Text text, Text prefix) { return text.starts_with(prefix); }
inline bool endsWith(Row /*row*/, Text text, Text suffix) { return text.ends_with(suffix); }

template <bool kLeft, bool kRight>
Text strip(Row /*row*/, Text text, std::optional<Text> characters) {
  const auto isDropped = [&](Text character) {
    return characters ? characters->contains(character) : isSpace(character);
  };
  if (kLeft) text = dropWhile(text, isDropped);
  return kRight ? dropLastWhile(text, isDropped) : text;
}

inline Text removeSuffix(Row /*row*/, Text text, Text suffix) {
  return text.substr(0, text.size() - (text.ends_with(suffix) ? suffix.size() : 0));
}

inline Text removePrefix(Row /*row*/, Text text, Text prefix) {
  return text.substr(text.starts_with(prefix) ? prefix.size() : 0);
}

/// Any number of texts, end to end.
inline Overload concatenation() {
  const Kernel kernel = [](Call& call) {
    const std::vector<Reader<Text>> parts(call.arguments.begin(), call.arguments.end());
    for (std::size_t row = 0; row < call.result.size; ++row) {
      std::size_t size = 0;
      for (const Reader<Text>& part : parts) size += part[row].size();
      char* end = call.arena->allocate(size);
      call.result.texts[row] = {end, size};
      for (const Reader<Text>& part : parts) end = copyPadded(end, part[row]);
    }
  };
  return {
      .parameters = {Reader<Text>::kParameter}, .result = Type::Text, .kernel = kernel, .isVariadic = true};
}

inline Text join(Row row, Text separator, List items) {
  std::string& joined = row.textScratch();
  for (std::size_t i = 0; i < items.size(); ++i) {
    joined.append(i > 0 ? separator : kNoText).append(items[i]);
    if (joined.size() > kLongestText) return row.fail(kTextTooLong);
  }
  return row.arena().copy(joined);
}

inline void appendCopies(std::string& out, Text text, std::size_t count) {
  if (text.size() == 1) out.append(count, text[0]);
  for (; text.size() > 1 && count > 0; --count) out += text;
}

inline constexpr Fault kBadFill{"invalid-argument", "needs one character to fill with", "Give exactly one.",
                                "TypeError", "The fill character must be exactly one character long"};

/// `kAlign` is as in a format: `<`, `^` or `>`.
template <char kAlign>
Text justify(Row row, Text text, Int width, Text fill) {
  if (characterCount(fill) != 1) return row.fail(kBadFill);
  if (std::cmp_greater(width, kLongestText)) return row.fail(kTextTooLong);
  if (std::cmp_less_equal(width, characterCount(text))) return text;
  const auto size = static_cast<std::size_t>(width);
  const std::size_t gap = size - characterCount(text);
  const std::size_t left = kAlign == '<' ? 0 : kAlign == '>' ? gap : gap / 2 + (gap & size & 1U);
  std::string& filled = row.textScratch();
  appendCopies(filled, fill, left);
  appendCopies(filled.append(text), fill, gap - left);
  return row.arena().copy(filled);
}

inline Text zeroFill(Row row, Text text, Int width) {
  if (std::cmp_greater(width, kLongestText)) return row.fail(kTextTooLong);
  if (std::cmp_less_equal(width, characterCount(text))) return text;
  std::string& filled = row.textScratch() = text;
  filled.insert(text.starts_with('-') || text.starts_with('+') ? 1 : 0,
                static_cast<std::size_t>(width) - characterCount(text), '0');
  return row.arena().copy(filled);
}

inline constexpr Fault kUnknownForm{"invalid-argument", "names no normal form",
                                    "Use 'NFC', 'NFKC', 'NFD' or 'NFKD'."};

inline Text normalize(Row row, Text form, Text text) {
  if (form != "NFC" && form != "NFKC" && form != "NFD" && form != "NFKD") return row.fail(kUnknownForm);
  if (isAscii(text)) return text;
  if (text.size() > kLongestText) return row.fail(kTextTooLong);
  UErrorCode status = U_ZERO_ERROR;
  std::string& normal = row.textScratch();
  icu::StringByteSink<std::string> sink(&normal);
  icu::Normalizer2::getInstance(nullptr, form.contains('K') ? "nfkc" : "nfc",
                                form.ends_with('C') ? UNORM2_COMPOSE : UNORM2_DECOMPOSE, status)
      ->normalizeUTF8(0, text, sink, nullptr, status);
  return row.arena().copy(normal);
}

template <bool kUpper>
Text changeCase(Row row, Text text) {
  if (isAscii(text)) {
    char* changed = row.arena().allocate(text.size());
    std::ranges::transform(text, changed, [](char c) { return kUpper ? asciiUpper(c) : asciiLower(c); });
    return {changed, text.size()};
  }
  if (text.size() > kLongestText) return row.fail(kTextTooLong);
  std::string& changed = row.textScratch();
  icu::StringByteSink<std::string> sink(&changed);
  UErrorCode status = U_ZERO_ERROR;
  if (kUpper)
    icu::CaseMap::utf8ToUpper("", 0, text, sink, nullptr, status);
  else
    icu::CaseMap::utf8ToLower("", 0, text, sink, nullptr, status);
  return row.arena().copy(changed);
}

/// A negative `limit` is none.
inline Text replace(Row row, Text text, Text old, Text replacement, Int limit) {
  std::string& done = row.textScratch();
  Text rest = text;
  for (bool isFirst = true; limit != 0; isFirst = false, limit -= limit > 0 ? 1 : 0) {
    // Empty text is found before each character, and at the end.
    const std::size_t skipped =
        old.empty() && !isFirst ? (rest.empty() ? 1 : firstCharacter(rest).size()) : 0;
    const std::size_t found = rest.find(old, skipped);
    if (found == Text::npos) break;
    done.append(rest, 0, found).append(replacement);
    rest.remove_prefix(found + old.size());
    if (done.size() > kLongestText) return row.fail(kTextTooLong);
  }
  return done.empty() ? rest : concatenate(row, done, rest);
}

/// The pieces of `text.split(separator, limit)`, one at a time. The separator is not empty.
class Pieces {
 public:
  Pieces(Text text, std::optional<Text> separator, Int limit)
      : rest_(text), separator_(separator), limit_(limit) {}

  std::optional<Text> next() {
    if (!separator_) rest_ = dropWhile(rest_, isSpace);
    if (isDone_ || (!separator_ && rest_.empty())) return std::nullopt;
    const std::size_t end = limit_ == cuts_++ ? Text::npos : nextCut();
    const Text piece = rest_.substr(0, end);
    isDone_ = end == Text::npos;
    if (!isDone_) rest_.remove_prefix(end + (separator_ ? separator_->size() : 0));
    return piece;
  }

 private:
  std::size_t nextCut() const {
    if (!separator_)
      return rest_.size() - dropWhile(rest_, [](Text character) { return !isSpace(character); }).size();
    return separator_->size() == 1 ? rest_.find(separator_->front()) : rest_.find(*separator_);
  }

  Text rest_;
  std::optional<Text> separator_;
  Int limit_;
  Int cuts_ = 0;
  bool isDone_ = false;
};

inline List split(Row row, Text text, std::optional<Text> separator, Int limit) {
  if (separator && separator->empty()) return row.fail(kEmptySeparator);
  std::vector<Text>& items = row.listScratch();
  Pieces pieces(text, separator, limit);
  while (const auto piece = pieces.next()) items.push_back(*piece);
  return row.keep(items);
}

}  // namespace tenon::expr

#include "core/expr/regex_syntax.hpp"

#include <unicode/uchar.h>

#include <algorithm>
#include <charconv>
#include <optional>

#include "core/expr/lexer.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/unicode.hpp"

namespace tenon::expr {
namespace {

using icu::UnicodeSet;

constexpr std::size_t kLongestPattern = 2000;
constexpr int kDeepestGroup = 50;

UnicodeSet charactersIn(std::uint32_t categories) {
  UErrorCode status = U_ZERO_ERROR;
  UnicodeSet set;
  set.applyIntPropertyValue(UCHAR_GENERAL_CATEGORY_MASK, static_cast<std::int32_t>(categories), status);
  return set;
}

// For `d`, `s` or `w`.
const UnicodeSet& classCharacters(char letter) {
  if (letter == 'w') return wordCharacters();
  if (letter == 'd') {
    static const UnicodeSet kDigits = charactersIn(U_GC_ND_MASK);
    return kDigits;
  }
  static const UnicodeSet kSpaces = [] {
    UnicodeSet spaces;
    for (UChar32 point = 0; point <= kLastSpace; ++point)
      if (isSpacePoint(point)) spaces.add(point);
    return spaces;
  }();
  return kSpaces;
}

/// Each function that reads a part of the pattern returns whether that part can match nothing.
class RegexReader {
 public:
  RegexReader(std::string_view pattern, unsigned flags, SourceRange blame)
      : rest_(pattern), flags_(flags), blame_(blame) {}

  RegexSyntax whole() {
    if (rest_.size() > kLongestPattern) refuse("more than " + countOf(kLongestPattern, "byte"));
    readFlags();
    syntax_.isMultiline = (flags_ & kMultiline) != 0;
    const bool mayBeEmpty = alternatives();
    if (!rest_.empty()) malformed("a ')' that closes nothing");
    syntax_.mayPreferEmpty &= mayBeEmpty;
    return std::move(syntax_);
  }

 private:
  [[noreturn]] void refuse(const std::string& what) const {
    refuseUnsupported(blame_, "patterns with " + what, "Write the pattern without that.");
  }
  [[noreturn]] void malformed(const std::string& what) const {
    refuseSyntax(blame_, "The pattern has " + what + ".",
                 "To match a sign itself, put a backslash before it.");
  }

  bool skip(std::string_view expected) {
    if (!rest_.starts_with(expected)) return false;
    rest_.remove_prefix(expected.size());
    return true;
  }
  bool seesOneOf(std::string_view signs) const { return !rest_.empty() && signs.contains(rest_[0]); }
  UChar32 takeCharacter() {
    if (rest_.empty()) malformed("a backslash or a '[' with nothing to end it");
    const std::string_view character = firstCharacter(rest_);
    rest_.remove_prefix(character.size());
    return codePoint(character);
  }
  void emit(std::string_view syntax) { syntax_.pieces.emplace_back(std::string(syntax)); }

  void emitSet(const UnicodeSet& set) {
    const auto known = std::ranges::find(syntax_.sets, set);
    syntax_.pieces.emplace_back(static_cast<std::size_t>(known - syntax_.sets.begin()));
    if (known == syntax_.sets.end()) syntax_.sets.push_back(set);
  }

  void readFlags() {
    const std::size_t close = rest_.find_first_not_of("ims", 2);
    if (!rest_.starts_with("(?") || close == 2 || close == std::string_view::npos || rest_[close] != ')')
      return;
    for (const char c : rest_.substr(2, close - 2))
      flags_ |= c == 'i' ? kIgnoreCase : c == 'm' ? kMultiline : kDotAll;
    rest_.remove_prefix(close + 1);
  }

  bool alternatives() {
    bool mayBeEmpty = sequence();
    while (skip("|")) {
      emit("|");
      syntax_.mayPreferEmpty |= mayBeEmpty;
      mayBeEmpty |= sequence();
    }
    return mayBeEmpty;
  }

  bool sequence() {
    bool mayBeEmpty = true;
    while (!rest_.empty() && !seesOneOf("|)"))
      if (!anchor()) mayBeEmpty &= repeated(atom());
    return mayBeEmpty;
  }

  bool anchor() {
    if (skip("^")) {
      emit(syntax_.isMultiline ? "(?m:^)" : "\\A");
    } else if (skip("$")) {
      emit("(?m:$)");
    } else if (skip("\\A")) {
      emit("\\A");
    } else if (skip("\\Z")) {
      emit("\\z");
    } else if (skip("\\b")) {
      emit("\\b");
      syntax_.hasWordBoundary = true;
    } else {
      return false;
    }
    return true;
  }

  struct Repetition {
    int least = 0;
    std::optional<int> most;
  };

  // A brace that starts no count is a character.
  std::optional<Repetition> takeRepetition() {
    if (skip("*")) return Repetition{0, std::nullopt};
    if (skip("+")) return Repetition{1, std::nullopt};
    if (skip("?")) return Repetition{0, 1};
    const std::size_t close = rest_.find_first_not_of("0123456789,", 1);
    if (!seesOneOf("{") || close == 1 || close == std::string_view::npos || rest_[close] != '}')
      return std::nullopt;
    const std::string_view counts = rest_.substr(1, close - 1);
    if (std::ranges::count(counts, ',') > 1) return std::nullopt;
    const auto read = [&](std::string_view digits) {
      if (digits.size() > 4) refuse("a count above 1,000");
      return digits.empty() ? std::nullopt : std::optional(std::stoi(std::string(digits)));
    };
    rest_.remove_prefix(close + 1);
    const std::size_t comma = counts.find(',');
    return Repetition{read(counts.substr(0, comma)).value_or(0), read(counts.substr(comma + 1))};
  }

  bool repeated(bool mayBeEmpty) {
    const auto repetition = takeRepetition();
    if (!repetition) return mayBeEmpty;
    const auto [least, most] = *repetition;
    if (most && *most < least) malformed("a count that ends below its start");
    if (mayBeEmpty && (least != 0 || most != 1)) refuse("a repeated group that can match nothing");
    if (seesOneOf("+")) refuse("possessive repetition");
    emit('{' + std::to_string(least) + ',' + (most ? std::to_string(*most) : "") + '}');
    if (skip("?")) {
      emit("?");
      syntax_.mayPreferEmpty = true;
    }
    return mayBeEmpty || least == 0;
  }

  bool atom() {
    if (takeRepetition()) malformed("a repetition with nothing to repeat");
    if (skip("(")) return group();
    UnicodeSet set;
    if (skip(".")) {
      set.complement();
      if ((flags_ & kDotAll) == 0) set.remove('\n');
    } else if (skip("[")) {
      set = bracketedSet();
    } else if (!takeClass(set)) {
      set = inAnyCase(set.add(literal(false)));
    }
    emitSet(set);
    return false;
  }

  bool group() {
    if (++depth_ > kDeepestGroup)
      refuse("groups nested more than " + std::to_string(kDeepestGroup) + " deep");
    const bool captures = !skip("?:");
    if (captures) syntax_.groupNames.push_back(groupName());
    emit(captures ? "(" : "(?:");
    const bool mayBeEmpty = alternatives();
    if (!skip(")")) malformed("a '(' that is never closed");
    emit(")");
    --depth_;
    return mayBeEmpty;
  }

  std::string groupName() {
    if (skip("?=") || skip("?!") || skip("?<=") || skip("?<!")) refuse("lookahead or lookbehind");
    if (skip("?P=")) refuse("backreferences");
    if (!skip("?P<")) {
      if (seesOneOf("?"))
        refuse("atomic groups, conditions, comments, or flags other than a leading i, m or s");
      return "";
    }
    std::string name(rest_.substr(0, rest_.find('>')));
    if (!isPlainName("_" + name) || name.empty() || isAsciiDigit(name[0]) || !skip(name + '>') ||
        std::ranges::contains(syntax_.groupNames, name))
      malformed("a group whose name is no identifier, or is used twice");
    return name;
  }

  UnicodeSet bracketedSet() {
    const bool isNegated = skip("^");
    UnicodeSet listed;
    UnicodeSet classes;
    do {
      const bool isClass = takeClass(classes);
      const UChar32 first = isClass ? 0 : literal(true);
      const bool isRange = !rest_.starts_with("-]") && skip("-");
      const UChar32 last = isRange ? literal(true) : first;
      if (last < first || (isRange && isClass))
        malformed("a range that runs backwards, or starts at a class");
      if (!isClass) listed.add(first, last);
    } while (!skip("]"));
    classes.addAll(inAnyCase(listed));
    return isNegated ? classes.complement() : classes;
  }

  bool takeClass(UnicodeSet& set) {
    if (rest_.size() < 2 || rest_[0] != '\\' || !std::string_view("dDsSwW").contains(rest_[1])) return false;
    UnicodeSet members = classCharacters(asciiLower(rest_[1]));
    set.addAll(rest_[1] == asciiLower(rest_[1]) ? members : members.complement());
    rest_.remove_prefix(2);
    return true;
  }

  UChar32 literal(bool isInSet) {
    constexpr std::string_view kLetters = "afnrtvb";
    constexpr std::string_view kMeanings = "\a\f\n\r\t\v\b";
    if (!skip("\\")) return takeCharacter();
    if (seesOneOf("0") || (isInSet && seesOneOf("1234567"))) return number(8, 1, 3);
    if (seesOneOf("123456789")) refuse("backreferences");
    if (seesOneOf("BN")) refuse(std::string{'\\', rest_[0]});
    const UChar32 c = takeCharacter();
    if (c == 'x' || c == 'u' || c == 'U') {
      const std::size_t count = c == 'x' ? 2 : c == 'u' ? 4 : 8;
      return number(16, count, count);
    }
    if (c >= 0x80 || u_isalpha(c) == 0) return c;
    const std::size_t known = kLetters.find(static_cast<char>(c));
    if (known == std::string_view::npos)
      malformed("the unknown escape " + std::string{'\\', static_cast<char>(c)});
    return kMeanings[known];
  }

  UChar32 number(int base, std::size_t fewest, std::size_t most) {
    const std::string_view window = rest_.substr(0, most);
    std::uint32_t value = 0;
    const auto count = static_cast<std::size_t>(
        std::from_chars(window.begin(), window.end(), value, base).ptr - window.begin());
    if (count < fewest || value > (base == 8 ? 0xFFU : UCHAR_MAX_VALUE))
      malformed("an escape that stands for no character");
    rest_.remove_prefix(count);
    return static_cast<UChar32>(value);
  }

  // Python also takes the Turkish dotted and dotless letters for an `i`.
  UnicodeSet inAnyCase(UnicodeSet set) const {
    if ((flags_ & kIgnoreCase) == 0) return set;
    UnicodeSet everyI(0x130, 0x131);
    if (set.containsSome(everyI.add('i').add('I')) != 0) set.addAll(everyI);
    return set.closeOver(USET_SIMPLE_CASE_INSENSITIVE);
  }

  std::string_view rest_;
  unsigned flags_;
  SourceRange blame_;
  int depth_ = 0;
  RegexSyntax syntax_;
};

}  // namespace

RegexSyntax readRegex(std::string_view pattern, unsigned flags, SourceRange blame) {
  return RegexReader(pattern, flags, blame).whole();
}

const UnicodeSet& wordCharacters() {
  static const UnicodeSet kWord = charactersIn(U_GC_L_MASK | U_GC_N_MASK).add('_');
  return kWord;
}

}  // namespace tenon::expr

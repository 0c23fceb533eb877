// A pattern of Python's, run by RE2.
//
// RE2's `\b` knows only ASCII, and its `$` differs from Python's. So RE2 never sees the text itself, but one
// byte for each character: those that the pattern cannot tell apart share a byte, a word character of any
// script gets one that is a letter to RE2, and only a line break before which `$` matches stays a line break.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <vector>

#include "core/expr/re2_module.hpp"
#include "core/expr/regex_syntax.hpp"

namespace tenon::expr {

/// Any number of threads may use it at once.
class Regex {
 public:
  /// Throws Failure, at `blame`.
  Regex(const RegexSyntax& syntax, SourceRange blame);

  /// The matches in one text, from left to right. A thread has one at a time.
  class Search {
   public:
    /// Finds the first `groupCount` groups of each match, the whole match included.
    Search(const Regex& regex, std::string_view text, std::size_t groupCount);

    /// To be called again only if it finds groups.
    bool next(Anchor anchor = Anchor::None);
    /// Parts of the text. One that took no part in the match has no address.
    std::span<const std::string_view> groups() const { return room_.groups; }

   private:
    struct Room {
      std::string bytes;
      std::vector<std::size_t> offsets;  ///< Of each character in the text, and of its end. Empty for ASCII.
      std::vector<std::string_view> groups;
    };
    static Room& roomOfThread();

    const Regex& regex_;
    std::string_view text_;
    Room& room_;
    std::size_t from_ = 0;
  };

 private:
  void chooseBytes(const RegexSyntax& syntax, SourceRange blame);
  std::string spellSet(const icu::UnicodeSet& set) const;
  char byteOf(UChar32 point) const;

  std::vector<UChar32> starts_;  ///< Of the runs of characters that share a byte.
  std::string bytes_;            ///< For each run.
  std::array<char, 0x80> asciiBytes_{};
  std::unique_ptr<const BytePattern> pattern_;
};

}  // namespace tenon::expr

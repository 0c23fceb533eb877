#include "core/pipeline/variable_uses.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/base/character_classes.hpp"
#include "core/yaml/rendering.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {
namespace {

// The words of a tag, and each other character by itself. Texts in quotes are left out.
std::vector<std::string_view> tagWords(std::string_view tag) {
  std::vector<std::string_view> words;
  for (std::size_t at = 2, end = 0; at < tag.size(); at = end) {
    end = at + 1;
    if (tag[at] == '"' || tag[at] == '\'') {
      while (end < tag.size() && tag[end] != tag[at]) end += tag[end] == '\\' ? 2U : 1U;
      ++end;
    } else if (!std::string_view(" \t\r\n-+").contains(tag[at])) {
      while (isWordByte(tag[at]) && end < tag.size() && isWordByte(tag[end])) ++end;
      words.push_back(tag.substr(at, end - at));
    }
  }
  return words;
}

// Only a list to offer: Jinja decides what a template really needs.
class NameGatherer {
 public:
  void addTag(std::string_view text, SourceRange range) {
    const std::string_view tag = text.substr(range.begin, range.end - range.begin);
    if (tag[1] == '#') return;
    const std::vector<std::string_view> words = tagWords(tag);
    if (words.empty()) return;  // All of it is in an open quote.
    const bool isStatement = tag[1] == '%';
    bool defines = isStatement && std::ranges::contains(kDefining, words.front());
    if (isStatement && words.front().ends_with("raw")) isRaw_ = words.front() == "raw";
    for (std::size_t i = isStatement ? 1 : 0; !isRaw_ && i + 2 < words.size(); ++i) {
      const std::string_view word = words[i];
      const std::string_view previous = i > 0 ? words[i - 1] : "";
      if (word == "in" || (word == "=" && words.front() != "macro")) defines = false;
      if (!yaml::isVariableName(word) || std::ranges::contains(kKeywords, word)) continue;
      const bool isOtherName = std::ranges::contains(kBeforeOtherNames, previous) || words[i + 1] == "(" ||
                               (words[i + 1] == "=" && words[i + 2] != "=") ||
                               (previous == "not" && i > 1 && words[i - 2] == "is");
      if ((defines || !isOtherName) && seen_.insert(word).second && !defines)
        found.push_back({.name = std::string(word), .firstUse = range});
    }
  }

  std::vector<Variable> found;

 private:
  static constexpr std::array<std::string_view, 7> kDefining = {"for",  "set",  "macro", "import",
                                                                "from", "with", "block"};
  static constexpr std::array<std::string_view, 3> kBeforeOtherNames = {".", "|", "is"};
  static constexpr std::array<std::string_view, 12> kKeywords = {
      "and", "or", "in", "is", "if", "else", "loop", "with", "without", "context", "ignore", "missing"};

  std::set<std::string_view> seen_;
  bool isRaw_ = false;
};

}  // namespace

std::vector<Variable> usedVariables(std::string_view text) {
  NameGatherer gatherer;
  for (const SourceRange tag : yaml::templateTags(text)) gatherer.addTag(text, tag);
  return std::move(gatherer.found);
}

}  // namespace tenon

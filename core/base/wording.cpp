#include "core/base/wording.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include "core/base/ascii.hpp"

namespace tenon {
namespace {

constexpr std::size_t kLongestQuote = 80;
constexpr std::size_t kLongestList = 20;

// Edit distance that ignores letter case and counts a swap of two neighbours as one edit.
std::size_t typingDistance(std::string_view a, std::string_view b) {
  const auto same = [&](std::size_t i, std::size_t j) { return asciiLower(a[i]) == asciiLower(b[j]); };
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> current(b.size() + 1);
  std::ranges::iota(previous, 0);
  for (std::size_t i = 0; i < a.size(); ++i) {
    current[0] = i + 1;
    for (std::size_t j = 0; j < b.size(); ++j) {
      current[j + 1] = std::min({previous[j + 1] + 1, current[j] + 1, previous[j] + (same(i, j) ? 0 : 1)});
      if (i > 0 && j > 0 && same(i, j - 1) && same(i - 1, j))
        current[j + 1] = std::min(current[j + 1], older[j - 1] + 1);
    }
    older.swap(previous);
    previous.swap(current);
  }
  return previous.back();
}

}  // namespace

std::size_t characterCount(std::string_view utf8) {
  return utf8.size() - static_cast<std::size_t>(std::ranges::count_if(utf8, continuesCharacter));
}

std::string printable(std::string_view text) {
  constexpr std::string_view kHex = "0123456789abcdef";
  std::string result;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    switch (c) {
      case '\n': result += "\\n"; break;
      case '\r': result += "\\r"; break;
      case '\t': result += "\\t"; break;
      default:
        if (byte >= 0x20 && byte != 0x7F)
          result += c;
        else
          result += {'\\', 'x', kHex[byte / 16], kHex[byte % 16]};
    }
  }
  return result;
}

std::string quote(std::string_view text) {
  if (text.size() <= kLongestQuote) return "'" + printable(text) + "'";
  std::size_t cut = kLongestQuote;
  while (cut > 0 && continuesCharacter(text[cut])) --cut;
  return "'" + printable(text.substr(0, cut)) + "...'";
}

std::string listNames(std::span<const std::string> names) {
  const std::size_t shown = std::min(names.size(), kLongestList);
  std::string text;
  for (std::size_t i = 0; i < shown; ++i) {
    if (i > 0) text += i + 1 == names.size() ? " and " : ", ";
    text += quote(names[i]);
  }
  if (shown < names.size()) text += " and " + groupDigits(names.size() - shown) + " more";
  return text;
}

std::string groupDigits(std::uint64_t number) {
  std::string digits = std::to_string(number);
  for (std::size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, 1, ',');
  return digits;
}

std::string countOf(std::uint64_t number, std::string_view noun) {
  return groupDigits(number) + ' ' + std::string(noun) + (number == 1 ? "" : "s");
}

std::optional<std::string> closestName(std::string_view name, std::span<const std::string> candidates) {
  if (name.size() > kLongestQuote) return std::nullopt;
  std::optional<std::string> best;
  std::size_t limit = 1 + (name.size() + 1) / 3;
  for (const std::string& candidate : candidates) {
    if (candidate.size() > name.size() + limit) continue;
    if (const std::size_t distance = typingDistance(name, candidate); distance < limit) {
      best = candidate;
      limit = distance;
    }
  }
  return best;
}

std::string suggestName(std::string_view name, std::span<const std::string> candidates) {
  if (const auto match = closestName(name, candidates)) return "Did you mean " + quote(*match) + "?";
  if (candidates.empty()) return "There are none to choose from.";
  return (candidates.size() == 1 ? "Use " : "Use one of ") + listNames(candidates) + ".";
}

}  // namespace tenon

#include "core/expr/regex.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/modules.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/reprs.hpp"

namespace tenon::expr {
namespace {

BytePattern* compileWithRe2(const std::string& pattern, SourceRange blame) {
  static const auto kCompile =
      reinterpret_cast<CompilePattern>(moduleSymbol("re2", "tenonCompilePattern", "patterns", blame));
  return kCompile(pattern.c_str());
}

[[noreturn]] void refuseSize(SourceRange blame) {
  refuseUnsupported(blame, "a pattern this large",
                    "Keep counts below 1,000, or split it into several patterns.");
}

std::vector<UChar32> startsOfRuns(std::span<const icu::UnicodeSet> sets) {
  std::set<UChar32> starts{0};
  for (const icu::UnicodeSet& set : sets)
    for (std::int32_t i = 0; i < set.getRangeCount(); ++i)
      starts.insert({set.getRangeStart(i), set.getRangeEnd(i) + 1});
  starts.erase(UCHAR_MAX_VALUE + 1);
  return {starts.begin(), starts.end()};
}

}  // namespace

Regex::Regex(const RegexSyntax& syntax, SourceRange blame) {
  chooseBytes(syntax, blame);
  for (std::size_t c = 0; c < asciiBytes_.size(); ++c) asciiBytes_[c] = byteOf(static_cast<UChar32>(c));
  if (syntax.isMultiline) asciiBytes_['\n'] = '\n';
  std::vector<std::string> sets;
  sets.reserve(syntax.sets.size());
  for (const icu::UnicodeSet& set : syntax.sets) sets.push_back(spellSet(set));
  std::string pattern;
  for (const auto& piece : syntax.pieces)
    pattern += piece.index() == 0 ? std::get<0>(piece) : sets[std::get<1>(piece)];
  pattern_.reset(compileWithRe2(pattern, blame));
  if (!pattern_) refuseSize(blame);
}

void Regex::chooseBytes(const RegexSyntax& syntax, SourceRange blame) {
  std::vector<icu::UnicodeSet> sets = syntax.sets;
  sets.push_back(syntax.hasWordBoundary ? wordCharacters() : icu::UnicodeSet());
  std::array<std::string, 2> unused;  // For other characters, and for those of words.
  for (UChar32 byte = 0; byte <= 0xFF; ++byte)
    if (byte != '\n')
      unused[byte < 0x80 && sets.back().contains(byte) != 0 ? 1 : 0] += static_cast<char>(byte);

  starts_ = startsOfRuns(sets);
  std::map<std::vector<bool>, char> byMembership;
  for (const UChar32 start : starts_) {
    std::vector<bool> membership;
    membership.reserve(sets.size());
    for (const icu::UnicodeSet& set : sets) membership.push_back(set.contains(start) != 0);
    std::string& choices = unused[membership.back() ? 1 : 0];
    const auto [entry, isNew] = byMembership.try_emplace(std::move(membership));
    if (isNew) {
      if (choices.empty()) refuseSize(blame);
      entry->second = choices.back();
      choices.pop_back();
    }
    bytes_ += entry->second;
  }
}

std::string Regex::spellSet(const icu::UnicodeSet& set) const {
  std::set<unsigned char> members;
  for (std::size_t run = 0; run < starts_.size(); ++run)
    if (set.contains(starts_[run]) != 0) members.insert(static_cast<unsigned char>(bytes_[run]));
  if (set.contains('\n') != 0) members.insert('\n');
  std::string spelled = members.empty() ? R"([^\x00-\xff)" : "[";
  for (const unsigned char byte : members) appendEscaped(spelled, byte);
  return spelled + ']';
}

char Regex::byteOf(UChar32 point) const {
  return bytes_[static_cast<std::size_t>(std::ranges::upper_bound(starts_, point) - starts_.begin() - 1)];
}

Regex::Search::Room& Regex::Search::roomOfThread() {
  thread_local Room room;
  return room;
}

Regex::Search::Search(const Regex& regex, std::string_view text, std::size_t groupCount)
    : regex_(regex), text_(text), room_(roomOfThread()) {
  const auto ofAscii = [&](char c) { return regex.asciiBytes_[static_cast<unsigned char>(c)]; };
  room_.groups.resize(groupCount);
  room_.offsets.clear();
  if (isAscii(text)) {
    room_.bytes.resize(text.size());
    std::ranges::transform(text, room_.bytes.data(), ofAscii);
  } else {
    room_.bytes.clear();
    for (std::size_t at = 0; at < text.size();) {
      const std::string_view character = firstCharacter(text.substr(at));
      room_.bytes += character.size() == 1 ? ofAscii(character[0]) : regex.byteOf(codePoint(character));
      room_.offsets.push_back(std::exchange(at, at + character.size()));
    }
    room_.offsets.push_back(text.size());
  }
  if (text.ends_with('\n')) room_.bytes.back() = '\n';
}

bool Regex::Search::next(Anchor anchor) {
  if (from_ > room_.bytes.size() || !regex_.pattern_->find(room_.bytes, from_, anchor, room_.groups))
    return false;
  const auto position = [&](const char* byte) { return static_cast<std::size_t>(byte - room_.bytes.data()); };
  const auto inText = [&](const char* byte) {
    return text_.data() + (room_.offsets.empty() ? position(byte) : room_.offsets[position(byte)]);
  };
  if (!room_.groups.empty())
    from_ = position(room_.groups[0].data()) + std::max<std::size_t>(room_.groups[0].size(), 1);
  for (std::string_view& group : room_.groups)
    if (group.data() != nullptr) group = {inText(group.data()), inText(group.data() + group.size())};
  return true;
}

}  // namespace tenon::expr

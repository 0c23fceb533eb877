#include "core/expr/regex_functions.hpp"

#include <algorithm>

#include "core/base/character_classes.hpp"
#include "core/expr/refusals.hpp"
#include "core/expr/regex.hpp"
#include "core/expr/text_methods.hpp"
#include "core/expr/typing.hpp"

namespace tenon::expr {
namespace {

/// Text, and then maybe a group.
struct ReplacementPart {
  std::string text;
  std::optional<std::size_t> group;
};

struct PreparedPattern {
  Regex regex;
  std::vector<std::string> groupNames;
  Anchor anchor = Anchor::None;
  std::vector<ReplacementPart> replacement;
  std::size_t groupsNeeded = 0;

  Regex::Search search(Text text) const { return {regex, text, groupsNeeded}; }
};

// `key` is a group's name or its number.
std::size_t findGroup(std::span<const std::string> names, Text key, SourceRange blame) {
  for (std::size_t group = 0; group < names.size(); ++group)
    if (key == std::to_string(group) || (!key.empty() && key == names[group])) return group;
  refuseTypes(blame, "The pattern has no group " + quote(key) + ".",
              "Put round brackets around the part that you want. Groups count from 1.");
}

std::vector<ReplacementPart> readReplacement(const Node& argument, std::span<const std::string> names) {
  constexpr Text kLetters = "\\abfnrtv";
  constexpr Text kMeanings = "\\\a\b\f\n\r\t\v";
  std::vector<ReplacementPart> parts(1);
  Text rest = constantText(argument, "replacement");
  for (std::size_t at = 0; (at = rest.find('\\')) != Text::npos;) {
    parts.back().text += rest.substr(0, at);
    rest.remove_prefix(at + 1);
    const char c = rest.empty() ? '0' : rest[0];
    const std::size_t digits = std::min(rest.find_first_not_of("0123456789"), rest.size());
    const bool isNamed = rest.starts_with("g<") && rest.contains('>');
    if (isNamed || (c != '0' && digits > 0 && digits < 3)) {
      const Text key = isNamed ? rest.substr(2, rest.find('>') - 2) : rest.substr(0, digits);
      parts.back().group = findGroup(names, key, argument.range);
      parts.emplace_back();
      rest.remove_prefix(key.size() + (isNamed ? 3 : 0));
    } else if (kLetters.contains(c)) {
      parts.back().text += kMeanings[kLetters.find(c)];
      rest.remove_prefix(1);
    } else if (isAsciiDigit(c) || isAsciiLetter(c)) {
      refuseUnsupported(argument.range, "this escape in a replacement",
                        R"(Write a group as \1 or \g<name>, and a backslash as \\.)");
    } else {
      parts.back().text += '\\';
    }
  }
  parts.back().text += rest;
  return parts;
}

unsigned flagsOf(const Node& argument) {
  if (argument.kind != Node::Kind::Constant || argument.type != Type::Int ||
      (argument.constant->ints[0] & ~Int{kIgnoreCase | kMultiline | kDotAll}) != 0)
    refuseUnsupported(argument.range, "flags other than one of re.I, re.M and re.S",
                      "For several, start the pattern with them, as in (?im).");
  return static_cast<unsigned>(argument.constant->ints[0]);
}

}  // namespace

void preparePattern(Node& call, const Term& /*at*/) {
  const Text name = call.function->name;
  const SourceRange blame = call.arguments[0]->range;
  const RegexSyntax syntax =
      readRegex(constantText(*call.arguments[0], "pattern"), flagsOf(*call.arguments.back()), blame);
  const std::size_t groupCount = syntax.groupNames.size();
  if (call.guise != Guise::Match && syntax.mayPreferEmpty)
    refuseUnsupported(blame, std::string(name) + "() with a pattern that prefers to match nothing",
                      "Make each alternative match at least one character.");
  if ((name == "re.split" && groupCount > 1) || (name == "re.findall" && groupCount > 2))
    refuseUnsupported(blame, std::string(name) + "() with " + countOf(groupCount - 1, "group"),
                      "Write (?:...) for a group that only groups.");
  auto prepared = std::make_shared<PreparedPattern>(Regex(syntax, blame), syntax.groupNames);
  prepared->anchor = name == "re.match"       ? Anchor::Start
                     : name == "re.fullmatch" ? Anchor::Both
                                              : Anchor::None;
  if (name == "re.sub") prepared->replacement = readReplacement(*call.arguments[1], syntax.groupNames);
  prepared->groupsNeeded = prepared->replacement.size() == 1 ? 1 : groupCount;
  call.prepared = std::move(prepared);
}

void prepareGroup(Node& call, const Term& /*at*/) {
  const Node& match = *call.arguments[0];
  const Node& key = *call.arguments[1];
  if (match.guise != Guise::Match) return;
  const bool isNumber = key.kind == Node::Kind::Constant && key.type == Type::Int;
  call.prepared = std::make_shared<std::size_t>(findGroup(
      static_cast<const PreparedPattern*>(match.prepared.get())->groupNames,
      isNumber ? std::to_string(key.constant->ints[0]) : std::string(constantText(key, "group")), key.range));
}

Match findMatch(Row row, Text /*pattern*/, Text text, Int /*flags*/) {
  const auto& prepared = row.prepared<PreparedPattern>();
  Regex::Search search = prepared.search(text);
  return search.next(prepared.anchor) ? Match(row.keep(search.groups()).cell()) : row.null();
}

bool hasMatch(Row row, Text /*pattern*/, Text text, Int /*flags*/) {
  const auto& prepared = row.prepared<PreparedPattern>();
  return Regex::Search(prepared.regex, text, 0).next(prepared.anchor);
}

List findAll(Row row, Text /*pattern*/, Text text, Int /*flags*/) {
  std::vector<Text>& found = row.listScratch();
  for (Regex::Search search = row.prepared<PreparedPattern>().search(text); search.next();)
    found.push_back(search.groups().back().empty() ? kNoText : search.groups().back());
  return row.keep(found);
}

// In these two, a `limit` of 0 is none.
List splitAtMatches(Row row, Text /*pattern*/, Text text, Int limit, Int /*flags*/) {
  std::vector<Text>& pieces = row.listScratch();
  Regex::Search search = row.prepared<PreparedPattern>().search(text);
  const char* done = text.data();
  while ((limit == 0 || std::ssize(pieces) < limit) && search.next()) {
    const Text match = search.groups()[0];
    pieces.emplace_back(std::exchange(done, match.data() + match.size()), match.data());
  }
  pieces.emplace_back(done, text.data() + text.size());
  return row.keep(pieces);
}

Text substitute(Row row, Text /*pattern*/, Text /*replacement*/, Text text, Int limit, Int /*flags*/) {
  const auto& prepared = row.prepared<PreparedPattern>();
  std::string& out = row.textScratch();
  Regex::Search search = prepared.search(text);
  const char* done = text.data();
  for (Int count = 0; (limit == 0 || count < limit) && search.next(); ++count) {
    const Text match = search.groups()[0];
    out += Text(std::exchange(done, match.data() + match.size()), match.data());
    for (const ReplacementPart& part : prepared.replacement) {
      out.append(part.text).append(part.group ? search.groups()[*part.group] : kNoText);
      if (out.size() > kLongestText) return row.fail(kTextTooLong);
    }
  }
  const Text rest(done, text.data() + text.size());
  return out.empty() ? rest : concatenate(row, out, rest);
}

}  // namespace tenon::expr

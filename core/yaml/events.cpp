#include "core/yaml/events.hpp"

#include <algorithm>
#include <array>
#include <new>
#include <optional>

#include "core/base/wording.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon::yaml {
namespace {

struct Advice {
  std::string_view symptom;  // Part of libyaml's problem or context.
  std::string_view message;
  std::string_view remedy;
  bool atOpening = false;  // The fault is where the construct began, not where the parser gave up.
};

constexpr std::string_view kAlign =
    "Line it up with its neighbours, and put quotes around the whole of a quoted value.";
constexpr std::array kAdvice = std::to_array<Advice>({
    {"UTF-8", "The file is not UTF-8 text.", "Save it as UTF-8."},
    {"control characters", "A control character cannot stand in YAML.",
     "Delete it, or write it as an escape in double quotes."},
    {"escape", "This backslash starts no escape that YAML knows.", "Double it, or use single quotes."},
    {"hexdecimal", "This backslash starts no escape that YAML knows.", "Double it, or use single quotes."},
    {"quoted scalar", "This quote is never closed.", "Add the closing quote.", true},
    {"tab character", "YAML does not allow a tab here.", "Indent with spaces."},
    {"Markdown", "A Markdown fence is no part of YAML.", "Delete the lines that start with ```."},
    {"no-break space", "This is a no-break space, which YAML does not take as a space.",
     "Type an ordinary one."},
    {"cannot start any token", "A value cannot start with this character.", "Put the value in quotes."},
    {"',' or ']'", "This list lacks a comma or its closing ']'.",
     "Add it, or quote an item that holds brackets or commas.", true},
    {"',' or '}'", "This map lacks a comma or its closing '}'.",
     "Add it, or quote a value that holds brackets or commas.", true},
    {"mapping values are not allowed", "A ':' cannot start a value here.",
     "Line this key up with its neighbours, or quote a value that holds ': '."},
    {"expected ':'", "This key has no ':' after it.", "Write 'key: value', with a space after the colon.",
     true},
    {"expected key", "This does not fit the map around it.", kAlign},
    {"expected '-'", "This does not fit the list around it.", kAlign},
    {"node content", "A value is missing here.", "Add it, or close the open bracket."},
    {"scanning an alias", "A '*' starts an alias, which needs a name.",
     "For the text itself, write '*' in quotes.", true},
});

// One that stands for a space of YAML's own, as in text from a web page, on the line of a fault or the line
// before.
std::optional<std::size_t> strayNoBreakSpace(std::string_view text, std::size_t fault) {
  const auto lineStart = [&](std::size_t at) { return text.substr(0, at).rfind('\n') + 1; };
  const std::size_t from = lineStart(std::max<std::size_t>(lineStart(fault), 1) - 1);
  for (std::size_t at = text.find("\u00A0", from); at < fault; at = text.find("\u00A0", at + 1))
    if (at == 0 || std::string_view(":- \n").contains(text[at - 1])) return at;
  return std::nullopt;
}

}  // namespace

void failSyntax(SourceRange range, std::string message, std::string remedy) {
  throw Failure(
      {.code = "yaml-syntax", .range = range, .message = std::move(message), .remedy = std::move(remedy)});
}

Events::Events(std::string_view text)
    : text_(text),
      start_(text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0),
      cursorBytes_(start_) {
  if (yaml_parser_initialize(&parser_) == 0) throw std::bad_alloc();
  yaml_parser_set_encoding(&parser_, YAML_UTF8_ENCODING);
  yaml_parser_set_input_string(&parser_, reinterpret_cast<const unsigned char*>(text.data()) + start_,
                               text.size() - start_);
}

Events::~Events() {
  yaml_event_delete(&event_);
  yaml_parser_delete(&parser_);
}

void Events::advance() {
  yaml_event_delete(&event_);
  if (yaml_parser_parse(&parser_, &event_) == 0) fail();
  range_ = {byteOffset(event_.start_mark), byteOffset(event_.end_mark)};
}

std::size_t Events::byteOffset(const yaml_mark_t& mark) {
  for (; cursorCharacters_ < mark.index && cursorBytes_ < text_.size(); ++cursorCharacters_) {
    ++cursorBytes_;
    while (cursorBytes_ < text_.size() && continuesCharacter(text_[cursorBytes_])) ++cursorBytes_;
  }
  for (; cursorCharacters_ > mark.index; --cursorCharacters_) {
    --cursorBytes_;
    while (continuesCharacter(text_[cursorBytes_])) --cursorBytes_;
  }
  return cursorBytes_;
}

void Events::fail() {
  if (parser_.problem == nullptr) throw std::bad_alloc();
  std::string report = parser_.problem;
  if (parser_.context != nullptr) report.append(" ").append(parser_.context);
  std::size_t at =
      parser_.error == YAML_READER_ERROR ? start_ + parser_.problem_offset : byteOffset(parser_.problem_mark);
  if (text_.substr(at).starts_with('\t')) report = "tab character";
  if (text_.substr(at).starts_with("```")) report = "Markdown";
  if (const auto space = strayNoBreakSpace(text_, at)) {
    at = *space;
    report = "no-break space";
  }
  const auto* advice =
      std::ranges::find_if(kAdvice, [&](const Advice& a) { return report.contains(a.symptom); });
  const bool known = advice != kAdvice.end();
  if (known && advice->atOpening) at = byteOffset(parser_.context_mark);
  const SourceRange range{at, std::min(text_.find_first_of("\r\n", at), text_.size())};
  if (known) failSyntax(range, std::string(advice->message), std::string(advice->remedy));
  failSyntax(range, "This is not YAML: " + report + ".",
             "Check the indentation, and quote text that holds punctuation.");
}

}  // namespace tenon::yaml

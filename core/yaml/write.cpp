#include "core/yaml/write.hpp"

#include <yaml-cpp/emitter.h>

#include <algorithm>

#include "core/base/character_classes.hpp"
#include "core/yaml/plain_scalar.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon::yaml {
namespace {

constexpr std::size_t kWidestFlow = 64;

// Characters that YAML forbids or takes for line breaks, other than ASCII's first 32.
bool hasOddCharacter(std::string_view text) {
  for (std::size_t at = 0; at + 1 < text.size(); ++at)
    if (text[at] == '\xC2' && static_cast<unsigned char>(text[at + 1]) <= 0xA0) return true;
  return text.contains('\x7F') || text.contains("\u2028") || text.contains("\u2029") ||
         text.contains(kByteOrderMark);
}

bool needsEscapes(std::string_view text, bool allowNewlines = false) {
  const auto isControl = [&](char c) {
    return static_cast<unsigned char>(c) < 0x20 && !(allowNewlines && c == '\n');
  };
  return std::ranges::any_of(text, isControl) || hasOddCharacter(text) || findTagOpening(text) < text.size();
}

bool canBePlain(std::string_view text, Style style, Context context) {
  if (text.empty() || text.ends_with(' ') || readPlainScalar(std::string(text)).kind != Kind::Text)
    return false;
  // Beam reads dates and long integers, which are Text here.
  if (style != Style::Plain && isAsciiDigit(text.front())) return false;
  if (!isWordByte(text.front()) && !std::string_view("./(").contains(text.front())) return false;
  if (text.starts_with("...")) return false;
  if (context == Context::Flow)
    return std::ranges::all_of(text,
                               [](char c) { return isWordByte(c) || std::string_view(" ./-").contains(c); });
  return !text.contains(": ") && !text.contains(" #") && !text.ends_with(':');
}

// yaml-cpp writes `|` with no indicators, which stands for just one final newline.
bool canBeLiteral(std::string_view text) {
  return text.ends_with('\n') && !text.ends_with("\n\n") && text.front() != ' ' && text.front() != '\n' &&
         !needsEscapes(text, true);
}

Style chooseTextStyle(std::string_view text, Style wanted, Context context) {
  if (context == Context::Block && canBeLiteral(text)) return Style::Literal;
  if (needsEscapes(text) || wanted == Style::DoubleQuoted) return Style::DoubleQuoted;
  if (wanted != Style::SingleQuoted && canBePlain(text, wanted, context)) return Style::Plain;
  return text.contains('\'') ? Style::DoubleQuoted : Style::SingleQuoted;
}

// The width on one line, which counts only as far as it matters.
std::size_t flowWidth(const Node& node) {
  if (node.isScalar()) return node.text.contains('\n') ? kWidestFlow + 1 : node.text.size();
  std::size_t width = 0;
  for (std::size_t i = 0; i < node.items.size() && width <= kWidestFlow; ++i)
    width += flowWidth(node.items[i]) + 2;
  for (std::size_t i = 0; i < node.entries.size() && width <= kWidestFlow; ++i)
    width += flowWidth(node.entries[i].key) + flowWidth(node.entries[i].value) + 4;
  return width;
}

// The emitter knows nothing of Jinja, so what it writes for a text with tags is corrected afterwards.
class Writer {
 public:
  std::string run(const Node& node, Context context) {
    emit(node, context);
    return applyEdits({out_.c_str(), out_.size()}, corrections_);
  }

 private:
  void emit(const Node& node, Context context) {
    if (node.isScalar()) {
      emitScalar(node, context);
      return;
    }
    if (!takesLines(node)) context = Context::Flow;
    out_ << (context == Context::Flow ? YAML::Flow : YAML::Block);
    out_ << (node.kind == Kind::List ? YAML::BeginSeq : YAML::BeginMap);
    for (const Node& item : node.items) emitItem(item, context);
    for (const Entry& entry : node.entries) {
      emit(entry.key, Context::Flow);
      emit(entry.value, context);
    }
    out_ << (node.kind == Kind::List ? YAML::EndSeq : YAML::EndMap);
  }

  void emitItem(const Node& item, Context context) {
    if (context == Context::Flow || !item.hasExcerpt()) {
      emit(item, context);
      return;
    }
    out_ << "_";
    const std::string_view written(out_.c_str(), out_.size());
    const std::size_t dash = written.rfind('-');
    const std::size_t column = dash - (written.rfind('\n') + 1);
    corrections_.push_back({{dash, written.size()}, indentLines(item.text, column)});
  }

  void emitScalar(const Node& node, Context context) {
    if (node.kind == Kind::Null)
      emitVerbatim("null");
    else if (node.kind != Kind::Text)
      emitVerbatim(node.text);
    else if (node.templated)
      emitTemplated(node, context);
    else
      emitText(node.text, chooseTextStyle(node.text, node.style, context));
  }

  void emitVerbatim(std::string text) {
    out_ << "_";
    corrections_.push_back({{out_.size() - 1, out_.size()}, std::move(text)});
  }

  // Quotes would turn `{{ count }}` into text, so a plain one stays plain.
  void emitTemplated(const Node& node, Context context) {
    const MaskedText text(node.text);
    const Node masked{.kind = Kind::Text, .text = std::string(text.masked()), .style = node.style};
    const Context oneLine = context == Context::Block ? Context::Cautious : context;
    emitVerbatim(text.unmask(write(masked, oneLine), {0, node.text.size()}));
  }

  void emitText(const std::string& text, Style style) {
    const std::size_t begin = out_.size();
    if (style == Style::Literal) out_ << YAML::Literal;
    if (style == Style::SingleQuoted) out_ << YAML::SingleQuoted;
    if (style == Style::DoubleQuoted) out_ << YAML::DoubleQuoted;
    if (hasOddCharacter(text)) out_ << YAML::EscapeNonAscii;
    out_ << (style == Style::Literal ? text.substr(0, text.size() - 1) : text);
    const std::string_view written(out_.c_str(), out_.size());
    for (std::size_t at = begin; (at = findTagOpening(written, at)) < written.size(); ++at)
      corrections_.push_back({{at, at + 1}, "\\x7b"});
  }

  YAML::Emitter out_;
  std::vector<TextEdit> corrections_;
};

}  // namespace

bool takesLines(const Node& node) {
  if ((node.items.empty() && node.entries.empty()) || node.style == Style::Flow) return false;
  return node.style == Style::Block || flowWidth(node) > kWidestFlow;
}

std::string indentLines(std::string_view text, std::size_t columns, std::string_view newline) {
  std::string result;
  for (std::size_t end = 0; (end = text.find('\n')) < text.size(); text.remove_prefix(end + 1))
    result.append(text.substr(0, end))
        .append(newline)
        .append(text.substr(end).starts_with("\n\n") ? 0 : columns, ' ');
  return result.append(text);
}

std::string write(const Node& node, Context context) { return Writer().run(node, context); }

// Only a `|` text at the end needs a final newline, as its own.
std::string write(const Node& node) {
  std::string text = write(node, Context::Block);
  const Result<Node> reread = parse(text);
  return reread && sameValue(*reread, node) ? text : text + '\n';
}

std::string scalar(std::string_view text) { return write(Node::ofText(std::string(text)), Context::Flow); }

}  // namespace tenon::yaml

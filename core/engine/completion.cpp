// Half-typed YAML seldom parses, so the word at the cursor is replaced by a marker and the line is closed in
// each of a few ways. Where the marker lands in the tree says what belongs there.
#include "core/engine/completion.hpp"

#include <algorithm>
#include <optional>

#include "core/base/ascii.hpp"
#include "core/expr/expression.hpp"
#include "core/pipeline/document.hpp"
#include "core/transforms/spec.hpp"

namespace tenon {
namespace {

using Candidates = std::vector<Candidate>;

constexpr std::string_view kCursorMarker = "tenon_cursor_marker";

bool isWordByte(char byte) {
  const auto code = static_cast<unsigned char>(byte);
  return code >= 0x80U || code == '_' || (code >= '0' && code <= '9') ||
         ((code | 0x20U) >= 'a' && (code | 0x20U) <= 'z');
}

std::size_t wordStart(std::string_view text, std::size_t end) {
  while (end > 0 && isWordByte(text[end - 1])) --end;
  return end;
}

/// The very word, then those that start with it, then those that hold it.
Candidates suitedTo(std::string_view typed, const Candidates& all) {
  const std::string wanted = asciiLowered(typed);
  Candidates suited;
  Candidates holding;
  for (const Candidate& candidate : all) {
    const std::string label = asciiLowered(candidate.label);
    if (label.starts_with(wanted))
      suited.insert(candidate.label == typed ? suited.begin() : suited.end(), candidate);
    else if (wanted.size() > 2 && label.contains(wanted))
      holding.push_back(candidate);
  }
  suited.insert(suited.end(), holding.begin(), holding.end());
  return suited;
}

Candidates wordCandidates(const std::vector<std::string>& words) {
  Candidates candidates;
  for (const std::string& word : words) candidates.push_back({word, word, {}});
  return candidates;
}

Candidates columnCandidates(const Schema& schema) {
  Candidates candidates;
  for (const Field& field : schema)
    candidates.push_back({field.name, field.name, std::string(typeName(field.type))});
  return candidates;
}

/// Where the quote or backtick stands that is still open at the end of an expression.
std::optional<std::size_t> unclosedQuote(std::string_view text) {
  std::optional<std::size_t> open;
  for (std::size_t at = 0; at < text.size(); ++at) {
    if (!open && std::string_view("'\"`").contains(text[at]))
      open = at;
    else if (open && text[at] == text[*open])
      open.reset();
    else if (open && text[at] == '\\' && text[*open] != '`')
      ++at;
  }
  return open;
}

/// The scalar that holds the marker.
struct CursorSpot {
  const yaml::Node* scalar = nullptr;
  const yaml::Node* map = nullptr;        ///< Whose key it is; null if it is a value.
  const yaml::Node* transform = nullptr;  ///< The nearest around it.
  std::vector<std::string> keys;          ///< From that transform down.
};

std::optional<CursorSpot> findCursor(const yaml::Node& node, CursorSpot spot) {
  if (node.isScalar()) {
    spot.scalar = &node;
    return node.text.contains(kCursorMarker) ? std::optional(spot) : std::nullopt;
  }
  const std::string_view under = spot.keys.size() == 1 ? std::string_view(spot.keys.front()) : "";
  if (node.kind == yaml::Kind::Map && (under == "pipeline" || under == "transforms" || under == "source" ||
                                       under == "sink" || under == "extra_transforms"))
    spot = {.transform = &node};
  for (const yaml::Node& item : node.items)
    if (auto found = findCursor(item, spot)) return found;
  for (const yaml::Entry& entry : node.entries) {
    if (entry.key.text.contains(kCursorMarker))
      return CursorSpot{&entry.key, &node, spot.transform, spot.keys};
    spot.keys.push_back(entry.key.text);
    if (auto found = findCursor(entry.value, spot)) return found;
    spot.keys.pop_back();
  }
  return std::nullopt;
}

/// What the pipeline's structure allows at one spot.
class SpotCompleter {
 public:
  SpotCompleter(const Document& document, const CursorSpot& spot, const SchemaOfStep& schemaOf)
      : document_(document), spot_(spot), schemaOf_(schemaOf) {
    if (spot.transform == nullptr) return;
    spec_ = findSpec(spot.transform->textOf("type"));
    const auto step = std::ranges::find(document.steps, spot.transform, &Step::node);
    if (step != document.steps.end()) step_ = &*step;
    if (spec_ == nullptr || spot.keys.size() < 2 || spot.keys.front() != "config") return;
    const auto param = std::ranges::find(spec_->params, spot.keys[1], &ParamSpec::key);
    if (param != spec_->params.end()) param_ = &*param;
  }

  /// `typed` is the scalar as far as the cursor, and the range counts its bytes.
  Completion complete(std::string_view typed) const {
    if (holdsExpression()) return completeExpression(typed, typed.size(), inputSchema());
    Candidates all = spot_.map != nullptr ? keys() : values();
    if (spot_.map != nullptr)
      std::erase_if(all, [this](const Candidate& key) { return spot_.map->find(key.label) != nullptr; });
    return {{0, typed.size()}, suitedTo(typed, all)};
  }

 private:
  bool isIn(ParamKind kind) const { return param_ != nullptr && param_->kind == kind; }
  bool isInJoin() const { return param_ != nullptr && spec_->arity == Arity::Named && step_ != nullptr; }

  bool holdsExpression() const {
    if (spot_.map != nullptr || param_ == nullptr) return false;
    const std::size_t depth = spot_.keys.size() - 2;
    const std::string& key = spot_.keys.back();
    return (isIn(ParamKind::Expression) && (depth == 0 || key == "expression")) ||
           (isIn(ParamKind::Expressions) && (depth == 1 || (depth == 2 && key == "expression"))) ||
           (isIn(ParamKind::Aggregations) && depth == 2 && key == "value");
  }

  /// Of the input whose alias leads to the spot, or else of the first.
  Schema inputSchema() const {
    if (step_ == nullptr || step_->inputs.empty()) return {};
    const Input* chosen = &step_->inputs.front();
    for (const Input& input : step_->inputs)
      if (spot_.keys.size() > 2 && input.alias == spot_.keys[2]) chosen = &input;
    return chosen->step ? schemaOf_(document_.steps[*chosen->step].name) : Schema();
  }

  Candidates aliases() const {
    Candidates candidates;
    for (const Input& input : step_->inputs) candidates.push_back({input.alias, input.alias, {}});
    return candidates;
  }

  Candidates keys() const {
    if (spot_.transform == nullptr)
      return spot_.keys.empty() ? wordCandidates({"pipeline", "options"}) : Candidates();
    if (spot_.keys.empty()) return transformKeys();
    if (spec_ != nullptr && spot_.keys == std::vector<std::string>{"config"}) return options();
    if (isInJoin() && spot_.keys.size() == 2)
      return param_->key == "type" ? wordCandidates({"outer"}) : aliases();
    if (spot_.keys.size() != 3) return {};
    if (isIn(ParamKind::Aggregations)) return wordCandidates({"value", "fn"});
    return isIn(ParamKind::Expressions) ? wordCandidates({"expression", "output_type"}) : Candidates();
  }

  Candidates transformKeys() const {
    if (spot_.transform == document_.root.find("pipeline"))
      return wordCandidates({"transforms", "type", "source", "sink"});
    const std::string_view type = spot_.transform->textOf("type");
    return wordCandidates(
        {"type", "name", "input", type == "chain" || type == "composite" ? "transforms" : "config"});
  }

  Candidates options() const {
    Candidates candidates;
    for (const ParamSpec& param : spec_->params) candidates.push_back({param.key, param.key, param.help});
    return candidates;
  }

  Candidates values() const {
    if (spot_.transform == nullptr || spot_.keys.empty()) return {};
    if (spot_.keys.front() == "type") return types();
    if (spot_.keys.front() == "input") return otherSteps();
    if (param_ == nullptr) return {};
    if (isInJoin()) return joinValues();
    if (isIn(ParamKind::Flag)) return wordCandidates({"true", "false"});
    if (isIn(ParamKind::Columns)) return columnCandidates(inputSchema());
    return wordCandidates(param_->choices);
  }

  Candidates joinValues() const {
    if (param_->key != "type") return columnCandidates(inputSchema());
    return spot_.keys.size() == 2 ? wordCandidates({"inner", "left", "right", "outer"}) : aliases();
  }

  static Candidates types() {
    Candidates candidates = wordCandidates({"chain", "composite"});
    for (const TransformSpec& spec : transformSpecs())
      candidates.insert(candidates.end() - 2, {spec.type, spec.type, spec.summary});
    return candidates;
  }

  Candidates otherSteps() const {
    Candidates candidates;
    for (const Step& other : document_.steps) {
      if (&other == step_ || (step_ != nullptr && other.place.scope != step_->place.scope)) continue;
      const std::string_view given = other.node->textOf("name");
      const std::string name(given.empty() ? other.type : given);
      candidates.push_back({name, name, other.type});
    }
    return candidates;
  }

  const Document& document_;
  const CursorSpot& spot_;
  const SchemaOfStep& schemaOf_;
  const TransformSpec* spec_ = nullptr;
  const Step* step_ = nullptr;
  const ParamSpec* param_ = nullptr;
};

Candidates fieldCandidates(const Schema& fields) {
  Candidates all = columnCandidates(fields);
  for (Candidate& column : all) column.text = fieldReference(column.label);
  return all;
}

/// What may follow `prefix`, which is empty or a module and its dot. A module or a class in it is offered
/// once.
Candidates functionCandidates(const std::string& prefix, bool areMethods) {
  Candidates all;
  for (const FunctionHelp& function : expressionFunctions()) {
    if (function.isMethod != areMethods || !function.name.starts_with(prefix)) continue;
    const std::string_view rest = function.name.substr(prefix.size());
    const std::string name(rest.substr(0, rest.find('.')));
    if (std::ranges::contains(all, name, &Candidate::label)) continue;
    if (name != rest)
      all.push_back({name, name + '.', "module"});
    else
      all.push_back({name, function.usage.ends_with(')') ? name + '(' : name,
                     std::string(function.usage).append(": ").append(function.summary)});
  }
  return all;
}

/// The names before the dot at `dot`, less any indexes: `order` and `items` for `order.items[0].`.
std::vector<std::string> ownerBefore(std::string_view text, std::size_t dot) {
  std::vector<std::string> names;
  for (std::size_t end = dot;; --end) {
    while (end > 0 && text[end - 1] == ']' && text.rfind('[', end - 1) != std::string_view::npos)
      end = text.rfind('[', end - 1);
    const std::size_t start = wordStart(text, end);
    names.emplace(names.begin(), text.substr(start, end - start));
    end = start;
    if (end == 0 || text[end - 1] != '.') return names;
  }
}

Candidates candidatesAfter(std::span<const std::string> owner, const Schema& input) {
  const Schema* parts = &input;
  std::string prefix;
  for (const std::string& name : owner) {
    prefix += name + '.';
    const auto position = parts != nullptr ? findField(*parts, name) : std::nullopt;
    const Detail* detail = position ? &(*parts)[*position].detail : nullptr;
    while (detail != nullptr && detail->form == Detail::Form::List) detail = &detail->parts[0].detail;
    parts = detail != nullptr && detail->form == Detail::Form::Row ? &detail->parts : nullptr;
  }
  if (parts != nullptr) return fieldCandidates(*parts);
  Candidates members = functionCandidates(prefix, false);
  if (members.empty() || findField(input, owner[0])) members.append_range(functionCandidates("", true));
  return members;
}

/// `text` as it must be written inside `scalar`, or nothing if it cannot stand there.
std::optional<std::string> spelledWithin(const yaml::Node& scalar, const std::string& text, bool isFirst) {
  const bool isDouble = scalar.style == yaml::Style::DoubleQuoted;
  const bool isSingle = scalar.style == yaml::Style::SingleQuoted;
  const bool isPlain = scalar.style == yaml::Style::Plain;
  if (isPlain && isFirst && scalar.text.ends_with(kCursorMarker))
    return text == "true" || text == "false" || text.ends_with('(') ? text : yaml::scalar(text);
  if (text.contains('\n')) return std::nullopt;
  if (isPlain && ((isFirst && !isWordByte(text.front())) || text.contains(": ") || text.contains(" #")))
    return std::nullopt;
  std::string spelled;
  for (const char byte : text) {
    if (isSingle && byte == '\'') spelled += '\'';
    if (isDouble && (byte == '"' || byte == '\\')) spelled += '\\';
    spelled += byte;
  }
  return spelled;
}

/// `closing` goes after the cursor, to make the line whole. Nothing if that does not make it parse.
std::optional<Completion> completeClosedBy(std::string_view closing, std::string_view text,
                                           std::size_t byteOffset, const SchemaOfStep& schemaOf) {
  const SharedDocument document =
      readDocument(std::string(text).insert(byteOffset, std::string(kCursorMarker).append(closing)));
  if (!document->parsed) return std::nullopt;
  const auto spot = findCursor(document->root, {});
  if (!spot) return Completion();
  const std::string typed = spot->scalar->text.substr(0, spot->scalar->text.find(kCursorMarker));
  const Completion within = SpotCompleter(*document, *spot, schemaOf).complete(typed);
  const std::string_view replaced = std::string_view(typed).substr(within.range.begin);
  if (!text.substr(0, byteOffset).ends_with(replaced)) return Completion();  // An escape or a folded line.
  Completion completion{.range = {byteOffset - replaced.size(), byteOffset}};
  const bool needsColon = spot->map != nullptr && !text.substr(byteOffset).starts_with(':');
  for (const Candidate& candidate : within.candidates) {
    if (candidate.text.empty()) continue;
    if (const auto spelled = spelledWithin(*spot->scalar, candidate.text, within.range.begin == 0))
      completion.candidates.push_back(
          {candidate.label, *spelled + (needsColon ? ": " : ""), candidate.detail});
  }
  return completion;
}

}  // namespace

Completion completeExpression(std::string_view text, std::size_t byteOffset, const Schema& input) {
  const std::string_view before = text.substr(0, byteOffset);
  const auto quote = unclosedQuote(before);
  const std::size_t start = quote.value_or(wordStart(before, before.size()));
  Completion completion{.range = {start, before.size()}};
  if (quote && before[*quote] != '`') return completion;
  const bool afterDot = !quote && start > 0 && before[start - 1] == '.';
  const std::string_view owner = afterDot ? before.substr(wordStart(before, start - 1)) : "";
  if (!owner.empty() && owner.front() >= '0' && owner.front() <= '9') return completion;

  Candidates all = afterDot ? candidatesAfter(ownerBefore(before, start - 1), input) : fieldCandidates(input);
  if (!quote && !afterDot) all.append_range(functionCandidates("", false));
  // Or Enter after `is None` would write a column that merely starts that way.
  if (!quote && !afterDot && start < before.size())
    for (const char* keyword : {"None", "True", "False", "and", "or", "not", "in", "is", "if", "else"})
      all.push_back({keyword, keyword, {}});
  completion.candidates = suitedTo(before.substr(quote ? start + 1 : start), all);
  return completion;
}

Completion completePipeline(std::string_view text, std::size_t byteOffset, const SchemaOfStep& schemaOf) {
  byteOffset = std::min(byteOffset, text.size());
  // A word alone on its line parses as a value too, but is more likely the start of a key.
  if (auto asKey = completeClosedBy(": x", text, byteOffset, schemaOf); asKey && !asKey->candidates.empty())
    return *std::move(asKey);
  for (const std::string_view closing : {"", "]", "}", "]}", "}]", "}}", "\"", "'"})
    if (auto completion = completeClosedBy(closing, text, byteOffset, schemaOf))
      return *std::move(completion);
  return {};
}

}  // namespace tenon

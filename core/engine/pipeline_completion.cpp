// Half-typed YAML seldom parses, so the word at the cursor is replaced by a marker and the line is closed in
// each of a few ways. Where the marker lands in the tree says what belongs there.
#include <algorithm>
#include <optional>

#include "core/base/character_classes.hpp"
#include "core/engine/candidates.hpp"
#include "core/engine/completion.hpp"
#include "core/pipeline/document.hpp"
#include "core/transforms/spec.hpp"

namespace tenon {
namespace {

constexpr std::string_view kCursorMarker = "tenon_cursor_marker";

Candidates wordCandidates(const std::vector<std::string>& words) {
  Candidates candidates;
  for (const std::string& word : words) candidates.push_back({word, word, {}});
  return candidates;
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

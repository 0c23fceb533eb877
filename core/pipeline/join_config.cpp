#include "core/pipeline/join_config.hpp"

#include <algorithm>
#include <array>
#include <unordered_map>
#include <unordered_set>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

constexpr std::array<std::string_view, 4> kJoinKindNames = {"inner", "left", "right", "outer"};

class JoinConfigReader {
 public:
  JoinConfigReader(const Step& step, Diagnostics& problems) : step_(step), problems_(problems) {
    for (const Input& input : step.inputs) {
      slots_.emplace(input.alias, aliases_.size());
      aliases_.push_back(input.alias);
    }
  }

  JoinConfig run() {
    if (const Node* type = given("type")) readType(*type);
    if (const Node* equalities = given("equalities")) readEqualities(*equalities);
    if (const Node* fields = given("fields")) readFields(*fields);
    return std::move(config_);
  }

 private:
  const Node* given(std::string_view key) const {
    const Node* value = step_.config->find(key);
    return value != nullptr && value->kind != Kind::Null ? value : nullptr;
  }

  Diagnostic& report(std::string code, const Node& node, std::string message, std::string remedy) {
    return problems_.emplace_back(Diagnostic{.code = std::move(code),
                                             .range = node.range,
                                             .message = std::move(message),
                                             .remedy = std::move(remedy),
                                             .step = step_.name});
  }

  void reportChoice(std::string code, const Node& node, std::string message,
                    std::span<const std::string> choices) {
    Diagnostic& error = report(std::move(code), node, std::move(message), suggestName(node.text, choices));
    if (const auto match = closestName(node.text, choices))
      error.fix = Fix{"Use " + quote(*match), {{node.range, yaml::scalar(*match)}}};
  }

  // An `input` that is no map has no aliases; the binder says so once, where this would at every use.
  std::optional<std::size_t> readAlias(const Node& alias) {
    if (step_.inputForm != InputForm::Map) return std::nullopt;
    if (const auto found = slots_.find(alias.text); found != slots_.end()) return found->second;
    reportChoice("unknown-alias", alias, "This Join has no input " + quote(alias.text) + ".", aliases_);
    return std::nullopt;
  }

  bool isFieldName(const Node& node) {
    if (node.kind == Kind::Text) return true;
    if (!node.isScalar() || node.text.empty()) {
      report("bad-join-field", node, "This must be the name of one field.", "Write a name here.");
      return false;
    }
    report("bad-join-field", node, "YAML does not read " + quote(node.text) + " as text.",
           "Put it in quotes.")
        .fix = Fix{"Add quotes", {{node.range, yaml::scalar(node.text)}}};
    return false;
  }

  void readType(const Node& type) {
    if (type.isScalar()) {
      const auto* found = std::ranges::find(kJoinKindNames, type.text);
      if (found != kJoinKindNames.end())
        config_.kind = static_cast<JoinKind>(found - kJoinKindNames.begin());
      else
        reportChoice("bad-join-type", type, "There is no join type " + quote(type.text) + ".",
                     std::vector<std::string>(kJoinKindNames.begin(), kJoinKindNames.end()));
      return;
    }
    const Node* outer = type.find("outer");
    if (outer == nullptr || type.entries.size() != 1 || outer->items.empty()) {
      report("bad-join-type", type, "A join type is a word, or a list of inputs under 'outer'.",
             "Write inner, left, right, outer or '{outer: [alias, ...]}' with at least one alias.");
      return;
    }
    for (const Node& alias : outer->items)
      if (const auto input = readAlias(alias); input && !std::ranges::contains(config_.outer, *input))
        config_.outer.push_back(*input);
  }

  void readEqualities(const Node& equalities) {
    if (equalities.kind == Kind::Map) {
      report("bad-equality", equalities, "'equalities' is a list of maps, or one field name.",
             "Put the map in a list: start it with '- ', or put '[' and ']' around it.");
    } else if (equalities.kind == Kind::List) {
      for (const Node& equality : equalities.items) readEquality(equality);
    } else if (isFieldName(equalities)) {
      std::vector<JoinKey> keys;
      for (std::size_t input = 0; input < aliases_.size(); ++input)
        keys.push_back({input, equalities.text, equalities.range});
      if (keys.size() > 1) config_.equalities.push_back(std::move(keys));
    }
  }

  void readEquality(const Node& equality) {
    if (equality.entries.size() < 2) {
      report("bad-equality", equality, "An equality names a field in each of two or more inputs.",
             "Write it as one map: '{alias: field, other_alias: field}'.");
      return;
    }
    std::vector<JoinKey> keys;
    for (const yaml::Entry& entry : equality.entries) {
      const auto input = readAlias(entry.key);
      if (isFieldName(entry.value) && input) keys.push_back({*input, entry.value.text, entry.value.range});
    }
    if (keys.size() > 1) config_.equalities.push_back(std::move(keys));
  }

  void readFields(const Node& fields) {
    if (fields.kind != Kind::Map)
      report("bad-join-fields", fields, "'fields' maps each alias to the fields that it gives.",
             "Write '{alias: [field, ...]}'.");
    for (const yaml::Entry& entry : fields.entries) {
      const auto input = readAlias(entry.key);
      if (!entry.value.isScalar() || entry.value.text == "*") {
        if (input) config_.fields.push_back(readInputFields(*input, entry.value));
      } else {
        report("bad-join-fields", entry.value, "An input's fields are a list, a map or '*'.",
               "Write '[field, ...]', '{new_name: field}', '*' in quotes for all, or '[]' for none.");
      }
    }
  }

  JoinFields readInputFields(std::size_t input, const Node& chosen) {
    JoinFields fields{.input = input, .all = chosen.isScalar()};
    const auto add = [&](const Node& name, const Node& field) {
      if (!isFieldName(field) || !isFieldName(name)) return;
      if (outputNames_.insert(name.text).second)
        fields.fields.push_back({name.text, field.text, field.range});
      else
        report("duplicate-field", name, "The output has two fields named " + quote(name.text) + ".",
               "Leave one out, or rename it with '{new_name: field}'.");
    };
    for (const Node& item : chosen.items) add(item, item);
    for (const yaml::Entry& entry : chosen.entries) add(entry.key, entry.value);
    return fields;
  }

  const Step& step_;
  Diagnostics& problems_;
  std::vector<std::string> aliases_;
  std::unordered_map<std::string, std::size_t> slots_;
  std::unordered_set<std::string> outputNames_;
  JoinConfig config_;
};

}  // namespace

std::string_view joinKindName(JoinKind kind) { return kJoinKindNames[static_cast<std::size_t>(kind)]; }

JoinConfig readJoinConfig(const Step& step, Diagnostics& problems) {
  return JoinConfigReader(step, problems).run();
}

}  // namespace tenon

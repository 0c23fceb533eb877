#include "core/pipeline/join_edits.hpp"

#include <algorithm>
#include <array>
#include <tuple>

#include "core/base/wording.hpp"
#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/sql_aliases.hpp"
#include "core/pipeline/tree_edit.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

constexpr std::array<std::string_view, 2> kExpectationAliases = {"each", "in"};

// Spells the parts of a config, in the form that the step already uses where there is a choice.
class JoinSpeller {
 public:
  explicit JoinSpeller(const Step& step) : step_(step) {}

  Node type(const JoinConfig& config) const {
    if (config.outer.empty()) return Node::ofText(std::string(joinKindName(config.kind)));
    Node outer = Node::ofList({});
    for (const std::size_t input : config.outer) outer.items.push_back(Node::ofText(alias(input)));
    return Node::ofMap({{"outer", std::move(outer)}});
  }

  Node equalities(const JoinConfig& config) const {
    if (config.equalities.empty()) return {};
    const Node* written = step_.config->find("equalities");
    if (written != nullptr && written->kind == Kind::Text && isSharedName(config.equalities))
      return Node::ofText(config.equalities.front().front().field);
    Node list{.kind = Kind::List, .style = yaml::Style::Block};
    for (const std::vector<JoinKey>& keys : config.equalities) {
      Node& equality = list.items.emplace_back(Node::ofMap({}));
      for (const JoinKey& key : keys) equality.set(alias(key.input), Node::ofText(key.field));
      if (equality.entries.size() != keys.size() || keys.size() < 2)
        refuseEdit("bad-equality", "An equality compares fields of different inputs.",
                   "Choose the second field from another input.", step_.typeRange);
    }
    return list;
  }

  Node fields(const JoinConfig& config) const {
    if (config.fields.empty()) return {};
    Node map{.kind = Kind::Map, .style = yaml::Style::Block};
    for (const JoinFields& chosen : config.fields) map.set(alias(chosen.input), inputFields(chosen));
    return map;
  }

 private:
  const std::string& alias(std::size_t input) const {
    if (input >= step_.inputs.size() || step_.inputs[input].alias.empty())
      refuseEdit("unknown-alias", "This input of the Join has no alias.",
                 "Write 'input' as a map: '{alias: Step, ...}'.", step_.typeRange);
    return step_.inputs[input].alias;
  }

  bool isSharedName(const std::vector<std::vector<JoinKey>>& equalities) const {
    const std::vector<JoinKey>& keys = equalities.front();
    if (equalities.size() != 1 || keys.size() != step_.inputs.size()) return false;
    for (std::size_t i = 0; i < keys.size(); ++i)
      if (keys[i].input != i || keys[i].field != keys.front().field) return false;
    return true;
  }

  Node inputFields(const JoinFields& chosen) const {
    if (chosen.all) return Node::ofText("*");
    const Node* written = yaml::findPath(*step_.config, {"fields", alias(chosen.input)});
    const bool wasMap = written != nullptr && written->kind == Kind::Map && !chosen.fields.empty();
    const bool asMap =
        wasMap || std::ranges::any_of(chosen.fields, [](const JoinField& f) { return f.name != f.field; });
    Node node{.kind = asMap ? Kind::Map : Kind::List};
    for (const JoinField& field : chosen.fields) {
      if (!asMap)
        node.items.push_back(Node::ofText(field.field));
      else if (node.find(field.name) == nullptr)
        node.set(field.name, Node::ofText(field.field));
      else
        refuseEdit("duplicate-field", "The output would have two fields named " + quote(field.name) + ".",
                   "Choose another name.", step_.typeRange);
    }
    return node;
  }

  const Step& step_;
};

// A field that holds a Jinja tag comes back from a form as plain text, and must not be escaped as such.
void keepTemplates(Node& node, const Node& written) {
  if (written.templated && node.text == written.text) node.templated = true;
  for (std::size_t i = 0; i < std::min(node.items.size(), written.items.size()); ++i)
    keepTemplates(node.items[i], written.items[i]);
  for (yaml::Entry& entry : node.entries)
    if (const Node* value = written.find(entry.key.text)) keepTemplates(entry.value, *value);
}

void setJoinPart(Node& join, std::string_view key, const Node& old, Node wanted,
                 std::initializer_list<std::string_view> before) {
  if (yaml::sameValue(old, wanted)) return;
  Node& config = growingMap(join, "config");
  if (const Node* written = config.find(key)) keepTemplates(wanted, *written);
  if (wanted.kind == Kind::Null)
    config.erase(key);
  else
    config.set(key, std::move(wanted), before);
}

void checkNewAlias(const Step& join, const Input& input, std::string_view alias) {
  const auto refuse = [&](std::string message) {
    std::vector<std::string> taken;
    for (const Input& other : join.inputs) taken.push_back(other.alias);
    refuseEdit("bad-alias", std::move(message), "Try " + quote(freeAlias(alias, taken)) + ".",
               input.aliasRange);
  };
  if (join.inputForm != InputForm::Map || join.node->find("input") == nullptr)
    refuseEdit("bad-alias", "This step has no aliases of its own.",
               "Write its 'input' as a map: '{alias: Step, ...}'.", input.range);
  if (isReservedSqlWord(alias)) refuse(quote(alias) + " is a reserved word in Beam's SQL.");
  if (!isSqlName(alias))
    refuse("An alias has only letters, digits and '_', and does not start with a digit.");
  if (std::ranges::contains(join.inputs, alias, &Input::alias))
    refuse("Another input has the alias " + quote(alias) + ".");
}

// Every scalar that stands for an alias of this Join.
std::vector<Node*> aliasUses(Node& join, Node* expectations) {
  std::vector<Node*> uses;
  const auto addKeys = [&](Node* map) {
    if (map != nullptr)
      for (yaml::Entry& entry : map->entries) uses.push_back(&entry.key);
  };
  addKeys(join.find("input"));
  addKeys(yaml::findPath(join, {"config", "fields"}));
  if (Node* equalities = yaml::findPath(join, {"config", "equalities"}))
    for (Node& equality : equalities->items) addKeys(&equality);
  if (Node* outer = yaml::findPath(join, {"config", "type", "outer"}))
    for (Node& alias : outer->items) uses.push_back(&alias);
  if (expectations == nullptr) return uses;
  for (Node& expectation : expectations->items)
    for (const std::string_view key : kExpectationAliases)
      if (Node* alias = expectation.find(key)) uses.push_back(alias);
  return uses;
}

}  // namespace

void forgetJoinAlias(Node& join, Node& root, const std::string& joinName, const std::string& alias) {
  if (Node* expectations = findExpectations(root, joinName))
    std::erase_if(expectations->items, [&](const Node& expectation) {
      return std::ranges::any_of(kExpectationAliases,
                                 [&](std::string_view key) { return expectation.textOf(key) == alias; });
    });
  Node* config = join.find("config");
  if (config == nullptr) return;
  if (Node* outer = yaml::findPath(*config, {"type", "outer"})) {
    std::erase_if(outer->items, [&](const Node& item) { return item.text == alias; });
    if (outer->items.empty()) config->set("type", Node::ofText("inner"));
  }
  if (Node* equalities = config->find("equalities"); equalities != nullptr && !equalities->items.empty()) {
    std::erase_if(equalities->items,
                  [&](const Node& keys) { return keys.find(alias) != nullptr && keys.entries.size() <= 2; });
    for (Node& keys : equalities->items) keys.erase(alias);
    if (equalities->items.empty()) config->erase("equalities");
  }
  if (Node* fields = config->find("fields"); fields != nullptr && fields->find(alias) != nullptr) {
    fields->erase(alias);
    if (fields->entries.empty()) config->erase("fields");
  }
}

Edits setJoinConfig(const Document& document, StepId step, const JoinConfig& config) {
  return editStep(document, step, [&](Node& join, Node& /*root*/) {
    Diagnostics ignored;
    const JoinConfig old = readJoinConfig(document.steps[step], ignored);
    const JoinSpeller spell(document.steps[step]);
    setJoinPart(join, "type", spell.type(old), spell.type(config), {"equalities", "fields"});
    setJoinPart(join, "equalities", spell.equalities(old), spell.equalities(config), {"fields"});
    setJoinPart(join, "fields", spell.fields(old), spell.fields(config), {});
  });
}

Edits renameJoinAlias(const Document& document, StepId step, std::size_t slot, std::string_view alias) {
  return editStep(document, step, [&](Node& join, Node& root) {
    const Input& input = inputAt(document, step, slot);
    if (input.alias == alias) return;
    checkNewAlias(document.steps[step], input, alias);
    for (Node* use : aliasUses(join, findExpectations(root, document.steps[step].name)))
      if (use->text == input.alias) *use = Node::ofText(std::string(alias));
  });
}

}  // namespace tenon

#include "core/pipeline/expectations.hpp"

#include <algorithm>
#include <array>

#include "core/base/wording.hpp"
#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/tree_edit.hpp"

namespace tenon {
namespace {

// In the order of the enumerators.
const std::vector<std::string>& hasWords() {
  static const std::vector<std::string> kWords{"at_least_one", "at_most_one", "exactly_one", "key"};
  return kWords;
}

const yaml::Node* allExpectations(const Document& document) {
  return yaml::findPath(document.root, {std::string(kEditorKey), std::string("expect")});
}

std::size_t chosenWord(const yaml::Node& item, const char* key, std::span<const std::string> words) {
  const yaml::Node* value = item.find(key);
  const auto found = std::ranges::find(words, item.textOf(key));
  if (found == words.end())
    refuseEdit("bad-expectation",
               value != nullptr ? quote(key) + " cannot be " + quote(value->text) + "."
                                : "This expectation needs " + quote(key) + ".",
               suggestName(item.textOf(key), words), value != nullptr ? value->range : item.range);
  return static_cast<std::size_t>(found - words.begin());
}

Expectation readExpectation(const Step& step, const yaml::Node& item) {
  static const std::vector<std::string> kKeys{"each", "has", "in", "rate"};
  for (const yaml::Entry& entry : item.entries)
    if (!std::ranges::contains(kKeys, entry.key.text))
      refuseEdit("bad-expectation", "An expectation has no key " + quote(entry.key.text) + ".",
                 suggestName(entry.key.text, kKeys), entry.key.range);
  std::vector<std::string> aliases;
  aliases.reserve(step.inputs.size());
  for (const Input& input : step.inputs) aliases.push_back(input.alias);
  Expectation expectation{.each = chosenWord(item, "each", aliases),
                          .in = chosenWord(item, "in", aliases),
                          .has = static_cast<Expectation::Has>(chosenWord(item, "has", hasWords())),
                          .range = item.range};
  if (const yaml::Node* rate = item.find("rate")) {
    expectation.rate = rate->kind == yaml::Kind::Int ? static_cast<double>(rate->integer) : rate->number;
    if (!(expectation.rate > 0 && expectation.rate <= 1))
      refuseEdit("bad-expectation", "'rate' must be above 0 and at most 1.",
                 "For 95% of the rows, write 0.95.", rate->range);
  }
  return expectation;
}

}  // namespace

const std::string& expectationWord(Expectation::Has has) { return hasWords()[static_cast<std::size_t>(has)]; }

std::vector<Expectation> readExpectations(const Document& document, StepId step, Diagnostics& problems) {
  const yaml::Node* all = allExpectations(document);
  const yaml::Node* list = all != nullptr ? all->find(document.steps[step].name) : nullptr;
  if (list == nullptr || list->kind == yaml::Kind::Null) return {};
  std::vector<Expectation> expectations;
  for (const yaml::Node& item :
       list->kind == yaml::Kind::List ? std::span(list->items) : std::span(list, 1)) {
    try {
      expectations.push_back(readExpectation(document.steps[step], item));
    } catch (const Failure& failure) {
      problems.push_back(failure.diagnostic);
      problems.back().step = document.steps[step].name;
    }
  }
  return expectations;
}

Diagnostics strayExpectations(const Document& document) {
  const yaml::Node* all = allExpectations(document);
  if (all == nullptr) return {};
  std::vector<std::string> joins;
  for (const Step& step : document.steps)
    if (step.type == "Join") joins.push_back(step.name);
  Diagnostics problems;
  if (!all->items.empty())
    problems.push_back({"bad-expectation", all->range, "'expect' must be a map.",
                        "List the expectations under the name of their Join."});
  for (const yaml::Entry& entry : all->entries)
    if (!std::ranges::contains(joins, entry.key.text))
      problems.push_back({"bad-expectation", entry.key.range,
                          "There is no Join " + quote(entry.key.text) + " to expect this of.",
                          suggestName(entry.key.text, joins)});
  return problems;
}

Edits setExpectation(const Document& document, StepId step, const Expectation& expectation, bool isExpected) {
  return editStep(document, step, [&](yaml::Node& /*join*/, yaml::Node& root) {
    using yaml::Node;
    Node wanted = Node::ofMap({{"each", Node::ofText(inputAt(document, step, expectation.each).alias)},
                               {"has", Node::ofText(expectationWord(expectation.has))},
                               {"in", Node::ofText(inputAt(document, step, expectation.in).alias)}});
    if (expectation.rate < 1) wanted.set("rate", Node::ofDouble(expectation.rate));
    const auto isLike = [&](const Node& item) {
      return std::ranges::all_of(std::array{"each", "has", "in"},
                                 [&](const char* key) { return item.textOf(key) == wanted.textOf(key); });
    };

    const std::string& name = document.steps[step].name;
    if (!isExpected && findExpectations(root, name) == nullptr) return;
    Node& all = growingMap(editorData(root), "expect");
    Node& list = all.find(name) != nullptr ? *all.find(name) : all.set(name, {});
    if (list.kind != yaml::Kind::List) {
      list = Node::ofList(list.kind == yaml::Kind::Map ? std::vector{list} : std::vector<Node>());
      list.style = yaml::Style::Block;
    }
    const auto like = std::ranges::find_if(list.items, isLike);
    if (!isExpected)
      std::erase_if(list.items, isLike);
    else if (like != list.items.end())
      *like = wanted;
    else
      list.items.push_back(wanted);
    if (list.items.empty()) all.erase(name);
    if (all.entries.empty()) editorData(root).erase("expect");
  });
}

}  // namespace tenon

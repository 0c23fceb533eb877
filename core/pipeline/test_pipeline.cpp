#include "core/pipeline/test_pipeline.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/wording.hpp"
#include "core/pipeline/expansion.hpp"
#include "core/pipeline/test_members.hpp"
#include "core/pipeline/test_specs.hpp"
#include "core/pipeline/variables.hpp"

namespace tenon {
namespace {

using yaml::Kind;
using yaml::Node;

std::span<const Node> testItems(const Node& test, std::string_view key) {
  const Node* list = test.find(key);
  return list != nullptr ? std::span(list->items) : std::span<const Node>();
}

void checkTestShape(const Node& test) {
  const std::vector<std::string> keys = {"name",        "allowed_sources",  "mock_outputs",
                                         "mock_inputs", "expected_outputs", "expected_inputs"};
  for (const auto& [key, value, merged] : test.entries) {
    if (!std::ranges::contains(keys, key.text))
      refuseTest(key, "A test has no key " + quote(key.text) + ".", suggestName(key.text, keys));
    if (key.text == "name") continue;
    if (value.kind != Kind::List)
      refuseTest(key, quote(key.text) + " must be a list.", "Start each item with '- '.");
    for (const Node& item : value.items)
      if (const Node* rows = item.find("elements");
          key.text != "allowed_sources" &&
          (item.textOf("name").empty() || rows == nullptr || rows->kind != Kind::List))
        refuseTest(item,
                   "Each item of " + quote(key.text) + " needs a step's 'name' and a list of 'elements'.",
                   "Write it as in '- {name: Orders, elements: [{id: 1}]}'.");
  }
  if (testItems(test, "expected_outputs").empty() && testItems(test, "expected_inputs").empty())
    refuseTest(test, "This test expects nothing.", "Add 'expected_outputs' or 'expected_inputs'.");
}

class TestBuilder {
 public:
  TestBuilder(const Document& document, const Node& test, const SampleRow& sampleRow)
      : document_(document),
        members_(document.scopes[0].members),
        test_(test),
        sampleRow_(sampleRow),
        index_(indexForTests(document)) {
    for (const auto& [word, members] : index_) taken_.insert(word);
    for (const Node& mock : testItems(test, "mock_inputs"))
      inputMocks_[findMember(mock, false).first] = &mock;
    for (const Node& mock : testItems(test, "mock_outputs")) {
      const auto [member, tag] = findMember(mock, true);
      outputMocks_[member][tag] = &mock;
    }
  }

  TestPipeline build() {
    TestPipeline result;
    std::vector<std::string> checkNames;
    for (const bool isInput : {false, true}) {
      for (const Node& expected : testItems(test_, isInput ? "expected_inputs" : "expected_outputs")) {
        const auto [member, tag] = findMember(expected, !isInput);
        const Node& name = *expected.find("name");
        Node input = isInput ? inputsOf(member) : outputOf(member, tag, name.range);
        if (input.kind == Kind::Null || input.entries.size() > 1)
          refuseTest(name, quote(name.text) + " does not read one table.",
                     "Expect the outputs of the steps instead.");
        if (input.kind == Kind::Map) input = Node(input.entries[0].value);
        checkNames.push_back(
            addStep("Flatten", "Rows of " + name.text, "input", std::move(input), name.range));
        result.checks.push_back(
            {name.text, isInput, expected.find("elements"), 0, !isInput && outputMocks_.contains(member)});
      }
    }
    while (!pending_.empty()) addMember(pending_.extract(pending_.begin()).value());
    result.unreadErrors = readErrorOutputs();
    result.emptyMocks = emptyMocks_;
    result.document = finish();
    for (std::size_t i = 0; i < checkNames.size(); ++i)
      result.checks[i].step = result.document->find(checkNames[i]).value();
    return result;
  }

 private:
  std::pair<std::size_t, std::string> findMember(const Node& item, bool mayHaveTag) const {
    const Node& written = *item.find("name");
    const auto [name, tag] =
        mayHaveTag ? splitReference(written.text) : std::pair(written.text, std::string());
    const auto found = index_.find(name);
    if (found == index_.end()) {
      std::vector<std::string> names;
      for (const Member& member : members_) names.append_range(referenceNames(*member.node));
      refuseTest(written, "There is no step " + quote(name) + " outside the composites.",
                 suggestName(name, names));
    }
    if (found->second.size() > 1)
      refuseTest(written,
                 countOf(found->second.size(), "step") + " have the name or type " + quote(name) + ".",
                 "Give the one that you mean a name of its own, and use that.");
    return {found->second.front(), tag};
  }

  std::string freeName(std::string name) {
    std::ranges::replace(name, '.', ' ');
    while (!taken_.insert(name).second) name += '\'';
    return name;
  }

  // Unless a name finds the member alone, it gets one.
  const std::string& nameOf(std::size_t member) {
    if (!names_.contains(member)) {
      const std::string name(members_[member].node->textOf("name"));
      const bool isClear = !name.empty() && !name.contains('.') && index_.at(name).size() == 1 &&
                           name != "Create" && name != "Filter" && name != "Flatten";
      const std::optional<StepId> step = members_[member].step;
      names_[member] = isClear ? name : freeName((step ? document_.steps[*step].name : name) + " step");
    }
    return names_[member];
  }

  static Node textAt(std::string text, SourceRange range) {
    return {.kind = Kind::Text, .text = std::move(text), .range = range};
  }

  std::string addStep(const char* type, const std::string& wanted, const char* key, Node value,
                      SourceRange range) {
    std::string name = freeName(wanted);
    steps_.push_back(
        Node::ofMap({{"type", textAt(type, range)}, {"name", textAt(name, range)}, {key, std::move(value)}}));
    steps_.back().range = range;
    return name;
  }

  // Rows with the fields that an empty mock lacks; none if nothing tells those.
  Node rowsLike(const Node& mock, std::string_view key, const std::vector<Reference>& real) const {
    for (const Node& test : testItems(document_.root, "tests"))
      for (const Node& other : testItems(test, key))
        if (other.textOf("name") == mock.textOf("name") && !testItems(other, "elements").empty())
          return *other.find("elements");
    Node rows = *mock.find("elements");
    for (const Reference& reference : real)
      for (const Input& input : followReference(document_, 0, reference))
        if (Node row = sampleRow_ ? sampleRow_(input) : Node(); row.kind != Kind::Null)
          rows.items.push_back(std::move(row));
    return rows;
  }

  Node mocked(const Node& mock, std::string_view key, const std::vector<Reference>& real) {
    const Node& name = *mock.find("name");
    if (mockNames_.contains(&mock)) return textAt(mockNames_[&mock], name.range);
    const bool isEmpty = mock.find("elements")->items.empty();
    const Node rows = isEmpty ? rowsLike(mock, key, real) : *mock.find("elements");
    std::string step =
        addStep("Create", "Mock of " + name.text, "config", Node::ofMap({{"elements", rows}}), name.range);
    if (isEmpty && !rows.items.empty()) {
      Node input = textAt(step, name.range);
      step = addStep("Filter", "None of " + name.text, "config",
                     Node::ofMap({{"keep", textAt("False", name.range)}}), name.range);
      steps_.back().set("input", std::move(input));
    }
    if (isEmpty) emptyMocks_.push_back(step);
    return textAt(mockNames_[&mock] = step, name.range);
  }

  Node outputOf(std::size_t member, const std::string& tag, SourceRange range) {
    const auto mocks = outputMocks_.find(member);
    if (mocks == outputMocks_.end()) {
      read_.emplace(member, tag);
      if (used_.insert(member).second) pending_.insert(member);
      return textAt(nameOf(member) + (tag.empty() ? "" : '.' + tag), range);
    }
    if (!mocks->second.contains(tag))
      refuseTest(*mocks->second.begin()->second->find("name"),
                 "The test also needs " + (tag.empty() ? "the main output" : "the output " + quote(tag)) +
                     " of this step.",
                 "Mock all of its outputs that are used, or none.");
    return mocked(*mocks->second.at(tag), "mock_outputs", {{.member = member, .tag = tag}});
  }

  // Null for a source.
  Node inputsOf(std::size_t member) {
    if (inputMocks_.contains(member))
      return mocked(*inputMocks_[member], "mock_inputs", members_[member].inputs.list);
    const auto& [form, references] = members_[member].inputs;
    Node inputs;
    for (const Reference& reference : references) {
      Node input = reference.member ? outputOf(*reference.member, reference.tag, reference.range)
                                    : textAt(reference.text, reference.range);
      if (form == InputForm::Single) return input;
      inputs.kind = form == InputForm::Map ? Kind::Map : Kind::List;
      if (form == InputForm::Map)
        inputs.entries.push_back({textAt(reference.alias, reference.aliasRange), std::move(input)});
      else
        inputs.items.push_back(std::move(input));
    }
    return inputs;
  }

  void requireAllowed(const Member& source) const {
    const std::string type = typeAsWritten(document_, source);
    const std::string name(source.node->textOf("name"));
    const auto allows = [&](const Node& word) { return word.text == type || word.text == name; };
    if (type != "Create" && std::ranges::none_of(testItems(test_, "allowed_sources"), allows))
      refuseTest(
          test_,
          "The test needs the source " + quote(name.empty() ? type : name) + ", which it does not mock.",
          "Give its rows under 'mock_outputs', or list it under 'allowed_sources'.");
  }

  void addMember(std::size_t index) {
    const Member& member = members_[index];
    for (const Diagnostic& problem : document_.diagnostics)
      if (problem.severity == Severity::Error && member.step &&
          problem.step == document_.steps[*member.step].name)
        throw Failure(problem);
    Node step = *member.node;
    step.set("name", textAt(nameOf(index), step.range));
    step.erase("input");
    if (Node inputs = inputsOf(index); inputs.kind != Kind::Null)
      step.set("input", std::move(inputs));
    else
      requireAllowed(member);
    steps_.push_back(std::move(step));
  }

  // Each must be read by some step.
  std::vector<std::string> readErrorOutputs() {
    std::vector<std::string> names;
    for (const std::size_t index : used_) {
      const Node& step = *members_[index].node;
      const Node* tag = yaml::findPath(step, {"config", "error_handling", "output"});
      if (tag == nullptr || read_.contains({index, tag->text})) continue;
      names.push_back(referenceNames(step).front() + '.' + tag->text);
      addStep("Flatten", "Unread " + names.back(), "input", outputOf(index, tag->text, tag->range),
              tag->range);
    }
    return names;
  }

  // As on Beam, the pipeline's own `windowing` does not hold in a test.
  SharedDocument finish() {
    Node root = Node::ofMap({{"pipeline", Node::ofMap({{"transforms", Node::ofList(std::move(steps_))}})}});
    for (const char* key : {"providers", "options"})
      if (const Node* value = document_.root.find(key)) root.set(key, *value);
    std::unique_ptr<Document> made = readTree(std::move(root));
    made->text = document_.text;
    made->base = document_.base;
    made->expansion = std::make_shared<Expansion>(Expansion{.rendered = document_.text, .isReadOnly = true});
    return made;
  }

  const Document& document_;
  const std::vector<Member>& members_;
  const Node& test_;
  const SampleRow& sampleRow_;
  std::vector<std::string> emptyMocks_;
  NameIndex index_;
  std::map<std::size_t, const Node*> inputMocks_;
  std::map<std::size_t, std::map<std::string, const Node*>> outputMocks_;
  std::map<const Node*, std::string> mockNames_;
  std::map<std::size_t, std::string> names_;
  std::set<std::string> taken_;
  std::set<std::size_t> used_;
  std::set<std::pair<std::size_t, std::string>> read_;
  std::set<std::size_t> pending_;
  std::vector<Node> steps_;
};

}  // namespace

TestPipeline testPipeline(const Document& document, const Node& test, const SampleRow& sampleRow) {
  for (const Diagnostic& problem : document.diagnostics)
    if (problem.severity == Severity::Error &&
        (problem.step.empty() || problem.code == "template" || problem.code == kMissingVariable))
      throw Failure(problem);
  checkTestShape(test);
  return TestBuilder(document, test, sampleRow).build();
}

}  // namespace tenon

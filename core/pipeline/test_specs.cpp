#include "core/pipeline/test_specs.hpp"

#include <algorithm>

#include "core/base/free_name.hpp"
#include "core/pipeline/tree_edit.hpp"

namespace tenon {

void refuseTest(const yaml::Node& place, std::string message, std::string remedy) {
  refuseEdit("bad-test", std::move(message), std::move(remedy), place.range);
}

Result<std::vector<TestSpec>> listTests(const Document& document) {
  std::vector<TestSpec> tests;
  const yaml::Node* list = document.root.find("tests");
  if (list == nullptr || list->kind == yaml::Kind::Null) return tests;
  if (list->kind != yaml::Kind::List)
    return std::unexpected(Diagnostic{.code = "bad-test",
                                      .range = list->range,
                                      .message = "'tests' must be a list.",
                                      .remedy = "Start each test with '- name:'."});
  for (const yaml::Node& test : list->items) {
    const std::string name(test.textOf("name"));
    tests.push_back({name.empty() ? "Test " + std::to_string(tests.size() + 1) : name, &test});
  }
  return tests;
}

yaml::Node namedRows(const std::string& name, std::vector<yaml::Node> rows) {
  for (yaml::Node& row : rows) row.style = yaml::Style::Flow;
  yaml::Node item = yaml::Node::ofMap(
      {{"name", yaml::Node::ofText(name)}, {"elements", yaml::Node::ofList(std::move(rows))}});
  item.style = item.find("elements")->style = yaml::Style::Block;
  return item;
}

void forEachTestRow(yaml::Node& tests, const std::function<void(yaml::Node&)>& visit) {
  for (yaml::Node& test : tests.items)
    for (yaml::Entry& list : test.entries)
      for (yaml::Node& item : list.value.items)
        if (yaml::Node* rows = item.find("elements")) std::ranges::for_each(rows->items, visit);
}

Edits addTest(const Document& document, yaml::Node test) {
  return editTree(document, [&] {
    const auto tests = listTests(document);
    if (!tests) throw Failure(tests.error());
    const auto isTaken = [&](const std::string& name) {
      return std::ranges::contains(*tests, name, &TestSpec::name);
    };
    if (const std::string wanted(test.textOf("name")); isTaken(wanted))
      test.set("name", yaml::Node::ofText(firstFreeName(wanted, isTaken, ' ')));
    yaml::Node root = document.root;
    if (tests->empty())
      root.set("tests", {.kind = yaml::Kind::List, .style = yaml::Style::Block}, {kEditorKey});
    root.find("tests")->items.push_back(std::move(test));
    return root;
  });
}

}  // namespace tenon

#include <set>

#include "core/base/wording.hpp"
#include "core/ops/collect.hpp"
#include "core/table/beam_objects.hpp"
#include "core/transforms/binding.hpp"
#include "core/transforms/graph_specs.hpp"
#include "core/transforms/json_values.hpp"
#include "core/transforms/objects_as_text.hpp"

namespace tenon {
namespace {

// Strikes each row off the list of those that are still expected.
class AssertSink final : public VisitSink {
 public:
  AssertSink(Schema schema, std::multiset<std::string> expected, Diagnostic blame)
      : VisitSink([this](const Batch& batch) { strikeOff(batch); }),
        schema_(std::move(schema)),
        expected_(std::move(expected)),
        blame_(std::move(blame)) {}

  void finish(const Workers& /*workers*/) override {
    if (!expected_.empty())
      fail("The input lacks " + countOf(expected_.size(), "expected row") + ", such as ", *expected_.begin(),
           std::nullopt);
  }

 private:
  void strikeOff(const Batch& batch) {
    std::vector<SharedValues> columns;
    for (const Column& column : batch.columns) columns.push_back(column.values());
    for (std::size_t row = 0; row < batch.rowCount; ++row) {
      yaml::Node value{.kind = yaml::Kind::Map};
      for (std::size_t c = 0; c < schema_.size(); ++c)
        value.entries.push_back(
            {yaml::Node::ofText(schema_[c].name), isBeamObject(schema_[c]) && !columns[c]->isNull(row)
                                                      ? treeOfObject(schema_[c], columns[c]->texts[row])
                                                      : treeOfCell(*columns[c], row)});
      if (const std::string form = comparableForm(value); expected_.extract(form).empty())
        fail("The input has a row that is not expected, or not so often: ", form, batch.locate(row));
    }
  }

  [[noreturn]] void fail(const std::string& lead, const std::string& row,
                         std::optional<Location> place) const {
    constexpr std::size_t kLongestShown = 1000;
    throw Failure(blamed({.code = "rows-differ",
                          .message = lead + (row.size() < kLongestShown ? printable(row) : quote(row)) + ".",
                          .remedy = "Correct the steps before this one, or its 'elements'.",
                          .data = std::move(place)},
                         blame_));
  }

  Schema schema_;
  std::multiset<std::string> expected_;
  Diagnostic blame_;
};

void bindAssertEqual(Binding& binding) {
  const yaml::Node* elements = binding.option("elements");
  if (elements == nullptr) return;
  const auto isRow = [](const yaml::Node& element) { return element.kind == yaml::Kind::Map; };
  if (elements->kind != yaml::Kind::List || !std::ranges::all_of(elements->items, isRow))
    binding.error("bad-option", elements->range, "'elements' must be a list of rows.",
                  "Write rows such as [{id: 1, name: Elm}]. A lone value of a Create is {element: 1}.");
  binding.bound().report.summary = countOf(elements->items.size(), "row");
  std::multiset<std::string> expected;
  for (const yaml::Node& element : elements->items) expected.insert(comparableForm(element));
  binding.finish(binding.input(),
                 AssertStep{[schema = binding.input(), expected, blame = binding.blame(elements->range)] {
                   return std::make_shared<AssertSink>(schema, expected, blame);
                 }});
}

}  // namespace

TransformSpec assertEqualSpec() {
  return {
      .type = "AssertEqual",
      .title = "Expect rows",
      .summary = "Stops the run unless its input has just these rows, in any order.",
      .category = Category::Write,
      .synonyms = {"assert", "test", "check", "compare"},
      .params =
          {{.key = "elements",
            .title = "Rows",
            .help =
                "A YAML list of rows, such as [{id: 1, name: Elm}]. A field that is null may be left out.",
            .kind = ParamKind::Yaml,
            .required = true}},
      .bind = bindAssertEqual};
}

}  // namespace tenon

#include "core/engine/test_capture.hpp"

#include <algorithm>

#include "core/base/wording.hpp"
#include "core/engine/guarded.hpp"
#include "core/engine/pipeline_tests.hpp"
#include "core/engine/test_rows.hpp"
#include "core/pipeline/test_subject.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/transforms/stand_ins.hpp"

namespace tenon {
namespace {

constexpr std::size_t kSampledRows = 1000;
constexpr std::size_t kWantedRows = 3;
constexpr std::size_t kMostSavedRows = 200;
constexpr int kMostTrialsPerSource = 150;

using YamlRows = std::vector<yaml::Node>;

yaml::Node blockList(std::vector<yaml::Node> items) {
  return {.kind = yaml::Kind::List, .items = std::move(items), .style = yaml::Style::Block};
}

// A mock has no schema but its values, so a field must keep one to keep its type.
std::size_t fieldsWithValues(const YamlRows& rows) {
  std::size_t count = 0;
  for (std::size_t field = 0; !rows.empty() && field < rows[0].entries.size(); ++field)
    if (std::ranges::any_of(rows,
                            [&](auto& row) { return row.entries[field].value.kind != yaml::Kind::Null; }))
      ++count;
  return count;
}

class TestCapture {
 public:
  TestCapture(Engine& engine, const Request& request, StepId step, const std::string& tag)
      : engine_(engine),
        request_(request),
        step_(request.document->steps[step]),
        subject_(
            testSubject(*request.document, step,
                        [&](const Step& each) { return standInOf(*request.document, each) != nullptr; })),
        isInput_(step_.type.starts_with("WriteTo") && tag.empty()) {
    if (!tag.empty()) subject_.name += '.' + tag;
  }

  yaml::Node capture() {
    if (!subject_.sources.empty() && subject_.sources[0].first == subject_.name)
      refuse("A test would mock this step, and so check nothing.");
    for (const auto& [name, source] : subject_.sources) mocks_.push_back(sample(source));
    wanted_ = result(kWantedRows).size();
    if (wanted_ == 0)
      refuse("The first " + countOf(kSampledRows, "row") + " of each source give no rows here.");
    for (YamlRows& mock : mocks_) shrink(mock);

    YamlRows expected = result(kMostSavedRows + 1);
    const auto isLarge = [](const YamlRows& rows) { return rows.size() > kMostSavedRows; };
    if (isLarge(expected) || std::ranges::any_of(mocks_, isLarge))
      refuse("A test of this step would take more than " + countOf(kMostSavedRows, "row") + ".");
    yaml::Node test = testWith(std::move(expected));
    expectNoErrors(test);
    return test;
  }

 private:
  [[noreturn]] void refuse(std::string message) const {
    refuseEdit("no-test", std::move(message), "Write the test by hand, under 'tests'.", step_.typeRange);
  }

  YamlRows sample(StepId source) const {
    const Result<Preview> rows = engine_.preview(request_, source, kSampledRows);
    if (!rows) throw Failure(rows.error());
    if (rows->rows.rowCount == 0)
      refuse(quote(request_.document->steps[source].name) + " has no rows to make a mock of.");
    return rowsAsYaml(*rows);
  }

  yaml::Node testWith(YamlRows expected) const {
    yaml::Node test = yaml::Node::ofMap({{"name", yaml::Node::ofText("Rows of " + subject_.name)}});
    test.style = yaml::Style::Block;
    std::vector<yaml::Node> mocks;
    mocks.reserve(mocks_.size());
    for (std::size_t i = 0; i < mocks_.size(); ++i)
      mocks.push_back(namedRows(subject_.sources[i].first, mocks_[i]));
    if (!mocks.empty()) test.set("mock_outputs", blockList(std::move(mocks)));
    test.set(isInput_ ? "expected_inputs" : "expected_outputs",
             blockList({namedRows(subject_.name, std::move(expected))}));
    return test;
  }

  YamlRows lastRows(const yaml::Node& test, std::size_t limit) const {
    const auto limitOf = [&](const TestPipeline::Check& /*check*/) { return limit; };
    return rowsAsYaml(rowsOfTest(engine_, request_, testPipeline(*request_.document, test), limitOf).back());
  }

  YamlRows result(std::size_t limit) const { return lastRows(testWith({}), limit); }

  // Beam runs a test only if it reads each error output on its way.
  void expectNoErrors(yaml::Node& test) const {
    for (const std::string& name : testPipeline(*request_.document, test).unreadErrors) {
      yaml::Node probe = test;
      probe.erase("expected_inputs");
      probe.set("expected_outputs", blockList({namedRows(name, {})}));
      if (!lastRows(probe, 1).empty()) continue;
      if (test.find("expected_outputs") == nullptr) test.set("expected_outputs", blockList({}));
      test.find("expected_outputs")->items.push_back(namedRows(name, {}));
    }
  }

  // An outer Join gives rows from any mocks, so the result must also keep the fields that have values.
  bool isStillGood(std::size_t resultFields) const {
    try {
      const YamlRows rows = result(kSampledRows);
      return rows.size() >= wanted_ && fieldsWithValues(rows) >= resultFields;
    } catch (const Failure& failure) {
      if (failure.diagnostic.code == kCancelled) throw;
      return false;
    }
  }

  // Takes out ever shorter runs of rows, from the end, wherever the test can do without them.
  void shrink(YamlRows& mock) {
    const std::size_t fields = fieldsWithValues(mock);
    const std::size_t resultFields = fieldsWithValues(result(kSampledRows));
    int trials = 0;
    for (std::size_t run = (mock.size() + 1) / 2; run > 0; run = run > 1 ? (run + 1) / 2 : 0) {
      for (std::size_t end = mock.size(); end >= run && trials < kMostTrialsPerSource; end -= run) {
        if (mock.size() < run + kWantedRows) break;
        const auto first = mock.begin() + static_cast<std::ptrdiff_t>(end - run);
        const auto last = mock.begin() + static_cast<std::ptrdiff_t>(end);
        YamlRows fewer(mock.begin(), first);
        fewer.insert(fewer.end(), last, mock.end());
        if (fieldsWithValues(fewer) < fields) continue;
        ++trials;
        std::swap(mock, fewer);
        if (!isStillGood(resultFields)) std::swap(mock, fewer);
      }
    }
  }

  Engine& engine_;
  const Request& request_;
  const Step& step_;
  TestSubject subject_;
  bool isInput_;
  std::vector<YamlRows> mocks_;
  std::size_t wanted_ = 0;
};

}  // namespace

Edits saveAsTest(Engine& engine, const Request& request, StepId step, const std::string& tag) {
  return withFirstError(guarded([&] { return TestCapture(engine, request, step, tag).capture(); }))
      .and_then([&](yaml::Node test) { return addTest(*request.document, std::move(test)); });
}

}  // namespace tenon

// Beam's `tests` block. A test runs as a document of its own: the steps that its expectations need, with a
// Create for each mock. So it is bound and run as any pipeline is.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/pipeline/edits.hpp"

namespace tenon {

struct TestSpec {
  std::string name;  ///< As written, or "Test 2".
  const yaml::Node* node = nullptr;
};

/// They point into the document.
Result<std::vector<TestSpec>> listTests(const Document& document);

struct TestPipeline {
  struct Check {
    std::string name;  ///< As the test writes it.
    bool isInput = false;
    const yaml::Node* elements = nullptr;  ///< In the test.
    StepId step = 0;                       ///< Gives the rows to compare.
    bool isOfMock = false;  ///< It expects the output of a step that it mocks, which Beam refuses.
  };

  SharedDocument document;  ///< Its ranges point into the text of the pipeline. It cannot be edited.
  std::vector<Check> checks;
  std::vector<std::string>
      unreadErrors;  ///< The error outputs that the test leaves unread. Beam refuses those too.
  std::vector<std::string> emptyMocks;  ///< The names of the steps that stand for them.
};

/// A row with the fields and types that a step's output really has. Null if they are unknown.
using SampleRow = std::function<yaml::Node(const Input&)>;

/// Throws Failure for a test that Beam would refuse. A mock with no rows takes its fields from another mock
/// of that step, else from `sampleRow`, and else is a Create that has none.
TestPipeline testPipeline(const Document& document, const yaml::Node& test, const SampleRow& sampleRow = {});

/// What a test would call a step's rows, and the steps that it must mock for them: the sources other than
/// Create, and those for which `needsMock` holds. Throws Failure if one of them has no such name.
struct TestSubject {
  std::string name;
  std::vector<std::pair<std::string, StepId>> sources;
};
TestSubject testSubject(const Document& document, StepId step,
                        const std::function<bool(const Step&)>& needsMock);

/// `{name, elements}`, with a row on each line.
yaml::Node namedRows(const std::string& name, std::vector<yaml::Node> rows);

/// Each mocked or expected row of a `tests` list.
void forEachTestRow(yaml::Node& tests, const std::function<void(yaml::Node&)>& visit);

/// Appends a test, and numbers its name if that is taken.
Edits addTest(const Document& document, yaml::Node test);

}  // namespace tenon

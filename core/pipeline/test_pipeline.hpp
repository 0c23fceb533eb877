// A test runs as a document of its own: the steps that its expectations need, with a Create for each mock. So
// it is bound and run as any pipeline is.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/pipeline/document.hpp"

namespace tenon {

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

}  // namespace tenon

// Beam's `tests` block, as it is written.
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

/// Throws Failure.
[[noreturn]] void refuseTest(const yaml::Node& place, std::string message, std::string remedy);

/// They point into the document.
Result<std::vector<TestSpec>> listTests(const Document& document);

/// `{name, elements}`, with a row on each line.
yaml::Node namedRows(const std::string& name, std::vector<yaml::Node> rows);

/// Each mocked or expected row of a `tests` list.
void forEachTestRow(yaml::Node& tests, const std::function<void(yaml::Node&)>& visit);

/// Appends a test, and numbers its name if that is taken.
Edits addTest(const Document& document, yaml::Node test);

}  // namespace tenon

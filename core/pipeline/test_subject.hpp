// What a new test of one step has to name.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/pipeline/document.hpp"

namespace tenon {

/// What a test would call a step's rows, and the steps that it must mock for them: the sources other than
/// Create, and those for which `needsMock` holds. Throws Failure if one of them has no such name.
struct TestSubject {
  std::string name;
  std::vector<std::pair<std::string, StepId>> sources;
};
TestSubject testSubject(const Document& document, StepId step,
                        const std::function<bool(const Step&)>& needsMock);

}  // namespace tenon

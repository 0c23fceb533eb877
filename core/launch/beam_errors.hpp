// Finds in Beam's log why a run failed, and which of the document's steps is at fault.
#pragma once

#include <map>

#include "core/pipeline/document.hpp"

namespace tenon {

/// Keeps only the lines that could be the cause, so a log may be of any length.
class BeamErrors {
 public:
  void read(std::string_view line);

  /// `origins` leads from the names that Beam knows to those in `document`.
  Diagnostic cause(int exitCode, const Document& document,
                   const std::map<std::string, std::string>& origins) const;

 private:
  std::string exception_;  ///< The last line that reads `SomeError: ...`.
  std::string blamed_;     ///< That of the last exception that named a step.
  std::string label_;      ///< How it named the step: `Step`, or `Composite/Step/Part`.
};

}  // namespace tenon

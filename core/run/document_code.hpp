// All the Python in a pipeline, for the person who is asked to trust it. Listing it runs none of it.
#pragma once

#include "core/run/request.hpp"

namespace tenon {

struct DocumentCode {
  /// In the order of the steps. Whether an expression needs the worker depends on types that are unknown
  /// until the code before it has run, so every expression is here but lone names. Ask for trust only when a
  /// check gives kUntrusted.
  std::vector<CodePiece> pieces;
  /// Differs whenever any piece does, and with nothing else: not with names of steps, positions or folders.
  /// It is as long as the code, so keep a cryptographic hash of it.
  std::string identity;
};

/// Reads the .py files that the pipeline names. One that cannot be read has no text.
DocumentCode documentCode(const Request& request);

}  // namespace tenon

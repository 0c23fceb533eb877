// What could be written at the cursor, in a pipeline's text or in one expression.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/diagnostic.hpp"
#include "core/table/schema.hpp"

namespace tenon {

struct Candidate {
  std::string label;
  std::string text;    ///< What to write, quoted as its place needs.
  std::string detail;  ///< A type, or a line of help.
};

struct Completion {
  SourceRange range;                  ///< The bytes that a candidate replaces; they end at the cursor.
  std::vector<Candidate> candidates;  ///< Those that suit what is typed so far, best first.
};

/// Columns and functions, or methods after a dot.
Completion completeExpression(std::string_view text, std::size_t byteOffset, const Schema& input);

/// The columns that a step gives; empty if they are unknown.
using SchemaOfStep = std::function<Schema(std::string_view step)>;

/// Keys, transform types, options, choices, step names and columns. The line being typed may be unfinished.
Completion completePipeline(std::string_view text, std::size_t byteOffset, const SchemaOfStep& schemaOf);

}  // namespace tenon

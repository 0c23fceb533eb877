// A Join's config as written, before it is held against any schema. The binder and the Join's form both start
// from this, so a half-finished Join still shows what it has.
#pragma once

#include <string>
#include <vector>

#include "core/pipeline/document.hpp"

namespace tenon {

enum class JoinKind : std::uint8_t { Inner, Left, Right, Outer };

/// Beam's word: "inner", "left", "right" or "outer".
std::string_view joinKindName(JoinKind kind);

/// Inputs are positions in Step::inputs throughout.
struct JoinKey {
  std::size_t input = 0;
  std::string field;
  SourceRange range;
};

struct JoinField {
  std::string name;  ///< In the output.
  std::string field;
  SourceRange range;  ///< Of `field`.
};

struct JoinFields {
  std::size_t input = 0;
  bool all = false;  ///< `'*'`.
  std::vector<JoinField> fields;
};

struct JoinConfig {
  JoinKind kind = JoinKind::Inner;
  std::vector<std::size_t> outer;  ///< From `type: {outer: [...]}`; when there are any, `kind` is unused.
  /// Each links its first key to each of the others. A shared name is one equality over all inputs.
  std::vector<std::vector<JoinKey>> equalities;
  std::vector<JoinFields> fields;  ///< As written; an input that is not here keeps all its columns.
};

/// Reads `type`, `equalities` and `fields`. What is malformed, or names no alias, goes to `problems` and is
/// left out. Absent equalities are the caller's to report.
JoinConfig readJoinConfig(const Step& step, Diagnostics& problems);

}  // namespace tenon

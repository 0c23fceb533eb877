// What holds of each field on Beam whatever the data, once the steps before it have been rewritten.
#pragma once

#include "core/transforms/binder.hpp"

namespace tenon::beam {

struct FieldFacts {
  bool mayBeNull = true;
  bool isTyped = true;  ///< Whether Beam knows its type, which a Java step needs.
};

/// For each field of a schema.
using Facts = std::vector<FieldFacts>;

class PipelineFacts {
 public:
  PipelineFacts(const Document& document, const BoundPipeline& pipeline);

  /// Of a step that is Ready.
  const Facts& ofOutput(StepId step) const { return outputs_[step]; }
  /// Of BoundStep::input.
  Facts ofInput(StepId step) const;

 private:
  Facts deduce(StepId id) const;
  Facts ofJoin(const BoundStep& step, const JoinStep& join) const;

  const Document& document_;
  const BoundPipeline& pipeline_;
  std::vector<Facts> outputs_;
};

bool mayBeNull(const Projection& projection, const Facts& input);

/// Nulls, or for `min` and `max` of decimals NaN.
bool hasValuesToSkip(const Aggregate& aggregate, const Projection& value, const Facts& input);

/// Whether Beam's rows and lists can stand for its values: they have one shape, and Python can name its
/// parts.
bool hasBeamType(const Field& field);

}  // namespace tenon::beam

// A step's `error_handling`: the rows that fail go to an output of their own, in Beam's form.
#pragma once

#include "core/transforms/binding.hpp"

namespace tenon {

/// The code of the warning on an error output that no step reads. A run and Export refuse it, as Beam does.
inline constexpr std::string_view kUnreadErrors = "unread-errors";

/// Reads the option, if the step has it.
void bindErrorHandling(Binding& binding);

/// `element`, `msg` and `stack`, for a step that is Ready.
Schema errorSchema(const BoundStep& step);

/// The warnings of kUnreadErrors.
Diagnostics findUnreadErrors(const BoundPipeline& pipeline);

}  // namespace tenon

// Finds the type of a Python function that states none, from its values: as a guess from the first rows,
// which a run then checks, or from all of them. Either way the type that counts is that of all rows, at any
// thread count.
#pragma once

#include "core/base/memory_limit.hpp"
#include "core/plan/planner.hpp"
#include "core/python/host.hpp"

namespace tenon {

/// Streams the input of the function's step, unless the cache knows the answer. Throws as a run does.
python::ResultType findResultType(const python::Function& function, const BoundPipeline& pipeline,
                                  StepId step, bool readsAll, const Workers& workers,
                                  const MemoryLimit& memory, ResultCache& cache);

}  // namespace tenon

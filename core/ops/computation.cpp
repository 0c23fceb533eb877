#include "core/ops/computation.hpp"

#include <algorithm>

namespace tenon {

void RowErrors::report(const Diagnostic& blame, const RowError& error,
                       const std::function<std::optional<Location>()>& locate) {
  const auto describe = [&] {
    return blamed({.code = error.code, .message = error.message, .remedy = error.remedy, .data = locate()},
                  blame);
  };
  if (policy_ == Policy::Stop) throw Failure(describe());
  const std::scoped_lock lock(mutex_);
  const auto known = earliest_.find(blame.range.begin);
  if (known == earliest_.end() || currentChunk() < known->second.first)
    earliest_[blame.range.begin] = {currentChunk(), describe()};
}

SharedValues RowErrors::accept(const Computation& computation, const Batch& batch, Evaluation evaluation) {
  if (const auto& error = evaluation.firstError) {
    // A row knows its line only in the file that streams, which is beside the point if a join brought the
    // values.
    const std::vector<std::size_t>& fields = computation.expression.fields();
    const bool isElsewhere = !fields.empty() && std::ranges::all_of(fields, [&](std::size_t c) {
      return batch.columns[c].isHeld() && batch.columns[c].selection() != batch.originRows;
    });
    report(computation.blame, *error, [&] { return isElsewhere ? std::nullopt : batch.locate(error->row); });
  }
  return std::move(evaluation.values);
}

Diagnostics RowErrors::noted(ChunkPlace last) const {
  Diagnostics all;
  for (const auto& [start, entry] : earliest_)
    if (entry.first <= last) all.push_back(entry.second);
  return all;
}

}  // namespace tenon

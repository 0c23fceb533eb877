#include "core/engine/beam_advisor.hpp"

#include "core/engine/guarded.hpp"

namespace tenon {

Result<std::vector<Difference>> BeamAdvisor::differences(const Request& request, bool withoutJava) {
  return withFirstError(guarded([&] { return beam::findDifferences(request, caches_, withoutJava); }));
}

std::expected<Exported, Diagnostics> BeamAdvisor::exportPipeline(const Request& request,
                                                                 const ExportOptions& options) {
  return guarded([&] { return beam::exportPipeline(request, caches_, options); });
}

}  // namespace tenon

// Stands in until core/beam has its library, so that the programs link.
#include "core/engine/beam_advisor.hpp"

namespace tenon {

Result<std::vector<Difference>> BeamAdvisor::differences(const Request&, bool) {
  return std::unexpected(Diagnostic{.code = "no-export", .message = "This build has no export."});
}

std::expected<Exported, Diagnostics> BeamAdvisor::exportPipeline(const Request& request,
                                                                 const ExportOptions&) {
  return std::unexpected(Diagnostics{differences(request).error()});
}

}  // namespace tenon

// The facade's questions about Beam. Calls behave as the Engine's do.
#pragma once

#include "core/beam/export.hpp"
#include "core/engine/engine.hpp"

namespace tenon {

class BeamAdvisor {
 public:
  explicit BeamAdvisor(Engine& engine) : caches_(*engine.caches_) {}

  /// In the order of the text. Steps that have errors are left out.
  Result<std::vector<Difference>> differences(const Request& request, bool withoutJava = false);

  /// Fails with the pipeline's own errors, or with the differences that no rewrite removes.
  std::expected<Exported, Diagnostics> exportPipeline(const Request& request, const ExportOptions& options);

 private:
  Caches& caches_;
};

}  // namespace tenon

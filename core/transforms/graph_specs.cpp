#include "core/transforms/graph_specs.hpp"

#include "core/transforms/catalogue.hpp"
#include "core/transforms/validation.hpp"
#include "core/transforms/windowing.hpp"

namespace tenon {

std::vector<TransformSpec> graphSpecs() {
  return {explodeSpec(),          partitionSpec(),  validateWithSchemaSpec(),   stripErrorMetadataSpec(),
          assignTimestampsSpec(), windowIntoSpec(), extractWindowingInfoSpec(), assertEqualSpec()};
}

}  // namespace tenon

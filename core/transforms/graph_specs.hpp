// The transforms that `graphSpecs` lists, each defined beside its `bind`.
#pragma once

#include "core/transforms/spec.hpp"

namespace tenon {

TransformSpec explodeSpec();
TransformSpec partitionSpec();
TransformSpec stripErrorMetadataSpec();
TransformSpec assertEqualSpec();
TransformSpec assignTimestampsSpec();
TransformSpec extractWindowingInfoSpec();

}  // namespace tenon

#include "core/transforms/catalogue.hpp"

namespace tenon {

std::vector<TransformSpec> avroSpecs() { return {}; }

}  // namespace tenon

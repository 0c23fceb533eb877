#include "core/transforms/catalogue.hpp"

namespace tenon {

std::vector<TransformSpec> graphSpecs() { return {}; }

}  // namespace tenon

#include "core/transforms/catalogue.hpp"

namespace tenon {

std::vector<TransformSpec> excelSpecs() { return {}; }

}  // namespace tenon

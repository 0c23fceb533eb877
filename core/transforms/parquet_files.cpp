#include "core/transforms/catalogue.hpp"

namespace tenon {

std::vector<TransformSpec> parquetSpecs() { return {}; }

}  // namespace tenon

#include "core/base/modules.hpp"
#include "core/io/parquet/arrow_module.hpp"

namespace tenon::pq {

const ArrowModule& arrowModule() {
  static const ArrowModule* const kModule =
      reinterpret_cast<const ArrowModule* (*)()>(moduleSymbol("arrow", "tenonArrowModule", "Parquet"))();
  return *kModule;
}

}  // namespace tenon::pq

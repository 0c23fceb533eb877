#include "core/base/diagnostic.hpp"
#include "core/base/platform.hpp"
#include "core/base/wording.hpp"
#include "core/io/parquet/arrow_module.hpp"

namespace tenon::pq {

const ArrowModule& arrowModule() {
  try {
    static const ArrowModule* const kModule = reinterpret_cast<const ArrowModule* (*)()>(platform::loadSymbol(
        platform::executablePath().parent_path() / "../lib/tenon/libtenon_arrow.so", "tenonArrowModule"))();
    return *kModule;
  } catch (const std::runtime_error& error) {
    throw Failure({.code = "missing-module",
                   .message = "The part of Tenon for Parquet did not load: " + printable(error.what()) + ".",
                   .remedy = "Install Tenon again, and keep its folders bin and lib side by side."});
  }
}

}  // namespace tenon::pq

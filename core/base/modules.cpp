#include "core/base/modules.hpp"

#include <dlfcn.h>

#include "core/base/linux_calls.hpp"
#include "core/base/wording.hpp"

namespace tenon {

void* moduleSymbol(const std::string& module, const char* symbol, const std::string& purpose,
                   SourceRange blame) {
  const auto library = platform::executablePath().parent_path() / ("../lib/tenon/libtenon_" + module + ".so");
  void* handle = ::dlopen(library.c_str(), RTLD_LAZY | RTLD_LOCAL);
  if (void* found = handle != nullptr ? ::dlsym(handle, symbol) : nullptr) return found;
  const std::string cause = ::dlerror();  // NOLINT(concurrency-mt-unsafe): glibc's is per thread.
  throw Failure({.code = "missing-module",
                 .range = blame,
                 .message = "The part of Tenon for " + purpose + " did not load: " + printable(cause) + ".",
                 .remedy = "Install Tenon again, and keep its folders bin and lib side by side."});
}

}  // namespace tenon

// Libraries that are slow to load are in modules of their own, which are loaded on first use and for good.
#pragma once

#include <string>

#include "core/base/diagnostic.hpp"

namespace tenon {

/// From `lib/tenon/libtenon_MODULE.so`. Throws a Failure that says what the module is for.
void* moduleSymbol(const std::string& module, const char* symbol, const std::string& purpose,
                   SourceRange blame = {});

}  // namespace tenon

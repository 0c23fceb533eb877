// The person's memory limit, which is theirs and this machine's rather than a pipeline's.
#pragma once

#include "core/base/memory_limit.hpp"

namespace tenon::ui {

MemoryLimit memorySetting();
void setMemorySetting(const MemoryLimit& limit);

}  // namespace tenon::ui

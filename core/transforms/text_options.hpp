// What the readers of the text formats share.
#pragma once

#include "core/io/text/text_table.hpp"
#include "core/transforms/binding.hpp"

namespace tenon {

/// `path` first, then `own`, then those that every text reader has.
std::vector<ParamSpec> textReaderParams(std::vector<ParamSpec> own);

/// `makeReader` may depend on the step's config, and on nothing else.
void bindTextReader(Binding& binding, ReaderFactory makeReader);

}  // namespace tenon

#include "core/transforms/text_options.hpp"

#include "core/transforms/data_paths.hpp"

namespace tenon {

std::vector<ParamSpec> textReaderParams(std::vector<ParamSpec> own) {
  own.insert(own.begin(), inputPathParam());
  return own;
}

void bindTextReader(Binding& binding, ReaderFactory makeReader) {
  bindReader(binding, textTables(std::move(makeReader)));
}

}  // namespace tenon

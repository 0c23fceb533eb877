#include "core/transforms/catalogue.hpp"

#include <algorithm>
#include <filesystem>

#include "core/io/file_name.hpp"

namespace tenon {

std::span<const TransformSpec> transformSpecs() {
  static const std::vector<TransformSpec> kSpecs = [] {
    std::vector specs{readFromCsvSpec(), readFromJsonSpec(), readFromTextSpec(), filterSpec(),
                      mapToFieldsSpec(), combineSpec(),      joinSpec(),         flattenSpec(),
                      writeToCsvSpec(),  writeToJsonSpec(),  writeToTextSpec()};
    specs.append_range(excelSpecs());
    specs.append_range(parquetSpecs());
    specs.append_range(avroSpecs());
    specs.append_range(graphSpecs());
    specs.append_range(std::array{createSpec(), logForTestingSpec(), reshuffleSpec()});
    std::ranges::stable_sort(specs, {}, &TransformSpec::category);
    return specs;
  }();
  return kSpecs;
}

const TransformSpec* findSpec(std::string_view type) {
  const auto found = std::ranges::find(transformSpecs(), type, &TransformSpec::type);
  return found == transformSpecs().end() ? nullptr : &*found;
}

const TransformSpec* specForFile(std::string_view fileName, Category category) {
  const std::string extension = FileName(fileName).extension;
  for (const TransformSpec& spec : transformSpecs())
    if (spec.category == category && std::ranges::contains(spec.extensions, extension)) return &spec;
  return nullptr;
}

}  // namespace tenon

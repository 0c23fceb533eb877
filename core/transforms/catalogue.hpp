// Each transform's spec, defined beside its `bind`. A new one is declared here and listed in catalogue.cpp.
#pragma once

#include "core/transforms/spec.hpp"

namespace tenon {

TransformSpec readFromCsvSpec();
TransformSpec readFromJsonSpec();
TransformSpec readFromTextSpec();
TransformSpec createSpec();
TransformSpec filterSpec();
TransformSpec mapToFieldsSpec();
TransformSpec combineSpec();
TransformSpec joinSpec();
TransformSpec flattenSpec();
TransformSpec reshuffleSpec();
TransformSpec writeToCsvSpec();
TransformSpec writeToJsonSpec();
TransformSpec writeToTextSpec();
TransformSpec logForTestingSpec();
/// The reader and the writer.
std::vector<TransformSpec> excelSpecs();
std::vector<TransformSpec> parquetSpecs();
std::vector<TransformSpec> avroSpecs();
/// Those that split, window and check rows.
std::vector<TransformSpec> graphSpecs();

}  // namespace tenon

// Rows as a test writes and compares them.
#pragma once

#include <string>
#include <vector>

#include "core/engine/engine.hpp"
#include "core/yaml/node.hpp"

namespace tenon {

/// A map for each row, with every field.
std::vector<yaml::Node> rowsAsYaml(const Preview& preview);

/// One made-up row, from which a Create gets these fields and types.
yaml::Node sampleRow(const Schema& fields);

/// The same text for the rows that Beam takes as equal: fields in any order, null as absent, 2 as 2.0.
std::string comparisonKey(const yaml::Node& row);

}  // namespace tenon

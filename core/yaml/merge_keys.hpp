// What `<<` brings into a map.
#pragma once

#include <vector>

#include "core/yaml/node.hpp"

namespace tenon::yaml {

/// The entries of a map, or of a list of maps, followed by `own`. The order and the winners are PyYAML's: a
/// key stands where it is first met, and `own` beats an earlier map, which beats a later one.
std::vector<Entry> mergeEntries(const Node& sources, std::vector<Entry> own = {});

/// Makes the node hold as its own what it has from an anchor or a `<<`. Those below it are left as they are.
void forgetSharing(Node& node);

}  // namespace tenon::yaml

// Where the keys lead from a node.
#pragma once

#include "ui/canvas/graph_scene.hpp"

namespace tenon::ui {

/// Left and right follow a wire, to the most level node. Up, down and a side with no wire go to the nearest
/// node that way. Null if there is none.
const NodeItem* neighbourOf(const GraphScene& scene, const NodeItem& node, QPoint direction);

/// The node's wire that comes after the selected one, round and round. Null if it has none.
WireItem* nextWireOf(const GraphScene& scene, const NodeItem& node);

}  // namespace tenon::ui

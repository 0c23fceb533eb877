#pragma once

#include "ui/canvas/graph_scene.hpp"

namespace tenon::ui {

/// Writes the whole graph, in the theme of the moment: as PNG if the name ends so, and otherwise as SVG.
Outcome saveGraphPicture(GraphScene& scene, const QString& path);

}  // namespace tenon::ui

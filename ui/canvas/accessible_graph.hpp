// Nodes are painted, so a screen reader would otherwise find one blank widget.
#pragma once

namespace tenon::ui {

/// Makes each canvas a list of its nodes, each with a name, a description, a place and a state.
void installAccessibleGraph();

}  // namespace tenon::ui

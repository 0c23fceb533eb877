#pragma once

#include <QWidget>

#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// Makes the YAML view, and a field that waits for Enter, hand their text to the document now.
void commitTyping(PipelineDocument& document, const QWidget& window);

/// On X11, text fields take some keys for themselves, such as Ctrl+E. This keeps the action's from them.
void keepKeysWhileTyping(QAction& action);

}  // namespace tenon::ui

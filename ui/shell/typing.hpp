#pragma once

#include <QWidget>

#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// Makes the YAML view, and a field that waits for Enter, hand their text to the document now.
void commitTyping(PipelineDocument& document, const QWidget& window);

}  // namespace tenon::ui

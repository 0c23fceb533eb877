// The line icons of resources/icons, by file name. They are drawn as vectors in the colour of the moment.
#pragma once

#include <QIcon>
#include <string_view>

#include "ui/theme/theme.hpp"

namespace tenon::ui {

QIcon icon(const QString& name, Role role = Role::Muted);
void paintIcon(QPainter& painter, const QRectF& rect, const QString& name, const QColor& color);

QIcon stepIcon(std::string_view type);
/// A transform's icon on its tinted tile.
void paintStepTile(QPainter& painter, const QRectF& tile, std::string_view type);

}  // namespace tenon::ui

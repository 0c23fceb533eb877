#include "ui/canvas/graph_picture.hpp"

#include <QBuffer>
#include <QPainter>
#include <QSvgGenerator>
#include <algorithm>

#include "core/base/files.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

constexpr double kPictureMargin = 24;
constexpr double kPngScale = 2;
constexpr double kLongestPngSide = 8192;

void paintGraph(QPaintDevice& device, QSize size, GraphScene& scene, const QRectF& area) {
  QPainter painter(&device);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.fillRect(QRect({}, size), color(Role::Canvas));
  scene.renderPlain(painter, QRect({}, size), area);
}

void writePng(QBuffer& out, GraphScene& scene, const QRectF& area) {
  const double scale = std::min(kPngScale, kLongestPngSide / std::max(area.width(), area.height()));
  QImage image((area.size() * scale).toSize().expandedTo({1, 1}), QImage::Format_ARGB32_Premultiplied);
  paintGraph(image, image.size(), scene, area);
  image.save(&out, "png");
}

void writeSvg(QBuffer& out, GraphScene& scene, const QRectF& area) {
  QSvgGenerator svg;
  svg.setOutputDevice(&out);
  svg.setResolution(96);
  svg.setSize(area.size().toSize());
  svg.setViewBox(QRect({}, svg.size()));
  svg.setTitle(scene.document().displayName());
  paintGraph(svg, svg.size(), scene, area);
}

}  // namespace

Outcome saveGraphPicture(GraphScene& scene, const QString& path) {
  QBuffer picture;
  const auto write = path.endsWith(".png", Qt::CaseInsensitive) ? writePng : writeSvg;
  write(picture, scene, scene.area() + (QMarginsF() + kPictureMargin));
  try {
    AtomicFile file(toPath(path));
    file.write(0, picture.data().toStdString());
    file.commit();
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  }
  return {};
}

}  // namespace tenon::ui

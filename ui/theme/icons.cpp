#include "ui/theme/icons.hpp"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <map>

#include "core/transforms/spec.hpp"

namespace tenon::ui {
namespace {

class TintedIcon : public QIconEngine {
 public:
  TintedIcon(QString name, Role role) : name_(std::move(name)), role_(role) {}

  QIconEngine* clone() const override { return new TintedIcon(name_, role_); }

  void paint(QPainter* painter, const QRect& rect, QIcon::Mode mode, QIcon::State) override {
    paintIcon(*painter, rect, name_,
              tint(role_, mode == QIcon::Disabled && role_ != Role::Surface ? 0.45 : 1));
  }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
    if (size.isEmpty()) return {};
    QPixmap result(size);
    result.fill(Qt::transparent);
    QPainter painter(&result);
    paint(&painter, result.rect(), mode, state);
    return result;
  }

 private:
  QString name_;
  Role role_;
};

QString stepIconName(std::string_view type) {
  static const std::map<std::string_view, const char*> kIcons{{"ReadFromJson", "braces"},
                                                              {"ReadFromText", "lines"},
                                                              {"Create", "pencil"},
                                                              {"Filter", "filter"},
                                                              {"Combine", "sum"},
                                                              {"Flatten", "stack"},
                                                              {"Join", "join"},
                                                              {"LogForTesting", "log"},
                                                              {"Partition", "split"},
                                                              {"Explode", "explode"},
                                                              {"WindowInto", "clock"},
                                                              {"AssignTimestamps", "clock"},
                                                              {"ExtractWindowingInfo", "clock"},
                                                              {"AssertEqual", "check"},
                                                              {"ValidateWithSchema", "check"}};
  if (const auto own = kIcons.find(type); own != kIcons.end()) return own->second;
  const TransformSpec* spec = findSpec(type);
  if (spec == nullptr) return "cloud";
  return spec->category == Category::Read ? "table" : spec->category == Category::Write ? "write" : "map";
}

Role stepRole(std::string_view type) { return type == "Join" ? Role::Join : Role::Muted; }

}  // namespace

QIcon icon(const QString& name, Role role) { return QIcon(new TintedIcon(name, role)); }

void paintIcon(QPainter& painter, const QRectF& rect, const QString& name, const QColor& color) {
  static std::map<std::pair<QString, QRgb>, QSvgRenderer*> renderers;
  QSvgRenderer*& renderer = renderers[{name, color.rgb()}];
  if (renderer == nullptr) {
    QFile file(":/icons/" + name + ".svg");
    if (!file.open(QIODevice::ReadOnly)) qFatal("There is no icon %s", qPrintable(name));
    renderer = new QSvgRenderer(file.readAll().replace("#000", color.name().toLatin1()), qApp);
  }
  painter.save();
  painter.setOpacity(painter.opacity() * color.alphaF());
  renderer->render(&painter, rect);
  painter.restore();
}

QIcon stepIcon(std::string_view type) { return icon(stepIconName(type), stepRole(type)); }

void paintStepTile(QPainter& painter, const QRectF& tile, std::string_view type) {
  const double inset = tile.width() * 6 / 28;
  paintBox(painter, tile, inset, tint(stepRole(type)));
  paintIcon(painter, tile.adjusted(inset, inset, -inset, -inset), stepIconName(type), color(stepRole(type)));
}

}  // namespace tenon::ui

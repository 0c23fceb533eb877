#pragma once

#include <QAbstractButton>

#include "core/pipeline/join_config.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {

/// Two circles, filled where a join of this kind keeps rows, with the kind's name and its rows.
class VennButton : public QAbstractButton {
  Q_OBJECT

 public:
  /// A wide one has its words beside the circles rather than under them.
  VennButton(JoinKind kind, bool wide);

  JoinKind kind() const { return kind_; }
  /// `rows` is nothing while it is unknown: for now if `stale`, else for want of keys.
  void showRows(std::optional<std::uint64_t> rows, bool stale);
  QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
  /// The document says which button is checked, so a click alone does not.
  void nextCheckState() override {}

 private:
  void paintCircles(QPainter& painter, QPointF centre, Role ink) const;

  JoinKind kind_;
  bool wide_;
  QString title_;
  QString meaning_;
  QString figure_;
  bool stale_ = false;
};

}  // namespace tenon::ui

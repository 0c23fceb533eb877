#pragma once

#include <QAbstractButton>

#include "core/pipeline/join_config.hpp"

namespace tenon::ui {

/// Two circles, filled where a join of this kind keeps rows, over the kind's name.
class VennButton : public QAbstractButton {
  Q_OBJECT

 public:
  explicit VennButton(JoinKind kind);

  JoinKind kind() const { return kind_; }
  QSize sizeHint() const override;

 protected:
  void paintEvent(QPaintEvent* event) override;
  /// The document says which button is checked, so a click alone does not.
  void nextCheckState() override {}

 private:
  JoinKind kind_;
};

}  // namespace tenon::ui

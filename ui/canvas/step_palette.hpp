// The searchable list of transforms.
#pragma once

#include <QLineEdit>
#include <QListWidget>

#include "core/transforms/spec.hpp"

namespace tenon::ui {

/// The transform in a drag from the palette, or null.
const TransformSpec* draggedSpec(const QMimeData& data);

/// How well a transform answers a search: 0 for not at all. An empty search matches everything.
int searchScore(const TransformSpec& spec, const QString& search);

class StepPalette : public QWidget {
  Q_OBJECT

 public:
  StepPalette();

 Q_SIGNALS:
  /// By a click or by Enter.
  void chosen(const tenon::TransformSpec& spec);

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void filter();
  void choose(const QListWidgetItem* item);

  QLineEdit* search_;
  QListWidget* list_;
  QWidget* noMatch_;
};

}  // namespace tenon::ui

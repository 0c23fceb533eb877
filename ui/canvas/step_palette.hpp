// The searchable list of transforms.
#pragma once

#include <QLineEdit>
#include <QListWidget>
#include <functional>

#include "core/transforms/spec.hpp"

namespace tenon::ui {

/// The transform in a drag from the palette, or null.
const TransformSpec* draggedSpec(const QMimeData& data);

/// How well a transform answers a search: 0 for not at all. An empty search matches everything.
int searchScore(const TransformSpec& spec, const QString& search);

class StepPalette : public QWidget {
  Q_OBJECT

 public:
  using Sieve = std::function<bool(const TransformSpec&)>;

  /// `name` leads the object names. With a sieve, it lists only what passes, and Enter takes the first.
  explicit StepPalette(const QString& name = "palette", Sieve sieve = {});

 Q_SIGNALS:
  /// By a click or by Enter.
  void chosen(const tenon::TransformSpec& spec);
  /// By Esc, unless that clears the search.
  void dismissed();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void filter();
  void choose(const QListWidgetItem* item);

  Sieve sieve_;
  QLineEdit* search_;
  QListWidget* list_;
  QWidget* noMatch_;
};

}  // namespace tenon::ui

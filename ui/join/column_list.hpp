#pragma once

#include <QListWidget>
#include <map>

#include "core/table/schema.hpp"

namespace tenon::ui {

/// The columns on an input's card. It reports a column being carried off, by mouse or by keys, and the board
/// does the linking.
class ColumnList : public QListWidget {
  Q_OBJECT

 public:
  struct Column {
    QString name;
    Type type = Type::Text;
    QString sample;
    bool isKey = false;
    bool operator==(const Column&) const = default;
  };

  ColumnList();

  /// Keys go on top, and no filter hides them.
  void showColumns(std::vector<Column> columns);
  void setFilter(const QString& text);
  /// The share of a carried column's rows that each column here would match.
  void showRates(std::map<QString, double> rates);
  /// Outlines the column that is carried, or that would take the drop. Empty for none.
  void mark(const QString& name);

  QString columnAt(QPoint global) const;
  QString currentColumn() const;
  /// The height of a column's middle in the viewport, or of the edge that it has scrolled past.
  std::optional<int> heightOf(const QString& name) const;

 Q_SIGNALS:
  void dragged(const QString& name, QPoint global);
  void dropped(QPoint global);
  /// Enter or Space.
  void chosen(const QString& name);
  void unlinkRequested(const QString& name);
  /// Left or Right: -1 or 1.
  void steppedAside(int direction);

 protected:
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  bool event(QEvent* event) override;

 private:
  class Painter;

  void fill();
  double rateOf(const QString& name) const;

  std::vector<Column> columns_;
  std::vector<Column> shown_;
  std::map<QString, double> rates_;
  QString filter_;
  QString marked_;
  QString pressed_;
  QPoint pressedAt_;
  bool dragging_ = false;
};

}  // namespace tenon::ui

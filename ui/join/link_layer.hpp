#pragma once

#include <QWidget>
#include <functional>
#include <vector>

namespace tenon::ui {

/// Lies over the cards and draws the links between them. The mouse goes through it.
class LinkLayer : public QWidget {
 public:
  struct Line {
    QPointF from;
    QPointF to;
    /// A link that skips a card passes above it, at this height.
    std::optional<double> lane = std::nullopt;
    bool isCarried = false;
  };

  /// It stays the size of `board`, and asks for the lines each time it paints.
  LinkLayer(QWidget& board, std::function<std::vector<Line>()> lines);

 protected:
  void paintEvent(QPaintEvent* event) override;
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  std::function<std::vector<Line>()> lines_;
};

}  // namespace tenon::ui

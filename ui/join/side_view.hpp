#pragma once

#include <QWidget>
#include <array>

#include "core/insight/join_insight.hpp"
#include "core/insight/join_part.hpp"
#include "ui/join/join_widgets.hpp"

namespace tenon::ui {

/// One side of a stage: a bar of its matched, unmatched and null-key rows, and a button for each.
class SideView : public QWidget {
  Q_OBJECT

 public:
  /// A compact one has its buttons under the bar rather than beside its title.
  SideView(const QString& objectName, bool compact);

  void showCounts(const QString& title, const SideCounts& counts, bool keepsUnmatched);
  void markPart(std::optional<JoinPart::Rows> rows);

 Q_SIGNALS:
  void partChosen(tenon::JoinPart::Rows rows, const QString& chip);

 private:
  class Bar;
  class PartButton;

  bool compact_;
  LineLabel* title_;
  Bar* bar_;
  std::array<PartButton*, 3> buttons_{};  ///< By JoinPart::Rows.
};

}  // namespace tenon::ui

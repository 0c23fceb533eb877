// How far a run or a count has come, held back until it has lasted long enough for anyone to wonder.
#pragma once

#include <QTimer>

#include "ui/jobs/runner.hpp"

namespace tenon::ui {

class NodeProgress : public QObject {
  Q_OBJECT

 public:
  NodeProgress(LiveResults& results, Runner& runner);

  /// Nothing while there is no progress to show.
  std::optional<int> percent() const { return shown_ ? std::optional(percent_) : std::nullopt; }
  std::optional<std::uint64_t> rowsSoFar(const std::string& step) const;

 Q_SIGNALS:
  void changed();

 private:
  void followWork();
  void advance(int percent);
  void announce();

  LiveResults& results_;
  Runner& runner_;
  QTimer patience_;
  int percent_ = 0;
  bool shown_ = false;
};

}  // namespace tenon::ui

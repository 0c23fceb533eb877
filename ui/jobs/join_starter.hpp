#pragma once

#include "ui/document/join_gestures.hpp"
#include "ui/jobs/join_figures.hpp"

namespace tenon::ui {

/// Finishes a gesture that made a Join or gave it an input, once the data has been measured: it takes the
/// clear best keys and names clashing columns, within that gesture's undo step. Any other change calls it
/// off, so a file that was opened, typed or restored by Undo is never touched.
class JoinStarter : public QObject {
  Q_OBJECT

 public:
  JoinStarter(PipelineDocument& document, JoinFigures& figures);

  /// Whether Tenon chose this link, rather than a person.
  bool took(const Step& join, const JoinLink& link) const;

 private:
  void noteGesture(const Document& before);
  void finish();

  PipelineDocument& document_;
  JoinFigures& figures_;
  std::string waiting_;      ///< The Join, or empty.
  std::string interrupted_;  ///< The one that was waiting when the text last changed.
  std::size_t firstNewInput_ =
      0;  ///< Later steps may use the names of earlier inputs' columns, so those stay.
  std::set<std::array<std::string, 5>> taken_;
};

}  // namespace tenon::ui

// Which of a pipeline's Python may run. Trust is given to pieces of code, by their digests, and the engine
// runs none unless all are cleared. The settings keep it by the pipeline's path.
//
// Typed code is trusted, but one key can also uncomment a stranger's code, or change a letter of it. So a
// piece counts as typed only if the keys since the last edit could have made it out of nothing, or of a
// cleared one.
#pragma once

#include <QSet>

#include "core/run/document_code.hpp"
#include "core/transforms/step_report.hpp"
#include "ui/document/pipeline_document.hpp"

namespace tenon::ui {

/// A value that jobs take with them.
struct Clearance {
  bool covers(const CodePiece& piece) const;
  /// Sets the request's trust. It reads the .py files that the pipeline names.
  void applyTo(Request& request) const;

  QSet<QByteArray> trusted;
  /// Expressions that the engine has been seen to work out by itself. They hold up no trusted code.
  QSet<QByteArray> native;
};

class CodeTrust : public QObject {
  Q_OBJECT

 public:
  /// Make it before anything else that follows the document.
  explicit CodeTrust(PipelineDocument& document);

  const Clearance& clearance() const { return clearance_; }
  /// Notes which code needs no trust, by a check of `request`.
  void learn(const Request& request, const std::vector<StepReport>& reports, const Diagnostics& diagnostics);
  /// The pieces of the last check that are not cleared.
  std::vector<CodePiece> waiting() const;
  void trust(const std::vector<CodePiece>& pieces);

 Q_SIGNALS:
  void granted();

 protected:
  bool eventFilter(QObject* watched, QEvent* event) override;

 private:
  void load();
  void store(const std::vector<CodePiece>& granted) const;
  void followEdit();

  PipelineDocument& document_;
  Clearance clearance_;
  std::vector<CodePiece> written_;  ///< Of the last text that parsed.
  std::vector<CodePiece> checked_;
  qsizetype keyCount_ = 0;  ///< Since that text.
};

}  // namespace tenon::ui

#pragma once

#include <QMainWindow>

#include "ui/jobs/runner.hpp"
#include "ui/shell/file_commands.hpp"

namespace tenon::ui {

class Canvas;
class Inspector;
class ResultsDock;
class StepPalette;

struct Panels {
  StepPalette* palette;
  Canvas* canvas;
  Inspector* inspector;
  ResultsDock* dock;
};

/// Owns one pipeline and its jobs, and lays out the panels that show them. The menus are in commands.cpp.
class MainWindow : public QMainWindow {
  Q_OBJECT

 public:
  MainWindow();
  ~MainWindow() override;

  PipelineDocument& document() { return document_; }
  LiveResults& results() { return results_; }
  Runner& runner() { return runner_; }
  FileCommands& files() { return files_; }
  const Panels& panels() const { return panels_; }

  /// Spreads the inspector across all that is above the results, or puts the other panels back.
  void widenInspector(bool wide);

 protected:
  void closeEvent(QCloseEvent* event) override;

 private:
  void layOutPanels();
  void connectPanels();
  void editCurrentStep();
  void showTitle();

  PipelineDocument document_;
  LiveResults results_;
  Runner runner_;
  FileCommands files_;
  Panels panels_;
};

}  // namespace tenon::ui

#pragma once

#include <QMainWindow>

#include "ui/jobs/runner.hpp"
#include "ui/shell/file_commands.hpp"

namespace tenon::ui {

class Canvas;
class Inspector;
class NoticeBar;
class ResultsDock;
class SourceView;
class StepPalette;

struct Panels {
  StepPalette* palette;
  Canvas* canvas;
  SourceView* source;
  Inspector* inspector;
  ResultsDock* dock;
  NoticeBar* notice;
};

enum class View : std::uint8_t { Canvas, Split, Yaml };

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
  View view() const { return view_; }
  /// Narrows the inspector too, and moves the focus to what the view is for.
  void showView(View view);
  /// Does nothing if the canvas is in sight already.
  void showCanvas();
  /// Brings the YAML into sight, with the cursor at this place.
  void showSource(std::size_t byteOffset);
  void findInSource();
  void showExport();

 Q_SIGNALS:
  void viewChanged();

 protected:
  void keyPressEvent(QKeyEvent* event) override;
  void closeEvent(QCloseEvent* event) override;

 private:
  void layOutPanels();
  void connectPanels();
  void showPanels(bool wide);
  void editCurrentStep();
  void leaveInspector();
  void showTitle();

  PipelineDocument document_;
  LiveResults results_;
  Runner runner_;
  FileCommands files_;
  Panels panels_;
  QWidget* views_ = nullptr;  ///< Holds the canvas and the YAML.
  View view_ = View::Canvas;
};

}  // namespace tenon::ui

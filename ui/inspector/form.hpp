// A form is built once for a step and then refreshed in place, so that focus and typing survive every edit
// and every result that arrives.
#pragma once

#include <QBoxLayout>
#include <QWidget>

#include "ui/inspector/picker.hpp"
#include "ui/inspector/problem_note.hpp"

namespace tenon::ui {

/// The step that a form edits.
struct FormContext {
  PipelineDocument& document;
  LiveResults& results;
  std::string step;
  /// Asks for the room of the canvas and the palette, or gives it back. Form::setWide follows.
  std::function<void(bool wide)> widen;

  /// Empty while it is unknown.
  Schema inputSchema(std::size_t slot = 0) const;
  /// The steps that this one could read.
  Picker::Choices sources() const;
};

/// Removes from `problems` those that `wanted` picks, and returns them.
Problems takeProblems(Problems& problems, const std::function<bool(const Problem&)>& wanted);

/// A whole form, or one part of one.
class Form : public QWidget {
 public:
  explicit Form(FormContext context) : context_(std::move(context)) {}

  /// Takes from `problems` those that it shows. The inspector shows the rest.
  virtual void refresh(const Step& step, Problems& problems) = 0;
  /// Called before the first `refresh`, and whenever the inspector widens or narrows. A `refresh` follows.
  virtual void setWide(bool /*wide*/) {}

 protected:
  const FormContext& context() const { return context_; }

 private:
  FormContext context_;
};

/// A title, controls, the problems of one option, and help.
class Section : public Form {
 public:
  Section(const FormContext& context, std::string option, const QString& title, const QString& help = {});

  void refresh(const Step& step, Problems& problems) final;

 protected:
  virtual void refreshControls(const Step& step, Problems& problems) = 0;

  QVBoxLayout* controls() const { return controls_; }
  ProblemNote* note() const { return note_; }
  /// `inspector.OPTION`, and then `.PART` if there is one.
  QString controlName(const QString& part = {}) const;

 private:
  std::string option_;
  QVBoxLayout* controls_;
  ProblemNote* note_;
  QLabel* help_;
};

/// Sections, one under another.
class SectionedForm : public Form {
 public:
  SectionedForm(const FormContext& context, std::vector<Form*> sections);
  void refresh(const Step& step, Problems& problems) override;

 private:
  std::vector<Form*> sections_;
};

/// Takes a widget out of sight and out of its layout now. It is deleted later, since it may be the
/// one whose signal is being handled.
void retire(QWidget* widget);

/// Rows that come and go with a list in the document. Row i always stands for item i, so it keeps its focus.
/// `Row` is a struct of controls, with the `widget` that holds them.
template <class Row>
class RowList : public QWidget {
 public:
  explicit RowList(std::function<Row(std::size_t)> makeRow)
      : makeRow_(std::move(makeRow)), column_(new QVBoxLayout(this)) {
    column_->setContentsMargins({});
    column_->setSpacing(4);
  }

  const std::vector<Row>& resizeTo(std::size_t count) {
    for (; rows_.size() > count; rows_.pop_back()) retire(rows_.back().widget);
    while (rows_.size() < count) {
      column_->addWidget(rows_.emplace_back(makeRow_(rows_.size())).widget);
      rows_.back().widget->show();
    }
    setVisible(count > 0);
    return rows_;
  }

  const std::vector<Row>& rows() const { return rows_; }

 private:
  std::function<Row(std::size_t)> makeRow_;
  QVBoxLayout* column_;
  std::vector<Row> rows_;
};

}  // namespace tenon::ui

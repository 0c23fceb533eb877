#include "ui/inspector/inspector.hpp"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>

#include "core/pipeline/expansion.hpp"
#include "core/transforms/beam_catalogue.hpp"
#include "ui/document/graph_gestures.hpp"
#include "ui/document/spec_text.hpp"
#include "ui/document/text.hpp"
#include "ui/inspector/spec_form.hpp"
#include "ui/jobs/step_prompts.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {
namespace {

class StepTile : public QWidget {
 public:
  explicit StepTile(const std::string& type) : type_(type) { setFixedSize(px(28), px(28)); }

 private:
  void paintEvent(QPaintEvent*) override {
    QPainter painter(this);
    paintStepTile(painter, rect(), type_);
  }

  const std::string& type_;
};

QString firstRequiredOption(std::string_view type) {
  if (const TransformSpec* spec = describeType(type))
    for (const ParamSpec& param : spec->params)
      if (param.required) return toQt(param.key);
  return {};
}

/// In the order in which they are laid out.
void collectControls(const QLayout& layout, std::vector<QWidget*>& controls) {
  for (int index = 0; index < layout.count(); ++index) {
    QLayoutItem* item = layout.itemAt(index);
    QWidget* widget = item->widget();
    if (widget != nullptr && (widget->focusPolicy() & Qt::TabFocus) != 0)
      controls.push_back(widget);
    else if (const auto* scroller = qobject_cast<QScrollArea*>(widget))
      collectControls(*scroller->widget()->layout(), controls);
    else if (const QLayout* inner = widget != nullptr ? widget->layout() : item->layout())
      collectControls(*inner, controls);
  }
}

}  // namespace

Inspector::Inspector(PipelineDocument& document, LiveResults& results, OwnForms ownForms)
    : document_(document),
      results_(results),
      ownForms_(std::move(ownForms)),
      page_(new QWidget),
      hint_(makeParagraph({}, TextStyle::Body)),
      tile_(new StepTile(type_)),
      name_(new LiveEdit(LiveEdit::Commit::WhenDone,
                         [this](const std::string& name) {
                           return GraphGestures(document_).rename(std::string(step_), name);
                         })),
      summary_(makeParagraph({})),
      note_(new ProblemNote(results, "inspector.problem")),
      toYaml_(named(new QPushButton(tr("Edit its YAML")), "inspector.toYaml", tr("Edit its YAML"))),
      back_(named(new QPushButton(tr("Back to the canvas")), "inspector.back", tr("Back to the canvas"))) {
  named(this, "inspector", tr("Inspector"));
  named(name_, "inspector.name", tr("Step name"))->setFont(ui::font(TextStyle::Strong));
  setFrameShape(NoFrame);
  setWidgetResizable(true);
  setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
  setFocusPolicy(Qt::ClickFocus);
  hint_->setAlignment(Qt::AlignCenter);

  auto* heading = makeRow(nullptr, 8);
  heading->addWidget(tile_);
  heading->addWidget(name_);
  heading->addWidget(back_);
  back_->setToolTip(tr("Back to the canvas (Esc)"));
  back_->hide();
  auto* top = makeColumn(nullptr, 4);
  top->addLayout(heading);
  top->addWidget(summary_);
  top->addWidget(note_);
  top->addWidget(toYaml_, 0, Qt::AlignLeft);
  makeColumn(page_, 12)->addLayout(top);
  auto* content = new QWidget;
  auto* column = makeColumn(content, 0, 12);
  column->addWidget(page_);
  column->addWidget(hint_, 1);
  column->addStretch();
  setWidget(content);
  rawLines_ = new RawLines(document, results, this);
  connect(rawLines_, &RawLines::heightChanged, this, &Inspector::placeRawLines);

  connect(toYaml_, &QPushButton::clicked, this, &Inspector::yamlRequested);
  connect(back_, &QPushButton::clicked, this, &Inspector::dismissed);
  connect(name_, &LiveEdit::refused, note_, &ProblemNote::showRefusal);
  connect(&document, &PipelineDocument::changed, this, &Inspector::refresh);
  connect(&document, &PipelineDocument::selectionChanged, this, &Inspector::refresh);
  connect(&results, &LiveResults::reportsChanged, this, &Inspector::refresh);
  rebuild(nullptr);
  refresh();
}

void Inspector::refresh() {
  const SharedDocument held = document_.snapshot();
  hint_->setText(held->parsed ? tr("Select a step to change its settings.")
                              : tr("Settings return once the error in the YAML is fixed."));
  const Step* step = document_.step(document_.currentStep());
  if (step == nullptr ? form_ != nullptr : step->name != step_ || step->type != type_) rebuild(step);
  if (step == nullptr || form_ == nullptr) return;
  name_->setEnabled(!isReadOnly(*held));
  form_->setEnabled(!isReadOnly(*held));
  name_->showValue(step->name);
  Problems problems = withPrompts(results_.problemsOf(step->name));
  const StepReport* report = results_.report(step->name);
  toYaml_->setVisible(isReadOnly(*held) || findSpec(type_) == nullptr ||
                      (report != nullptr && report->state == StepState::BeamOnly));
  form_->refresh(*step, problems);
  note_->showProblems(std::move(problems));
  chainTabOrder();
}

void Inspector::rebuild(const Step* step) {
  step_ = step != nullptr ? step->name : "";
  type_ = step != nullptr ? step->type : "";
  if (form_ != nullptr) retire(std::exchange(form_, nullptr));
  tabOrder_.clear();
  if (wide_ && !canWiden()) Q_EMIT widthRequested(false);
  page_->setVisible(step != nullptr);
  hint_->setVisible(step == nullptr);
  if (step == nullptr) return;

  const TransformSpec* spec = describeType(type_);
  summary_->setText(
      spec != nullptr
          ? specText(spec->summary)
          : tr("Tenon keeps this %1 step as it is written. Its settings are in the YAML.").arg(toQt(type_)));
  tile_->update();
  const FormContext context{document_, results_, step_, [this](bool wide) { Q_EMIT widthRequested(wide); }};
  const auto own = ownForms_.find(type_);
  form_ = own != ownForms_.end() ? own->second(context) : makeSpecForm(context);
  form_->setWide(wide_);
  qobject_cast<QBoxLayout*>(page_->layout())->addWidget(form_, 1);
  form_->show();
  verticalScrollBar()->setValue(0);
}

void Inspector::setWide(bool wide) {
  back_->setVisible(wide);
  summary_->setVisible(!wide);
  qobject_cast<QBoxLayout*>(widget()->layout())->setStretchFactor(page_, wide ? 1 : 0);
  if (std::exchange(wide_, wide) == wide || form_ == nullptr) return;
  form_->setWide(wide);
  refresh();
}

// Qt puts each new control at the end of the window's chain, wherever it stands in the form.
void Inspector::chainTabOrder() {
  std::vector<QWidget*> controls;
  collectControls(*page_->layout(), controls);
  if (controls == tabOrder_) return;
  for (std::size_t index = 1; index < controls.size(); ++index)
    setTabOrder(controls[index - 1], controls[index]);
  tabOrder_ = std::move(controls);
}

void Inspector::placeRawLines() {
  const int height = rawLines_->isHidden() ? 0 : rawLines_->sizeHint().height();
  if (viewportMargins().bottom() != height) setViewportMargins(0, 0, 0, height);
  rawLines_->setGeometry(0, viewport()->geometry().bottom() + 1, viewport()->width(), height);
}

// It is the viewport's, so it also comes when the scroll bar does.
void Inspector::resizeEvent(QResizeEvent* event) {
  QScrollArea::resizeEvent(event);
  placeRawLines();
}

void Inspector::focusName() {
  name_->setFocus();
  name_->selectAll();
  verticalScrollBar()->setValue(0);
}

void Inspector::focusForm() {
  const QString wanted = "inspector." + firstRequiredOption(type_);
  const auto first = std::ranges::find_if(tabOrder_, [&](const QWidget* control) {
    return form_->isAncestorOf(control) && control->isVisibleTo(this) &&
           control->objectName().startsWith(wanted);
  });
  // As Tab does, this selects the field's text, so typing replaces a new writer's default file name.
  (first != tabOrder_.end() ? *first : this)->setFocus(Qt::TabFocusReason);
}

void Inspector::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Escape) return QScrollArea::keyPressEvent(event);
  Q_EMIT dismissed();
}

}  // namespace tenon::ui

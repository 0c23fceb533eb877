#include "ui/inspector/stand_in_field.hpp"

#include <QFileDialog>
#include <QToolButton>

#include "core/python/code_piece.hpp"
#include "core/transforms/stand_ins.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"
#include "ui/theme/icons.hpp"

namespace tenon::ui {

StandInField::StandInField(const FormContext& context)
    : Form(context),
      choose_(named(new QPushButton, "inspector.standIn", tr("Choose a stand-in file"))),
      note_(new ProblemNote(context.results, "inspector.standIn.problem")) {
  auto* clear = makeIconButton("close", "inspector.standIn.clear", tr("Stop using the stand-in"));
  clear_ = clear;
  choose_->setIcon(icon("folder"));
  auto* row = makeRow(nullptr, 4);
  row->addWidget(choose_, 1);
  row->addWidget(clear);
  auto* column = makeColumn(this, 4);
  column->addWidget(makeLabel(tr("Stand-in"), TextStyle::Strong));
  column->addLayout(row);
  column->addWidget(note_);
  column->addWidget(makeParagraph(
      tr("A local file with rows like this step's, so that the steps after it have previews.")));

  connect(clear, &QToolButton::clicked, this, [this] { set({}); });
  connect(choose_, &QPushButton::clicked, this, [this] {
    const QString file = QFileDialog::getOpenFileName(window(), tr("Choose a stand-in file"),
                                                      pathToQt(this->context().document.folder()));
    if (!file.isEmpty()) set(toPath(file));
  });
  connect(&context.document, &PipelineDocument::changed, note_, &ProblemNote::forgetOutcome);
}

void StandInField::set(const std::filesystem::path& file) {
  note_->showOutcome(
      context().document.edit(tr("Change the stand-in of %1").arg(toQt(context().step)), [&](Draft& draft) {
        draft.apply(
            setStandIn(draft.document(), draft.id(context().step), file.empty() ? "" : draft.dataPath(file)));
      }));
}

void StandInField::refresh(const Step& step, Problems& problems) {
  const yaml::Node* path = standInOf(context().document.graph(), step);
  const StepReport* report = context().results.report(step.name);
  const bool waitsForTrust = context().results.hasProblem(step.name, kUntrusted);
  setVisible(path != nullptr || (report != nullptr && !waitsForTrust && takesStandIn(step, *report, {})));
  choose_->setText(path != nullptr
                       ? plainCaption(fontMetrics().elidedText(toQt(path->text), Qt::ElideLeft, px(200)))
                       : tr("Choose a file…"));
  clear_->setVisible(path != nullptr);
  note_->showProblems(takeProblems(problems, [](const Problem& problem) {
    return problem.diagnostic.code == kStandIn || problem.diagnostic.code == "bad-stand-in";
  }));
}

}  // namespace tenon::ui

// One row for each input of a Join: its letter, its alias and the step that it reads.
#include <QCheckBox>

#include "ui/document/join_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/inspector/inputs_section.hpp"
#include "ui/inspector/live_edit.hpp"
#include "ui/join/join_section.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

class JoinInputsSection : public InputsSection {
  Q_DECLARE_TR_FUNCTIONS(JoinInputsSection)

 public:
  explicit JoinInputsSection(const FormContext& context) : InputsSection(context, tr("Inputs")) {}

 private:
  JoinGestures gestures() const { return {context().document, context().step}; }

  std::function<void(const Step&)> extendRow(std::size_t slot, QHBoxLayout& line,
                                             QVBoxLayout& lines) override {
    const QString letter = inputLetter(slot);
    const auto rename = [this, slot](const std::string& alias) {
      return gestures().renameAlias(slot, alias);
    };
    auto* alias = named(new LiveEdit(LiveEdit::Commit::WhenDone, rename),
                        controlName(QString("%1.alias").arg(slot)), tr("Alias of input %1").arg(letter));
    alias->setToolTip(tr("The name that this Join knows the input by"));
    connect(alias, &LiveEdit::refused, note(), &ProblemNote::showRefusal);
    QLabel* mark = makeLabel(letter, TextStyle::SmallStrong, Role::Muted);
    mark->setFixedWidth(px(12));
    line.insertWidget(0, mark);
    line.insertWidget(1, alias, 1);

    auto* keep = named(new QCheckBox(tr("Keep unmatched rows")), controlName(QString("%1.keep").arg(slot)),
                       tr("Keep the unmatched rows of input %1").arg(letter));
    connect(keep, &QCheckBox::clicked, this,
            [this, slot](bool on) { note()->showOutcome(gestures().keepUnmatched(slot, on)); });
    auto* indented = makeRow(nullptr, 0);
    indented->setContentsMargins(px(16), 0, 0, 0);
    indented->addWidget(keep);
    lines.addLayout(indented);

    return [this, slot, alias, keep](const Step& step) {
      alias->showValue(step.inputs[slot].alias);
      keep->setChecked(keptInputs(gestures().config(), step.inputs.size())[slot]);
      keep->setVisible(step.inputs.size() > 2);  // With two, the four types say it all.
    };
  }
};

}  // namespace

Form* makeJoinInputsSection(const FormContext& context) { return new JoinInputsSection(context); }

}  // namespace tenon::ui

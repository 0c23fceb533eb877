// The join's type, with the rows that each would give.
#include "ui/join/join_section.hpp"
#include "ui/join/venn_button.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

class KindSection : public JoinSection {
 public:
  KindSection(const FormContext& context, JoinRoom room) : JoinSection(context, "type", {}) {
    auto* row = makeRow(nullptr, 8);
    for (const JoinKind kind : {JoinKind::Inner, JoinKind::Left, JoinKind::Right, JoinKind::Outer}) {
      row->addWidget(buttons_.emplace_back(new VennButton(kind, room == JoinRoom::Wide)));
      connect(buttons_.back(), &VennButton::clicked, this,
              [this, kind] { note()->showOutcome(gestures().setKind(kind)); });
    }
    controls()->addLayout(row);
  }

 private:
  void refreshControls(const Step& step, Problems&) override {
    const auto kind = plainKind(gestures().config(), step.inputs.size());
    for (VennButton* button : buttons_) {
      button->setChecked(button->kind() == kind);
      const auto rows = [&](const JoinInsight& counts) {
        return counts.rowsByKind.at(static_cast<std::size_t>(button->kind()));
      };
      button->showRows(insight().value.transform(rows), insight().stale);
    }
  }

  std::vector<VennButton*> buttons_;
};

}  // namespace

Form* makeJoinKindSection(const FormContext& context, JoinRoom room) {
  return new KindSection(context, room);
}

}  // namespace tenon::ui

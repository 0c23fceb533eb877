#include "ui/join/join_form.hpp"

#include <QPushButton>
#include <algorithm>

#include "ui/join/join_editor.hpp"
#include "ui/join/join_section.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {
namespace {

class JoinForm : public Form {
  Q_DECLARE_TR_FUNCTIONS(JoinForm)

 public:
  explicit JoinForm(const FormContext& context)
      : Form(context),
        open_(named(new QPushButton(tr("Open Join editor")), "inspector.openEditor", tr("Open Join editor"))),
        column_(makeColumn(this, 12)) {
    open_->setToolTip(tr("Open Join editor (Enter on the canvas)"));
    open_->setAutoDefault(true);
    column_->addWidget(open_);
    connect(open_, &QPushButton::clicked, this, [this] {
      this->context().widen(true);
      if (auto* columns = findChild<QWidget*>("inspector.input.0.columns")) columns->setFocus();
    });
  }

  void setWide(bool wide) override {
    if (body_ != nullptr) retire(body_);
    body_ = wide ? new JoinEditor(context()) : makeSummary();
    column_->addWidget(body_, 1);
    body_->show();
    open_->setVisible(!wide);
  }

  void refresh(const Step& step, Problems& problems) override {
    std::erase_if(problems, isShownAsAdvice);
    if (!open_->isHidden() && canFixAsNumbers())
      for (Problem& problem : problems)
        if (problem.diagnostic.code == "ambiguous-key")
          problem.diagnostic.remedy =
              tr("To compare them as numbers, open the Join editor and choose Fix.").toStdString();
    body_->refresh(step, problems);
  }

 private:
  Form* makeSummary() const {
    constexpr JoinRoom kRoom = JoinRoom::Narrow;
    return new SectionedForm(
        context(), {makeJoinKindSection(context(), kRoom), makeJoinEqualitiesSection(context()),
                    makeJoinSuggestionsSection(context(), kRoom), makeJoinStagesSection(context(), kRoom),
                    makeJoinInputsSection(context()), makeJoinFieldsSection(context(), kRoom)});
  }

  bool canFixAsNumbers() const {
    return std::ranges::any_of(context().results.joins().details().misses.orEmpty(), [](const Miss& miss) {
      return std::ranges::contains(miss.causes, "leading_zeros") ||
             std::ranges::contains(miss.causes, "number_format");
    });
  }

  static bool isShownAsAdvice(const Problem& problem) {
    return !problem.isError() &&
           std::ranges::contains(std::array{"near-miss", "placeholder-key", "many-to-many"},
                                 problem.diagnostic.code);
  }

  QPushButton* open_;
  QVBoxLayout* column_;
  Form* body_ = nullptr;
};

}  // namespace

Form* makeJoinForm(const FormContext& context) { return new JoinForm(context); }

}  // namespace tenon::ui

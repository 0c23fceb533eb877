#include "ui/inspector/function_edit.hpp"

#include "ui/document/config_gestures.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/controls.hpp"

namespace tenon::ui {

FunctionEdit::FunctionEdit(const QString& name, const ProblemNote& note, const Commit& commit)
    : code_(new LiveBox(name + ".callable", tr("Python function"), 2, std::bind_front(commit, "callable"))),
      inFile_(new QWidget),
      path_(named(new LiveEdit(LiveEdit::Commit::WhenDone, std::bind_front(commit, "path")), name + ".path",
                  tr("Python file"))),
      function_(named(new LiveEdit(LiveEdit::Commit::WhenDone, std::bind_front(commit, "name")),
                      name + ".functionName", tr("Function"))) {
  auto* row = makeRow(inFile_, 4);
  row->addWidget(function_);
  row->addWidget(makeLabel(tr("in"), TextStyle::Body, Role::Muted));
  row->addWidget(path_);
  auto* column = makeColumn(this, 4);
  column->addWidget(code_);
  column->addWidget(inFile_);
  connect(code_, &LiveBox::refused, &note, &ProblemNote::showRefusal);
  for (const LiveEdit* edit : {path_, function_})
    connect(edit, &LiveEdit::refused, &note, &ProblemNote::showRefusal);
}

void FunctionEdit::showValue(const yaml::Node* value) {
  setVisible(isFunction(value));
  if (!isFunction(value)) return;
  const bool isInFile = value->find("callable") == nullptr;
  code_->setVisible(!isInFile);
  inFile_->setVisible(isInFile);
  code_->showValue(toQt(value->textOf("callable")));
  path_->showValue(std::string(value->textOf("path")));
  function_->showValue(std::string(value->textOf("name")));
}

}  // namespace tenon::ui

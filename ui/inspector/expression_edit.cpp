#include "ui/inspector/expression_edit.hpp"

#include <QCoreApplication>

#include "ui/document/shown_text.hpp"
#include "ui/document/text.hpp"
#include "ui/theme/theme.hpp"

namespace tenon::ui {

ExpressionEdit::ExpressionEdit(const FormContext& context, std::function<Outcome(const std::string&)> commit)
    : LiveEdit(Commit::EachKey, std::move(commit)),
      completions_(new CompletionList(
          *this, {.complete =
                      [this, context] {
                        const std::string bytes = text().toStdString();
                        return completeExpression(bytes, ShownText(bytes).byteOffset(cursorPosition()),
                                                  context.inputSchema());
                      },
                  .caret = [this] { return QRect(cursorRect().center().x(), 0, 1, height()); },
                  .text = [this] { return text().toStdString(); },
                  .insert = [this](SourceRange range, const std::string& with) { typeOver(range, with); }})) {
  setPlaceholderText(QCoreApplication::translate("ExpressionEdit", "Ctrl+Space for columns"));
  setFont(ui::font(TextStyle::Code));
}

void ExpressionEdit::keyPressEvent(QKeyEvent* event) {
  LiveEdit::keyPressEvent(event);
  completions_->follow(*event);
}

void ExpressionEdit::typeOver(SourceRange range, const std::string& replacement) {
  const ShownText shown(text().toStdString());
  setSelection(shown.position(range.begin), shown.position(range.end) - shown.position(range.begin));
  insert(toQt(replacement));
}

}  // namespace tenon::ui

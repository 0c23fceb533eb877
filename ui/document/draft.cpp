#include "ui/document/draft.hpp"

#include <QCoreApplication>
#include <algorithm>

#include "core/engine/engine.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {

void refuse(const QString& reason) { throw Failure({.code = "refused", .message = reason.toStdString()}); }

Draft::Draft(SharedDocument document, Surroundings surroundings)
    : document_(std::move(document)), surroundings_(std::move(surroundings)) {}

StepId Draft::id(std::string_view name) const {
  const auto found = document_->find(name);
  if (!found) refuse(QCoreApplication::translate("Draft", "There is no step '%1'.").arg(toQt(name)));
  return *found;
}

std::string Draft::dataPath(const std::filesystem::path& file) const {
  const auto base = baseFolder({.document = document_, .folder = surroundings_.folder});
  std::error_code error;
  // Links among the folders are resolved, since `..` follows them; the file keeps the name it was chosen by.
  const auto folder = std::filesystem::proximate(file.parent_path(), base, error);
  return (error ? file : folder / file.filename()).lexically_normal().generic_string();
}

void Draft::apply(Edits edits) {
  if (!edits) throw Failure(std::move(edits).error());
  const std::string& before = document_->text;
  std::string after = applyEdits(before, *edits);
  if (after == before) return;
  std::ranges::stable_sort(*edits, {},
                           [](const TextEdit& edit) { return std::pair(edit.range.begin, edit.range.end); });
  // Last first, so that no splice moves the bytes of the next.
  for (auto edit = edits->rbegin(); edit != edits->rend(); ++edit) {
    const auto [begin, end] = edit->range;
    splices_.push_back({begin, before.substr(begin, end - begin), std::move(edit->text)});
  }
  document_ = readDocument(std::move(after));
}

void Draft::setText(std::string_view text) {
  std::string_view old = document_->text;
  const auto head = static_cast<std::size_t>(std::ranges::mismatch(old, text).in1 - old.begin());
  old.remove_prefix(head);
  text.remove_prefix(head);
  const auto tail = static_cast<std::size_t>(
      std::ranges::mismatch(old.rbegin(), old.rend(), text.rbegin(), text.rend()).in1 - old.rbegin());
  text.remove_suffix(tail);
  apply(std::vector{TextEdit{{head, head + old.size() - tail}, std::string(text)}});
}

}  // namespace tenon::ui

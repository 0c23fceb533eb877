#include "core/yaml/patch.hpp"

#include <algorithm>
#include <utility>

namespace tenon::yaml {
namespace {

std::vector<TextEdit> inTextOrder(std::span<const TextEdit> edits) {
  std::vector<TextEdit> ordered(edits.begin(), edits.end());
  std::ranges::stable_sort(ordered, {},
                           [](const TextEdit& edit) { return std::pair(edit.range.begin, edit.range.end); });
  return ordered;
}

// Walks forwards through an edited text, knowing where each byte came from.
class EditedText {
 public:
  EditedText(std::string_view text, std::span<const TextEdit> edits) : edits_(inTextOrder(edits)) {
    edits_.push_back({{text.size(), text.size()}, ""});
  }

  // Hands what it passes to `patch`, if there is one.
  void advanceTo(std::size_t offset, Patch* patch) {
    while (offset_ < offset && next_ < edits_.size()) {
      const TextEdit& edit = edits_[next_];
      const std::size_t kept = std::min(offset - offset_, edit.range.begin - oldOffset_);
      const std::string_view written = std::string_view(edit.text).substr(written_, offset - offset_ - kept);
      if (patch != nullptr) {
        patch->keep({oldOffset_, oldOffset_ + kept});
        patch->write(written);
      }
      offset_ += kept + written.size();
      oldOffset_ += kept;
      written_ += written.size();
      if (oldOffset_ < edit.range.begin || written_ < edit.text.size()) return;
      oldOffset_ = edit.range.end;
      written_ = 0;
      ++next_;
    }
  }

 private:
  std::vector<TextEdit> edits_;
  std::size_t next_ = 0;
  std::size_t offset_ = 0;
  std::size_t oldOffset_ = 0;
  std::size_t written_ = 0;  // Of the next edit's text.
};

}  // namespace

void Patch::keep(SourceRange range) {
  range.end = std::min(range.end, text_.size());
  if (range.begin >= range.end) return;
  if (range.begin < kept_) {
    write(text_.substr(range.begin, range.end - range.begin));
    return;
  }
  replaceUpTo(range.begin);
  kept_ = range.end;
}

void Patch::replaceUpTo(std::size_t end) {
  if (text_.substr(kept_, end - kept_) != pending_) edits_.push_back({{kept_, end}, pending_});
  pending_.clear();
}

std::vector<TextEdit> Patch::finish() {
  replaceUpTo(text_.size());
  return std::move(edits_);
}

std::vector<TextEdit> composeEdits(std::string_view text, std::span<const TextEdit> first,
                                   std::span<const TextEdit> second) {
  Patch patch(text);
  EditedText between(text, first);
  for (const TextEdit& edit : inTextOrder(second)) {
    between.advanceTo(edit.range.begin, &patch);
    patch.write(edit.text);
    between.advanceTo(edit.range.end, nullptr);
  }
  between.advanceTo(std::string_view::npos, &patch);
  return patch.finish();
}

}  // namespace tenon::yaml

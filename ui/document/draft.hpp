// A gesture may take several edits, each computed from the text that the one before left. They are made on a
// draft, so that the document gets all of them as one undo step, or none.
#pragma once

#include <QString>
#include <filesystem>
#include <string>
#include <vector>

#include "core/pipeline/edits.hpp"

namespace tenon::ui {

using StepNames = std::vector<std::string>;

/// A TextEdit that remembers what it replaced. Splices apply one after another.
struct Splice {
  std::size_t byteOffset = 0;
  std::string removed;
  std::string inserted;
};

/// What Undo restores along with the text.
struct Surroundings {
  std::filesystem::path folder;  ///< Where the text's relative paths are reckoned from.
  StepNames selection;           ///< In the order selected.
};

/// Abandons the gesture under way, with a reason to show.
[[noreturn]] void refuse(const QString& reason);

/// Its functions throw Failure, which PipelineDocument::edit turns into a refusal.
class Draft {
 public:
  Draft(SharedDocument document, Surroundings surroundings);

  /// References into the document last until the next `apply`.
  const Document& document() const { return *document_; }
  StepId id(std::string_view name) const;
  const Step& step(std::string_view name) const { return document_->steps[id(name)]; }
  /// `file` as a step should name it: relative to where the pipeline's paths start.
  std::string dataPath(const std::filesystem::path& file) const;

  void apply(Edits edits);
  /// Undo keeps only the stretch that differs.
  void setText(std::string_view text);
  void select(StepNames names) { surroundings_.selection = std::move(names); }
  void setFolder(std::filesystem::path folder) { surroundings_.folder = std::move(folder); }

  const SharedDocument& snapshot() const { return document_; }
  const std::vector<Splice>& splices() const { return splices_; }
  const Surroundings& surroundings() const { return surroundings_; }

 private:
  SharedDocument document_;
  Surroundings surroundings_;
  std::vector<Splice> splices_;
};

}  // namespace tenon::ui

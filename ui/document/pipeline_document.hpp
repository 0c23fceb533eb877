// The one pipeline that a window edits. Every view shows this object's state and changes it through `edit`.
#pragma once

#include <QObject>
#include <QUndoStack>
#include <functional>

#include "ui/document/draft.hpp"

namespace tenon::ui {

using Outcome = Result<void>;

/// All that it takes to carry on with a pipeline in another run of the editor.
struct UnsavedWork {
  QString path;  ///< Empty if the pipeline was never saved.
  QString folder;
  QByteArray text;
  QByteArray fileDigest;  ///< Of the version of the file that the edits began from.
};

/// Whether a save may replace changes that another program made to the pipeline's file.
enum class OutsideChanges : std::uint8_t { Keep, Overwrite };
inline constexpr std::string_view kChangedOnDisk = "changed-on-disk";

/// For the GUI thread only; jobs take a `snapshot`.
class PipelineDocument : public QObject {
  Q_OBJECT

 public:
  /// The `mergeKey` of an edit that belongs to the undo step before it, whatever that was.
  static constexpr const char* kAmendment = "amendment";

  PipelineDocument();

  const SharedDocument& snapshot() const { return snapshot_; }
  const Document& graph() const { return *snapshot_; }
  /// The snapshot, unless that is a rendered graph.
  SharedDocument written() const;
  /// Shows the graph that Jinja made of the present text in place of the written one, until the next edit.
  void showRendered(const SharedDocument& rendered);
  /// Null if there is none. It lasts until the next change.
  const Step* step(std::string_view name) const;

  /// Empty until the pipeline is first saved.
  const std::filesystem::path& path() const { return path_; }
  /// The pipeline's folder. Until it is saved, that of its first data file, or else the working directory.
  const std::filesystem::path& folder() const { return surroundings_.folder; }
  QString displayName() const;
  bool isModified() const { return !undoStack_.isClean(); }
  QUndoStack& undoStack() { return undoStack_; }

  const StepNames& selection() const { return surroundings_.selection; }
  /// The step that the inspector and the grid show: the one selected last. Empty if none is.
  std::string currentStep() const;
  void select(StepNames names);

  /// Makes what `gesture` does to a draft one undo step. Successive edits with the same `mergeKey`, such as
  /// the keystrokes in one field, share a step.
  Outcome edit(const QString& title, const std::function<void(Draft&)>& gesture,
               const QString& mergeKey = {});

  /// During `changed`: whether it comes from an edit with a `mergeKey`, as typing has.
  bool isTyping() const { return isTyping_; }
  /// Takes what is typed in the YAML and still waits for a pause. Whatever changes the text with no click or
  /// key to prompt it must call this before it reads the text.
  void collectTyping() { Q_EMIT typingWanted(); }

  void clear();
  Outcome open(const std::filesystem::path& path);
  /// Writes the text as it is, unless relative paths must be rebased to reach their files from a new folder.
  Outcome save(const std::filesystem::path& path, OutsideChanges outside = OutsideChanges::Keep);

  /// Identifies what the file holds now. Empty if it cannot be read.
  QByteArray digestOnDisk() const;
  /// The same for what it held when it was last opened, saved or reloaded.
  const QByteArray& knownDigest() const { return knownDigest_; }
  /// Whether the text differs from that version. A pipeline whose file is gone is modified without this.
  bool hasOwnEdits() const;
  /// Takes the file's text, as one undo step.
  Outcome reload();

  UnsavedWork unsavedWork() const;
  /// Opens the work's file if it is still there, and makes the work's text one undo step on top of it.
  Outcome restore(const UnsavedWork& work);

 Q_SIGNALS:
  /// The text or the folder changed. The selection already suits the new text.
  void changed();
  void selectionChanged();
  /// Follows `changed` for an edit that is new, and not typed.
  void gestureMade(const tenon::Document& before);
  /// Another pipeline took this one's place. `changed` follows.
  void replaced();
  void pathChanged();
  void typingWanted();
  void refused(const QString& reason);

 private:
  class Command;

  void reset(std::string text, const std::filesystem::path& path);
  Outcome replaceText(const QString& title, std::string_view text, const std::filesystem::path& folder);
  void show(SharedDocument snapshot, Surroundings surroundings);

  SharedDocument snapshot_;
  Surroundings surroundings_;
  std::filesystem::path path_;
  QByteArray knownDigest_;
  bool isTyping_ = false;
  QUndoStack undoStack_;
};

}  // namespace tenon::ui

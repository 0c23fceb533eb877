#include "ui/document/pipeline_document.hpp"

#include <QCryptographicHash>
#include <QDir>
#include <algorithm>

#include "core/base/files.hpp"
#include "core/pipeline/expansion.hpp"
#include "core/transforms/spec.hpp"
#include "ui/document/text.hpp"

namespace tenon::ui {
namespace {

/// Where a reader of the pipeline learns most: its last Join, or else its last step that is no writer.
StepNames openingSelection(const Document& document) {
  const Step* best = nullptr;
  for (const StepId id : document.order) {
    const Step& step = document.steps[id];
    const TransformSpec* spec = findSpec(step.type);
    if (spec == nullptr || spec->category == Category::Write) continue;
    if (best == nullptr || best->type != "Join" || step.type == "Join") best = &step;
  }
  return best != nullptr ? StepNames{best->name} : StepNames{};
}

std::filesystem::path realPath(const std::filesystem::path& path) {
  const QFileInfo file(pathToQt(path));
  const QString folder = file.absoluteDir().canonicalPath();
  return toPath(folder.isEmpty() ? file.absolutePath() : folder) / path.filename();
}

QByteArray digestOf(std::string_view text) {
  return QCryptographicHash::hash(QByteArrayView(text), QCryptographicHash::Sha256);
}

/// A rename would replace a read-only file too.
Outcome writePipeline(const std::filesystem::path& path, std::string_view text) {
  const QFileInfo file(pathToQt(path));
  if (!file.exists() || file.isWritable()) return writeFile(path, text);
  return std::unexpected(Diagnostic{
      .code = "unwritable-file",
      .message = PipelineDocument::tr("'%1' is read-only.").arg(file.filePath()).toStdString(),
      .remedy = PipelineDocument::tr("Use Save as to keep the pipeline somewhere else.").toStdString()});
}

}  // namespace

class PipelineDocument::Command : public QUndoCommand {
 public:
  Command(PipelineDocument& document, const Draft& draft, const QString& title, QString mergeKey)
      : QUndoCommand(plainCaption(title)),
        document_(document),
        parsed_(draft.snapshot()),
        splices_(draft.splices()),
        before_(document.surroundings_),
        after_(draft.surroundings()),
        mergeKey_(std::move(mergeKey)) {}

  void redo() override {
    document_.show(parsed_ ? std::exchange(parsed_, {}) : readDocument(redone()), after_);
  }
  void undo() override { document_.show(readDocument(undone()), before_); }
  int id() const override { return 1; }

  bool mergeWith(const QUndoCommand* other) override {
    const auto& next = dynamic_cast<const Command&>(*other);
    if (next.mergeKey_ != kAmendment && (mergeKey_.isEmpty() || next.mergeKey_ != mergeKey_)) return false;
    splices_.insert(splices_.end(), next.splices_.begin(), next.splices_.end());
    after_ = next.after_;
    setObsolete(undone() == document_.graph().text);
    return true;
  }

 private:
  std::string redone() const {
    std::string text = document_.graph().text;
    for (const Splice& splice : splices_)
      text.replace(splice.byteOffset, splice.removed.size(), splice.inserted);
    return text;
  }

  std::string undone() const {
    std::string text = document_.graph().text;
    for (auto splice = splices_.rbegin(); splice != splices_.rend(); ++splice)
      text.replace(splice->byteOffset, splice->inserted.size(), splice->removed);
    return text;
  }

  PipelineDocument& document_;
  SharedDocument parsed_;  ///< The draft's, which spares the first redo a parse.
  std::vector<Splice> splices_;
  Surroundings before_;
  Surroundings after_;
  QString mergeKey_;
};

PipelineDocument::PipelineDocument() { clear(); }

const Step* PipelineDocument::step(std::string_view name) const {
  const auto id = snapshot_->find(name);
  return id ? &snapshot_->steps[*id] : nullptr;
}

SharedDocument PipelineDocument::written() const {
  return snapshot_->expansion ? snapshot_->expansion->written : snapshot_;
}

void PipelineDocument::showRendered(const SharedDocument& rendered) {
  if (rendered == snapshot_ || rendered->text != graph().text) return;
  Surroundings surroundings = surroundings_;
  if (!rendered->find(currentStep())) surroundings.selection = openingSelection(*rendered);
  show(rendered, std::move(surroundings));
}

QString PipelineDocument::displayName() const {
  return path_.empty() ? tr("Untitled") : pathToQt(path_.filename());
}

std::string PipelineDocument::currentStep() const { return selection().empty() ? "" : selection().back(); }

void PipelineDocument::select(StepNames names) {
  std::erase_if(names, [this](const std::string& name) { return step(name) == nullptr; });
  if (names == selection()) return;
  surroundings_.selection = std::move(names);
  Q_EMIT selectionChanged();
}

Outcome PipelineDocument::edit(const QString& title, const std::function<void(Draft&)>& gesture,
                               const QString& mergeKey) {
  Draft draft(snapshot_, surroundings_);
  try {
    gesture(draft);
  } catch (const Failure& failure) {
    Q_EMIT refused(wordsOf(failure.diagnostic));
    return std::unexpected(failure.diagnostic);
  }
  if (const SharedDocument before = snapshot_; draft.document().text != before->text) {
    isTyping_ = !mergeKey.isEmpty();
    undoStack_.push(new Command(*this, draft, title, mergeKey));
    isTyping_ = false;
    if (mergeKey.isEmpty()) Q_EMIT gestureMade(*before);
  } else if (draft.surroundings().folder != folder()) {
    show(snapshot_, draft.surroundings());
  }
  return {};
}

void PipelineDocument::clear() { reset("", {}); }

Outcome PipelineDocument::open(const std::filesystem::path& path) {
  return readFile(path).transform([&](std::string&& text) { reset(std::move(text), realPath(path)); });
}

Outcome PipelineDocument::save(const std::filesystem::path& path, OutsideChanges outside) {
  const auto target = realPath(path);
  if (outside == OutsideChanges::Keep && target == path_ && QFileInfo::exists(pathToQt(path_)) &&
      digestOnDisk() != knownDigest_)
    return std::unexpected(
        Diagnostic{.code = std::string(kChangedOnDisk),
                   .message = tr("Another program has changed %1.").arg(displayName()).toStdString()});
  Draft rebased(written(), surroundings_);
  try {
    if (target.parent_path() != folder() && written()->parsed)
      rebased.apply(rebasePaths(*written(), folder().string(), target.parent_path().string()));
  } catch (const Failure& failure) {
    return std::unexpected(failure.diagnostic);
  }
  if (Outcome saved = writePipeline(target, rebased.document().text); !saved) return saved;
  rebased.setFolder(target.parent_path());
  path_ = target;
  knownDigest_ = digestOf(rebased.document().text);
  const Outcome moved = edit(tr("Move to another folder"), [&](Draft& draft) { draft = rebased; });
  undoStack_.setClean();
  Q_EMIT pathChanged();
  return moved;
}

QByteArray PipelineDocument::digestOnDisk() const {
  return readFile(path_).transform(digestOf).value_or(QByteArray());
}

bool PipelineDocument::hasOwnEdits() const { return digestOf(graph().text) != knownDigest_; }

Outcome PipelineDocument::reload() {
  return readFile(path_)
      .and_then([this](const std::string& text) {
        knownDigest_ = digestOf(text);
        return replaceText(tr("Reload"), text, path_.parent_path());
      })
      .transform([this] { undoStack_.setClean(); });
}

UnsavedWork PipelineDocument::unsavedWork() const {
  return {pathToQt(path_), pathToQt(folder()), QByteArray::fromStdString(graph().text), knownDigest_};
}

Outcome PipelineDocument::restore(const UnsavedWork& work) {
  const auto path = toPath(work.path);
  reset(readFile(path).value_or(""), path);
  const Outcome restored =
      replaceText(tr("Restore unsaved work"), work.text.toStdString(), toPath(work.folder));
  if (isModified()) knownDigest_ = work.fileDigest;
  select(openingSelection(graph()));
  Q_EMIT replaced();
  Q_EMIT changed();
  return restored;
}

Outcome PipelineDocument::replaceText(const QString& title, std::string_view text,
                                      const std::filesystem::path& folder) {
  return edit(title, [&](Draft& draft) {
    draft.setText(text);
    draft.setFolder(folder);
  });
}

void PipelineDocument::reset(std::string text, const std::filesystem::path& path) {
  undoStack_.clear();
  path_ = path;
  knownDigest_ = digestOf(text);
  snapshot_ = readDocument(std::move(text));
  surroundings_ = {.folder = path.empty() ? toPath(QDir::currentPath()) : path.parent_path(),
                   .selection = openingSelection(*snapshot_)};
  Q_EMIT replaced();
  Q_EMIT changed();
  Q_EMIT selectionChanged();
  Q_EMIT pathChanged();
}

void PipelineDocument::show(SharedDocument snapshot, Surroundings surroundings) {
  std::erase_if(surroundings.selection, [&](const std::string& name) { return !snapshot->find(name); });
  const bool reselected = surroundings.selection != selection();
  snapshot_ = std::move(snapshot);
  surroundings_ = std::move(surroundings);
  Q_EMIT changed();
  if (reselected) Q_EMIT selectionChanged();
}

}  // namespace tenon::ui

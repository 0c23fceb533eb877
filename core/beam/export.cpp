#include "core/beam/export.hpp"

#include <numeric>

#include "core/base/wording.hpp"
#include "core/beam/evidence.hpp"
#include "core/beam/export_paths.hpp"
#include "core/beam/kept_variables.hpp"
#include "core/beam/packages.hpp"
#include "core/beam/review.hpp"
#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/expansion.hpp"
#include "core/pipeline/tree_edit.hpp"
#include "core/transforms/own_providers.hpp"
#include "core/transforms/spec.hpp"

namespace tenon::beam {
namespace {

// Quoting, names and steps take a round each. The rest is room for a fix that calls for another.
constexpr int kMostRounds = 8;

Diagnostics errorsAmong(std::span<const Diagnostic> problems, std::span<const Difference> differences) {
  Diagnostics errors(problems.begin(), problems.end());
  for (const Difference& difference : differences) errors.push_back(difference.diagnostic);
  std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::Error; });
  return errors;
}

// A copy of the document, rewritten until no rule finds more to do.
class Exporter {
 public:
  Exporter(const Request& request, Caches& caches)
      : original_(*request.document), request_(request), caches_(caches), origins_(original_.steps.size()) {
    request_.base = std::filesystem::current_path() / baseFolder(request);
    std::ranges::iota(origins_, 0);
    if (original_.expansion) startFromExpandedText();
  }

  const Document& document() const { return *request_.document; }

  void apply(const Edits& edits) {
    if (!edits) throw Failure(inOriginal(edits.error()));
    if (!edits->empty()) request_.document = editedDocument(document(), *edits);
  }

  // The rules need the stand-ins to the end.
  void dropEditorData(StandIns standIns) {
    if (document().root.find(kEditorKey) == nullptr) return;
    apply(editTree(document(), [&] {
      yaml::Node root = document().root;
      std::vector<yaml::Entry>& data = root.find(kEditorKey)->entries;
      std::erase_if(data, [](const yaml::Entry& entry) { return entry.key.text != kStandInKey; });
      if (data.empty() || standIns == StandIns::Refused) root.erase(kEditorKey);
      return root;
    }));
  }

  // Returns false if there was nothing left to fix.
  bool fixMore(bool withoutJava) {
    Runner runner(request_, caches_);
    runner.verify(document().order);
    const Review review = reviewPipeline(request_.document, runner.pipeline(), withoutJava);
    if (const Diagnostics errors = errorsAmong(runner.pipeline().diagnostics, review.differences);
        !errors.empty())
      throw Failure(refusalFor(errors[0]));
    if (!review.quoting.empty()) {
      apply(review.quoting);
      return true;
    }
    const std::vector<Rewrite>& rewrites = review.renaming.empty() ? review.steps : review.renaming;
    if (rewrites.empty()) return false;
    Result<Rewritten> rewritten = applyRewrites(document(), rewrites);
    if (!rewritten) throw Failure(inOriginal(rewritten.error()));
    apply(rewritten->edits);
    for (StepId& origin : rewritten->origins) origin = origins_[origin];
    origins_ = std::move(rewritten->origins);
    return true;
  }

  Exported finish(std::vector<Difference> differences) const {
    Exported exported{document().text, std::move(differences)};
    for (StepId id = 0; id < origins_.size(); ++id) {
      const Step& step = document().steps[id];
      exported.origins[step.name] = original_.steps[origins_[id]].name;
      const std::string_view language = step.config->textOf("language");
      const bool isBuiltIn = provisionOf(document(), step.type) == Provision::BuiltIn;
      exported.needsJava |= (isBuiltIn && (step.type == "Join" || step.type == "Sql")) || language == "sql" ||
                            language == "calcite" || language == "java";
    }
    return exported;
  }

 private:
  void startFromExpandedText() {
    request_.document =
        expandDocument(readDocument(expandedText(original_)), original_.expansion->surroundings);
    std::map<yaml::Path, StepId> byPath;
    for (const StepId id : origins_) byPath[original_.steps[id].path] = id;
    for (StepId id = 0; id < origins_.size(); ++id) origins_[id] = byPath.at(document().steps.at(id).path);
  }

  Diagnostic inOriginal(Diagnostic error) const {
    const std::optional<StepId> step =
        error.step.empty() ? document().stepAt(error.range.begin) : document().find(error.step);
    error.range = step ? original_.steps[origins_[*step]].typeRange : SourceRange();
    error.step = step ? original_.steps[origins_[*step]].name : "";
    error.fix.reset();
    return error;
  }

  // The rewrite gives every field a type, which one with no values has not had so far.
  Diagnostic refusalFor(Diagnostic error) const {
    if (error.code != "beam-refused") {
      error.code = "beam-refused";
      error.message = "This step cannot be exported. " + error.message;
      error.remedy =
          "A field with no values is exported as text. If this step uses one, give its type under the "
          "reader's 'columns'.";
    }
    return inOriginal(std::move(error));
  }

  const Document& original_;
  Request request_;
  Caches& caches_;
  std::vector<StepId> origins_;
};

std::vector<Difference> differencesOf(const Request& request, Runner& runner, bool withoutJava) {
  runner.verify(request.document->order);
  std::vector<Difference> differences =
      reviewPipeline(request.document, runner.pipeline(), withoutJava).differences;
  addEvidence(runner, differences);
  return differences;
}

}  // namespace

std::vector<Difference> findDifferences(const Request& request, Caches& caches, bool withoutJava) {
  Runner runner(request, caches);
  return differencesOf(request, runner, withoutJava);
}

Exported exportPipeline(const Request& request, Caches& caches, ExportOptions options) {
  Runner runner(request, caches);
  std::vector<Difference> differences = differencesOf(request, runner, options.withoutJava);
  if (Diagnostics errors = errorsAmong(runner.pipeline().diagnostics, differences); !errors.empty())
    throw Obstructed(std::move(errors));

  Exporter exporter(request, caches);
  exporter.dropEditorData(StandIns::Taken);
  for (int round = 0; exporter.fixMore(options.withoutJava); ++round)
    if (round == kMostRounds) throw std::logic_error("the rewrites for Beam do not come to an end");
  exporter.dropEditorData(StandIns::Refused);
  if (options.folder.empty()) options.folder = request.folder;
  exporter.apply(movePaths(exporter.document(), baseFolder(request), options));
  exporter.apply(moveIncludes(exporter.document(), request.folder, options.folder));
  Exported exported = exporter.finish(std::move(differences));
  exported.packages = packagesFor(*request.document, runner.pipeline());
  if (options.keepsVariables) keepVariables(exported, *request.document, runner.pipeline());
  return exported;
}

}  // namespace tenon::beam

// Reads the input as a pipeline, and makes each kind of edit on it. An edit may be refused, but never breaks
// the text.
#include <array>

#include "core/pipeline/edits.hpp"
#include "tests/fuzz/fuzzer.hpp"

using namespace tenon;

namespace {

Edits editOf(const Document& document, std::size_t choice) {
  const NewStep added{"Filter", "New: #1", yaml::Node::ofMap({{"keep", yaml::Node::ofText("a == 'no'\n")}})};
  if (document.steps.empty()) return addStep(document, added);
  const std::array step{choice / 16 % document.steps.size()};
  const StepId other = choice / 256 % document.steps.size();
  const bool hasInput = !document.steps[step[0]].inputs.empty();
  switch (choice % 11) {
    case 0: return removeSteps(document, step);
    case 1: return renameStep(document, step[0], "null");
    case 2: return connect(document, other, step[0]);
    case 3: return setConfig(document, step[0], {"fields", "a b"}, added.config);
    case 4: return setConfig(document, step[0], {"path"}, std::nullopt);
    case 5: return layOutSteps(document);
    case 6: return duplicateSteps(document, step);
    case 7: return pasteSteps(document, document.text);
    case 8: return hasInput ? disconnect(document, step[0], 0) : rebasePaths(document, "/a", "/a/b");
    case 9: return hasInput ? insertStep(document, added, step[0], 0) : addStep(document, added);
    default: return addStep(document, added);
  }
}

}  // namespace

void tenon::test::fuzz(std::string_view bytes) {
  const SharedDocument document = readDocument(std::string(bytes));
  for (const Diagnostic& problem : document->diagnostics)
    require(problem.range.end <= bytes.size(), "a problem lies within the text");
  if (!document->parsed) return;
  if (const Edits edits = editOf(*document, std::hash<std::string_view>()(bytes)))
    require(readDocument(applyEdits(bytes, *edits))->parsed, "an edited text is still YAML");
}

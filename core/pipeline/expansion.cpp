#include "core/pipeline/expansion.hpp"

#include <algorithm>
#include <set>

#include "core/pipeline/provided_steps.hpp"
#include "core/pipeline/yaml_providers.hpp"
#include "core/yaml/rendering.hpp"
#include "core/yaml/rewrite.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon {
namespace {

yaml::Rendering renderWithJinja(const std::string& text, Expansion& expansion) {
  yaml::Node values = yaml::Node::ofMap({});
  for (const auto& [name, value] : expansion.variables) values.set(name, yaml::Node::ofText(value));
  std::string rendered =
      expansion.surroundings.render(text, values, expansion.surroundings.folder, expansion.includedFiles);
  const std::string comments = text.substr(0, yaml::afterOpeningComments(text));
  if (!rendered.starts_with(comments)) rendered.insert(0, comments);
  if (!rendered.ends_with('\n')) rendered += '\n';
  return yaml::Rendering::ofLines(text, std::move(rendered));
}

// Nothing if a variable lacks its value.
std::optional<yaml::Rendering> renderText(Expansion& expansion, Diagnostics& problems) {
  const std::string& text = expansion.written->text;
  Result<VariableValues> saved = savedVariables(text);
  if (!saved) throw Failure(saved.error());
  expansion.variables.merge(*saved);

  const auto tags = yaml::plainTags(text);
  expansion.isByJinja = !tags;
  if (!tags) return renderWithJinja(text, expansion);
  for (const yaml::PlainTag& tag : *tags)
    if (!tag.name.empty() && !expansion.variables.contains(tag.name))
      problems.push_back(missingVariable(tag.name, tag.range));
  if (!problems.empty()) return std::nullopt;
  return yaml::Rendering::ofTags(text, *tags,
                                 [&](const yaml::PlainTag& tag) { return expansion.variables.at(tag.name); });
}

// If the tags cannot be filled in, it is the written tree.
yaml::Node renderTree(Expansion& expansion, Diagnostics& problems) {
  try {
    if (const std::optional<yaml::Rendering> rendering = renderText(expansion, problems)) {
      Result<yaml::Node> root = yaml::parseRendered(rendering->text());
      if (!root) {
        root.error().range = rendering->inWritten(root.error().range);
        root.error().message.insert(0, "With the variables filled in: ");
        throw Failure(root.error());
      }
      yaml::forEachNode(*root, [&](yaml::Node& node) { node.range = rendering->inWritten(node.range); });
      expansion.rendered = rendering->text();
      return *std::move(root);
    }
  } catch (const Failure& failure) {
    problems.push_back(failure.diagnostic);
  }
  return expansion.written->root;
}

bool hasSameSteps(const Document& a, const Document& b) {
  return std::ranges::equal(a.steps, b.steps, {}, &Step::path, &Step::path);
}

// One problem for each variable and step is enough.
void addProblems(Document& document, const Diagnostics& problems) {
  std::set<std::pair<std::string, std::string>> said;
  for (Diagnostic problem : problems) {
    const std::optional<StepId> step = document.stepAt(problem.range.begin);
    if (step && problem.code == kMissingVariable && !document.expansion->isByJinja)
      problem.step = document.steps[*step].name;
    if (said.emplace(problem.step, problem.message).second)
      document.diagnostics.push_back(std::move(problem));
  }
  std::ranges::stable_sort(document.diagnostics, {}, [](const Diagnostic& each) { return each.range.begin; });
}

}  // namespace

SharedDocument expandDocument(const SharedDocument& written, const Surroundings& surroundings) {
  const bool hasTags = !yaml::templateTags(written->text).empty();
  if (!hasTags && !hasYamlProviders(written->root)) return written;

  const auto expansion = std::make_shared<Expansion>(written, surroundings, "", surroundings.variables);
  Diagnostics problems;
  std::unique_ptr<Document> document = readTree(hasTags ? renderTree(*expansion, problems) : written->root);
  const bool isRendered = !expansion->rendered.empty();
  expansion->isReadOnly =
      hasTags && (!yaml::MaskedText(written->text).statements().empty() ||
                  (isRendered && (!written->parsed || !hasSameSteps(*written, *document))));

  if (hasYamlProviders(document->root)) {
    YamlProviders providers(document->root, surroundings);
    document = withProvidedSteps(*document, providers, expansion->shownSteps);
    expansion->includedFiles.insert_range(providers.includedFiles());
    problems.append_range(providers.problems());
  }
  // Statements may leave the written text no pipeline at all, so its structure says nothing.
  if (expansion->isReadOnly && !isRendered) document->diagnostics.clear();
  if (expansion->isReadOnly) expansion->shownSteps.clear();
  document->text = written->text;
  document->parsed = isRendered || written->parsed;
  document->expansion = expansion;
  addProblems(*document, problems);
  return document;
}

SharedDocument editedDocument(const Document& document, std::span<const TextEdit> edits) {
  const SharedDocument written = readDocument(applyEdits(document.text, edits));
  return document.expansion ? expandDocument(written, document.expansion->surroundings) : written;
}

bool isReadOnly(const Document& document) { return document.expansion && document.expansion->isReadOnly; }

SharedDocument shownDocument(const SharedDocument& document) {
  return !document->expansion || isReadOnly(*document) ? document : document->expansion->written;
}

StepId shownStep(const Document& document, StepId step) {
  return document.expansion && step < document.expansion->shownSteps.size()
             ? document.expansion->shownSteps[step]
             : step;
}

Diagnostics asWritten(const Document& document, Diagnostics problems) {
  if (!document.expansion) return problems;
  const Expansion& expansion = *document.expansion;
  const std::vector<SourceRange> tags = yaml::templateTags(document.text);
  const auto touchesTag = [&](SourceRange range) { return yaml::touchesTag(tags, range); };
  const auto isOwn = [&](const Diagnostic& problem) {
    return std::ranges::contains(document.diagnostics, problem.message, &Diagnostic::message);
  };
  if (expansion.rendered.empty())
    std::erase_if(problems, [&](const Diagnostic& each) {
      return (expansion.isReadOnly || touchesTag(each.range)) && !each.step.empty() && !isOwn(each);
    });

  for (Diagnostic& problem : problems) {
    const std::optional<StepId> step = expansion.isReadOnly ? std::nullopt : document.find(problem.step);
    const Step* shown = step ? &expansion.written->steps[shownStep(document, *step)] : nullptr;
    const bool isProvided = shown != nullptr && shown->type != document.steps[*step].type;
    if (problem.fix && (expansion.isByJinja || expansion.isReadOnly || isProvided ||
                        std::ranges::any_of(problem.fix->edits, touchesTag, &TextEdit::range)))
      problem.fix.reset();
    if (shown != nullptr) problem.step = shown->name;
  }
  return problems;
}

std::string expandedText(const Document& document) {
  if (!document.expansion) return document.text;
  const Expansion& expansion = *document.expansion;
  const SharedDocument plain =
      expansion.rendered.empty() ? expansion.written : readDocument(yaml::withoutTags(expansion.rendered));
  if (!hasYamlProviders(plain->root)) return plain->text;

  YamlProviders providers(plain->root, expansion.surroundings);
  yaml::Node root = providers.expand(*plain, YamlProviders::Purpose::Write);
  const auto edits = yaml::rewrite(plain->text, plain->root, root);
  if (!edits) throw Failure(blamed(edits.error(), {}));
  return applyEdits(plain->text, *edits);
}

}  // namespace tenon

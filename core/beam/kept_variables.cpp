#include "core/beam/kept_variables.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "core/base/wording.hpp"
#include "core/pipeline/expansion.hpp"
#include "core/transforms/spec.hpp"
#include "core/yaml/rendering.hpp"
#include "core/yaml/rewrite.hpp"
#include "core/yaml/template_tags.hpp"

namespace tenon::beam {
namespace {

class VariableKeeper {
 public:
  VariableKeeper(const Exported& exported, const Document& original, const BoundPipeline& pipeline)
      : exported_(exported),
        original_(original),
        pipeline_(pipeline),
        plain_(readDocument(exported.text)),
        root_(plain_->root) {
    const Document& written = *original.expansion->written;
    for (StepId id = 0; id < written.steps.size(); ++id) stepsByNode_[written.steps[id].node] = id;
    for (const auto& [key, value, merged] : written.root.entries)
      if (key.text != kEditorKey)
        visit(value, original.root.find(key.text), key.text == "pipeline" ? nullptr : root_.find(key.text));
  }

  // The text with the tags of `kept`, if it reads as the export does.
  std::optional<std::string> restore(VariableValues& kept) {
    std::set<std::string> lost;
    for (std::size_t known = SIZE_MAX; std::exchange(known, lost.size()) != lost.size();)
      for (const Use& use : uses_)
        if (use.target == nullptr ||
            std::ranges::any_of(use.names, [&](auto& name) { return lost.contains(name); }))
          lost.insert_range(use.names);
    for (const Use& use : uses_) {
      if (use.names.empty() || lost.contains(use.names.front())) continue;
      *use.target = use.written;
      for (const std::string& name : use.names) kept[name] = original_.expansion->variables.at(name);
    }

    const auto edits = yaml::rewrite(plain_->text, plain_->root, root_);
    if (!edits) return std::nullopt;
    std::string text = applyEdits(plain_->text, *edits);
    const auto tags = yaml::plainTags(text);
    if (!tags) return std::nullopt;
    const auto reread =
        yaml::parseRendered(yaml::Rendering::ofTags(text, *tags, [&](const yaml::PlainTag& tag) {
                              return kept.at(tag.name);
                            }).text());
    return reread && yaml::sameValue(*reread, plain_->root) ? std::optional(std::move(text)) : std::nullopt;
  }

 private:
  struct Use {
    std::vector<std::string> names;
    yaml::Node written;
    yaml::Node* target = nullptr;  // In the export; null if the value has to stay filled in.
  };

  void addUse(const yaml::Node& written, const yaml::Node* filled, yaml::Node* target) {
    Use& use = uses_.emplace_back();
    const std::string text = '"' + written.text;  // So that no start of it passes for a comment.
    for (const SourceRange range : yaml::templateTags(text))
      if (const auto tag = yaml::plainTag(text, range); tag && !tag->name.empty())
        use.names.push_back(tag->name);
    if (filled == nullptr || target == nullptr) return;

    // The folder of a path may have changed ahead of its first tag.
    const std::size_t start = yaml::findTagOpening(written.text);
    const std::string_view rest = std::string_view(filled->text).substr(std::min(start, filled->text.size()));
    const bool isMoved = start > 0 && filled->kind == yaml::Kind::Text && target->text.ends_with(rest);
    if (!isMoved && !yaml::sameValue(*filled, *target)) return;
    use.written = {.kind = yaml::Kind::Text, .text = written.text, .style = written.style, .templated = true};
    if (isMoved)
      use.written.text.replace(0, start, target->text.substr(0, target->text.size() - rest.size()));
    use.target = target;
  }

  void visit(const yaml::Node& written, const yaml::Node* filled, yaml::Node* target) {
    if (const auto step = stepsByNode_.find(&written); step != stepsByNode_.end()) {
      visitStep(written, step->second);
      return;
    }
    if (written.templated) addUse(written, filled, target);
    for (std::size_t i = 0; i < written.items.size(); ++i)
      visit(written.items[i], filled != nullptr ? yaml::findPath(*filled, {i}) : nullptr,
            target != nullptr ? yaml::findPath(*target, {i}) : nullptr);
    for (const auto& [key, value, merged] : written.entries) {
      visit(key, nullptr, nullptr);
      visit(value, filled != nullptr ? filled->find(key.text) : nullptr,
            target != nullptr ? target->find(key.text) : nullptr);
    }
  }

  // Null if the step has become several of its type.
  yaml::Node* exportedConfig(const Step& step) {
    const auto standsFor = [&](const Step& other) {
      return other.type == step.type && exported_.origins.at(other.name) == step.name;
    };
    if (std::ranges::count_if(plain_->steps, standsFor) != 1) return nullptr;
    return yaml::findPath(root_, std::ranges::find_if(plain_->steps, standsFor)->path)->find("config");
  }

  void visitStep(const yaml::Node& written, StepId id) {
    const Step& step = original_.steps[id];
    yaml::Node* config = written.textOf("type") == step.type ? exportedConfig(step) : nullptr;
    const bool runsHere =
        findSpec(step.type) != nullptr && pipeline_.steps[id].report.state == StepState::Ready;
    for (const auto& [key, value, merged] : written.entries) {
      if (key.text != "config" || config == nullptr || value.kind != yaml::Kind::Map) {
        visit(value, nullptr, nullptr);
        continue;
      }
      for (const yaml::Entry& option : value.entries) {
        const std::string& name = option.key.text;
        const bool isFree = !runsHere || name == "path" || name == "keep";
        visit(option.key, nullptr, nullptr);
        visit(option.value, step.config->find(name), isFree ? config->find(name) : nullptr);
      }
    }
  }

  const Exported& exported_;
  const Document& original_;
  const BoundPipeline& pipeline_;
  SharedDocument plain_;
  yaml::Node root_;
  std::map<const yaml::Node*, StepId> stepsByNode_;
  std::vector<Use> uses_;
};

}  // namespace

void keepVariables(Exported& exported, const Document& original, const BoundPipeline& pipeline) {
  if (!original.expansion || original.expansion->rendered.empty()) return;
  const bool isPlain = !original.expansion->isByJinja && !isReadOnly(original);
  if (VariableValues kept; isPlain) {
    if (std::optional<std::string> text = VariableKeeper(exported, original, pipeline).restore(kept)) {
      exported.text = *std::move(text);
      exported.variables = std::move(kept);
    }
  }

  std::vector<std::string> filled;
  for (const Variable& variable : listVariables(original))
    if (variable.firstUse && !exported.variables.contains(variable.name)) filled.push_back(variable.name);
  if (isPlain && filled.empty()) return;
  exported.differences.push_back(
      {{.code = "beam-variables",
        .range = yaml::templateTags(original.text).front(),
        .message = isPlain ? "The export has the value of " + listNames(filled) +
                                 " written in, as it may depend on that."
                           : "The export is of the text as Jinja renders it with these values.",
        .remedy = "Export again for other values.",
        .severity = Severity::Warning}});
}

}  // namespace tenon::beam

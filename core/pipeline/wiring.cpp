#include "core/pipeline/wiring.hpp"

#include <algorithm>

#include "core/base/wording.hpp"

namespace tenon {
namespace {

// A suggestion compares with every name, so a file with thousands of wrong ones gets only the first few.
constexpr std::size_t kMostSuggestions = 25;
constexpr std::size_t kMostHops = 1000;

const Reference* findOutput(const Scope& composite, std::string_view tag) {
  const std::vector<Reference>& outputs = composite.outputs.list;
  const bool named = composite.outputs.form == InputForm::Map;
  if (outputs.size() == 1 && (tag.empty() || !named)) return &outputs.front();
  const auto found = std::ranges::find(outputs, tag, &Reference::alias);
  return named && found != outputs.end() ? &*found : nullptr;
}

// Composites can pass rows straight through, and so form a loop that has no step in it.
class ReferenceFollower {
 public:
  explicit ReferenceFollower(const Document& document) : document_(document) {}

  void follow(std::size_t scope, const Reference& reference, const std::string& tag) {
    if (++hops_ > kMostHops) return;
    if (!reference.member) {
      followScopeInput(scope, reference.text);
      return;
    }
    const Member& member = document_.member({scope, *reference.member});
    if (!member.scope) {
      sources.push_back({.step = member.step, .tag = tag});
    } else if (const Scope& inner = document_.scopes[*member.scope];
               const Reference* output = findOutput(inner, tag)) {
      const bool implied = output->text.empty();
      follow(*member.scope, *output, implied ? tag : output->tag);
    } else {
      sources.emplace_back();
    }
  }

  bool gaveUp() const { return hops_ > kMostHops; }

  std::vector<Input> sources;

 private:
  void followScopeInput(std::size_t scope, const std::string& name) {
    const Scope& inner = document_.scopes[scope];
    if (!inner.parent || !std::ranges::contains(inner.inputNames, name)) {
      sources.emplace_back();
      return;
    }
    const References& inputs = document_.member(*inner.parent).inputs;
    if (inputs.form == InputForm::None) followScopeInput(inner.parent->scope, name);
    for (const Reference& input : inputs.list)
      if (inputs.form != InputForm::Map || input.alias == name) follow(inner.parent->scope, input, input.tag);
  }

  const Document& document_;
  std::size_t hops_ = 0;
};

class NameLinker {
 public:
  NameLinker(Document& document, Scope& scope)
      : document_(document), scope_(scope), index_(indexNames(scope.members)) {}

  void run() {
    for (Member& member : scope_.members)
      for (Reference& input : member.inputs.list) link(input, &member);
    for (Reference& output : scope_.outputs.list) link(output, nullptr);
  }

 private:
  void link(Reference& reference, const Member* reader) {
    if (reference.member || std::ranges::contains(scope_.inputNames, reference.text)) return;
    const auto [name, tag] =
        reference.templated ? std::pair(reference.text, std::string()) : splitReference(reference.text);
    const auto found = index_.find(name);
    std::optional<Diagnostic> error;
    if (found == index_.end()) {
      if (!reference.templated) error = unknownInput(reference, name, reader);
    } else if (found->second.size() > 1) {
      error = Diagnostic{
          .code = "ambiguous-input",
          .message = countOf(found->second.size(), "step") + " have the name or type " + quote(name) + ".",
          .remedy = "Give the one that you mean a name of its own, and use that."};
    } else {
      reference.member = found->second.front();
      reference.tag = tag;
      error = checkOutput(reference, name);
    }
    if (!error) return;
    error->range = reference.range;
    if (reader != nullptr && reader->step) error->step = document_.steps[*reader->step].name;
    document_.diagnostics.push_back(*std::move(error));
  }

  std::optional<Diagnostic> checkOutput(const Reference& reference, const std::string& name) const {
    const std::optional<std::size_t> inner = scope_.members[reference.member.value()].scope;
    if (!inner || findOutput(document_.scopes[*inner], reference.tag) != nullptr) return std::nullopt;
    std::vector<std::string> outputs;
    for (const Reference& output : document_.scopes[*inner].outputs.list)
      outputs.push_back(name + '.' + output.alias);
    return Diagnostic{.code = "unknown-output",
                      .message = quote(reference.text) + " does not name one output of that composite.",
                      .remedy = outputs.empty()
                                    ? "Give the composite an 'output' that names one of its steps."
                                    : suggestName(reference.text, outputs)};
  }

  Diagnostic unknownInput(const Reference& reference, const std::string& name, const Member* reader) const {
    Diagnostic error{
        .code = "unknown-input",
        .message = "There is no step " + quote(name) + (scope_.parent ? " in this composite." : "."),
        .remedy = "Use the name of another step."};
    if (reference.text.empty()) {
      error.message = reference.alias.empty() ? "This input is empty."
                                              : "The input " + quote(reference.alias) + " is not connected.";
      error.remedy = "Connect a step to it, or remove it.";
    } else if (index_.contains(reference.text)) {
      error.message = "Beam reads " + quote(reference.text) + " as an output of a step " + quote(name) + ".";
      error.remedy = "Take the dot out of the step's name.";
    } else if (document_.diagnostics.size() < kMostSuggestions) {
      const std::vector<std::string> names = namesOpenTo(reader);
      if (!names.empty()) error.remedy = suggestName(name, names);
      if (const auto match = closestName(name, names))
        error.fix = Fix{"Use " + quote(*match),
                        {{reference.range, yaml::scalar(*match + reference.text.substr(name.size()))}}};
    }
    return error;
  }

  std::vector<std::string> namesOpenTo(const Member* reader) const {
    std::vector<std::string> names = scope_.inputNames;
    for (const Member& member : scope_.members)
      if (const auto own = referenceNames(*member.node); &member != reader && !own.empty())
        names.push_back(own.front());
    return names;
  }

  Document& document_;
  Scope& scope_;
  NameIndex index_;
};

void resolveInputs(Document& document, Step& step) {
  const References& references = document.member(step.place).inputs;
  step.inputForm = references.form;
  for (std::size_t i = 0; i < references.list.size(); ++i) {
    const Reference& reference = references.list[i];
    std::vector<Input> sources = followReference(document, step.place.scope, reference);
    const auto refuse = [&](std::string code, std::string message, std::string remedy) {
      document.diagnostics.push_back({.code = std::move(code),
                                      .range = reference.range,
                                      .message = std::move(message),
                                      .remedy = std::move(remedy),
                                      .step = step.name});
      sources.assign(1, {});
    };
    if (sources.empty())
      refuse("cycle", "This input passes through composites without end.", "Make one of them read a step.");
    if (sources.size() > 1 && references.form == InputForm::Map)
      refuse("bad-structure", "This alias stands for a list of steps.",
             "Add a Flatten of them, and read that.");
    if (sources.size() > 1) step.inputForm = InputForm::List;
    for (Input& source : sources)
      step.inputs.push_back(
          {reference.alias, reference.aliasRange, reference.range, source.step, std::move(source.tag), i});
  }
}

// A depth-first walk with its own stack, as a chain may be longer than the thread's.
class StepSorter {
 public:
  explicit StepSorter(Document& document) : document_(document), depths_(document.steps.size(), kUnseen) {}

  void run() {
    for (StepId step = 0; step < depths_.size(); ++step) {
      if (depths_[step] == kUnseen) enter(step);
      while (!trail_.empty()) advance();
    }
  }

 private:
  static constexpr std::size_t kUnseen = SIZE_MAX;
  static constexpr std::size_t kSorted = SIZE_MAX - 1;
  static constexpr std::size_t kMostNamed = 6;

  struct Visit {
    StepId step;
    std::size_t nextInput;
  };

  void enter(StepId step) {
    depths_[step] = trail_.size();
    trail_.push_back({step, 0});
  }

  void advance() {
    Visit& visit = trail_.back();
    Step& step = document_.steps[visit.step];
    if (visit.nextInput == step.inputs.size()) {
      depths_[visit.step] = kSorted;
      document_.order.push_back(visit.step);
      trail_.pop_back();
      return;
    }
    Input& input = step.inputs[visit.nextInput++];
    if (!input.step || depths_[*input.step] == kSorted) return;
    if (depths_[*input.step] == kUnseen) {
      enter(*input.step);
      return;
    }
    document_.diagnostics.push_back({.code = "cycle",
                                     .range = input.range,
                                     .message = describeCycle(step, depths_[*input.step]),
                                     .remedy = "Change one of these inputs, so that rows flow one way.",
                                     .step = step.name});
    input.step.reset();
  }

  std::string describeCycle(const Step& reader, std::size_t from) const {
    if (from + 1 == trail_.size()) return quote(reader.name) + " reads itself.";
    std::string message = "The steps form a cycle: " + quote(reader.name);
    const std::size_t end = std::min(trail_.size(), from + kMostNamed);
    for (std::size_t i = from; i < end; ++i)
      message += (i == from ? " reads " : ", which reads ") + quote(document_.steps[trail_[i].step].name);
    return message + (end < trail_.size() ? ", and so on." : ".");
  }

  Document& document_;
  std::vector<std::size_t> depths_;  // Each step's place on the trail, while it is there.
  std::vector<Visit> trail_;
};

}  // namespace

NameIndex indexNames(std::span<const Member> members) {
  NameIndex index;
  for (std::size_t i = 0; i < members.size(); ++i)
    for (std::string& name : referenceNames(*members[i].node)) index[std::move(name)].push_back(i);
  return index;
}

std::pair<std::string, std::string> splitReference(const std::string& text) {
  const std::size_t dot = text.rfind('.');
  if (dot == std::string::npos) return {text, ""};
  return {text.substr(0, dot), text.substr(dot + 1)};
}

std::vector<Input> followReference(const Document& document, std::size_t scope, const Reference& reference) {
  ReferenceFollower follower(document);
  follower.follow(scope, reference, reference.tag);
  if (follower.gaveUp()) return {};
  return std::move(follower.sources);
}

void wireSteps(Document& document) {
  for (Scope& scope : document.scopes) NameLinker(document, scope).run();
  for (Step& step : document.steps) resolveInputs(document, step);
  StepSorter(document).run();
}

}  // namespace tenon

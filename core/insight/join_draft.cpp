#include "core/insight/join_draft.hpp"

#include <algorithm>

#include "core/base/free_name.hpp"
#include "core/expr/expression.hpp"
#include "core/pipeline/editor_data.hpp"
#include "core/pipeline/layout.hpp"

namespace tenon {
namespace {

constexpr int kRowStep = 140;

const JoinOutline& readyOutline(const CheckedJoin& join) {
  const StepReport& report = join.steps[join.join];
  if (report.state != StepState::Ready || !report.join)
    throw Failure(
        {.code = "not-ready", .message = "The Join cannot run yet.", .remedy = "Solve its problems first."});
  const auto isTagged = [](const Input& input) { return !input.tag.empty(); };
  if (report.join->isWindowed || std::ranges::any_of(join.document.steps[join.join].inputs, isTagged))
    throw Failure({.code = "not-available",
                   .message = "Tenon cannot do this for a Join that is in windows or reads a tagged output.",
                   .remedy = "For a tagged output, put a Flatten between it and the Join."});
  return *report.join;
}

}  // namespace

JoinDraft::JoinDraft(const CheckedJoin& join)
    : join_(join),
      step_(join.document.steps[join.join]),
      outline_(readyOutline(join)),
      edits_(SharedDocument(SharedDocument(), &join.document)) {}

const std::string& JoinDraft::inputName(std::size_t input) const {
  return join_.document.steps[step_.inputs[input].step.value()].name;
}

const Schema& JoinDraft::inputSchema(std::size_t input) const {
  return join_.steps[step_.inputs[input].step.value()].schema.value();
}

JoinConfig JoinDraft::config() const {
  Diagnostics none;
  return readJoinConfig(step_, none);
}

void JoinDraft::apply(const Edits& edits) {
  if (!edits_.apply(edits)) throw Failure(edits_.edits().error());
}

// A document with no layout is laid out automatically, and stays so.
std::optional<Position> JoinDraft::position(const std::string& name) const {
  const auto saved = savedPositions(document());
  if (std::ranges::none_of(saved, &std::optional<Position>::has_value)) return std::nullopt;
  return stepPositions(document())[find(name)];
}

void JoinDraft::makeRoom(int x) {
  std::vector<std::pair<StepId, Position>> moves;
  const std::vector<Position> positions = stepPositions(document());
  for (StepId id = 0; id < positions.size(); ++id)
    if (positions[id].x >= x)
      moves.emplace_back(id, Position{positions[id].x + kColumnPitch, positions[id].y});
  if (!moves.empty()) apply(moveSteps(document(), moves));
}

std::string JoinDraft::insertBefore(std::size_t input, NewStep step) {
  step.name = freeStepName(document(), step.name);
  const std::string source = document().steps[document().steps[find(name())].inputs[input].step.value()].name;
  if (const auto from = position(source)) {
    if (const int joinX = position(name()).value().x; joinX > from->x && joinX - from->x < 2 * kColumnPitch)
      makeRoom(joinX);
    step.position = Position{from->x + kColumnPitch, from->y};
    // One source under two aliases would put two steps in one place.
    while (std::ranges::contains(stepPositions(document()), *step.position)) step.position->y += kRowStep;
  }
  apply(insertStep(document(), step, find(name()), input));
  return step.name;
}

std::string JoinDraft::insertAfter(NewStep step) {
  step.name = freeStepName(document(), step.name);
  const auto readers = readersOf(document(), find(name()));
  if (const auto at = position(name())) {
    makeRoom(at->x + kColumnPitch / 2);
    step.position = Position{at->x + kColumnPitch, at->y};
  }
  if (readers.empty()) step.inputs = {find(name())};
  apply(readers.empty() ? addStep(document(), step)
                        : insertStep(document(), step, find(readers[0].first), readers[0].second));
  for (const auto& [reader, slot] : std::span(readers).subspan(readers.empty() ? 0 : 1))
    apply(connect(document(), find(step.name), find(reader), slot));
  return step.name;
}

std::string JoinDraft::addBelow(NewStep step, const std::vector<std::string>& inputs) {
  if (const auto at = position(name()); at && !nextBelow_)
    nextBelow_ = Position{at->x, std::ranges::max(stepPositions(document()), {}, &Position::y).y + kRowStep};
  step.name = freeStepName(document(), step.name);
  step.position = nextBelow_;
  if (nextBelow_) nextBelow_->x += kColumnPitch;
  for (const std::string& input : inputs) step.inputs.push_back(find(input));
  apply(addStep(document(), step));
  return step.name;
}

yaml::Node pythonConfig(std::vector<std::pair<std::string, yaml::Node>> entries) {
  entries.emplace(entries.begin(), "language", yaml::Node::ofText("python"));
  return yaml::Node::ofMap(std::move(entries));
}

yaml::Node nameList(std::span<const std::string> names) {
  yaml::Node list = yaml::Node::ofList({});
  for (const std::string& name : names) list.items.push_back(yaml::Node::ofText(name));
  return list;
}

yaml::Node computedField(std::string expression, Type type) {
  yaml::Node field = yaml::Node::ofMap({{"expression", yaml::Node::ofText(std::move(expression))}});
  if (const auto word = outputTypeWord(type))
    field.set("output_type", yaml::Node::ofMap({{"type", yaml::Node::ofText(std::string(*word))},
                                                {"nullable", yaml::Node::ofBool(true)}}));
  return field;
}

NewStep countPerKey(std::string name, std::span<const std::string> keys, const std::string& countName) {
  const yaml::Node count = yaml::Node::ofMap(
      {{"value", yaml::Node::ofText(fieldReference(keys[0]))}, {"fn", yaml::Node::ofText("count")}});
  return {"Combine", std::move(name),
          pythonConfig({{"group_by", nameList(keys)}, {"combine", yaml::Node::ofMap({{countName, count}})}})};
}

std::string freeFieldName(const std::string& wanted, std::span<const std::string> taken) {
  return firstFreeName(wanted, [&](const std::string& name) { return std::ranges::contains(taken, name); });
}

}  // namespace tenon

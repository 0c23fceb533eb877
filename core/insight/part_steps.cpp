// Semi and anti joins from ordinary steps, since Beam has neither. The grid shows a part by previewing these
// same steps in a copy of the document.
#include <algorithm>

#include "core/expr/expression.hpp"
#include "core/insight/join_draft.hpp"
#include "core/transforms/join_fields.hpp"

namespace tenon {
namespace {

struct PartSide {
  std::string step;
  std::vector<std::string> fields;
  std::vector<std::string> doubles;  // Those of the fields that may be NaN.
  std::vector<std::string> keys;     // One for each link.
};

PartSide inputSide(const JoinDraft& draft, std::size_t input) {
  PartSide side{draft.inputName(input), fieldNames(draft.inputSchema(input))};
  for (const Field& field : draft.inputSchema(input))
    if (field.type == Type::Double) side.doubles.push_back(field.name);
  return side;
}

PartSide addedSide(const JoinDraft& draft, std::size_t stage) {
  PartSide side = inputSide(draft, draft.outline().stages[stage].input);
  for (const auto& [joined, added] : draft.outline().stages[stage].links) side.keys.push_back(added.field);
  return side;
}

// After the first stage, the rows so far need a Join of their own, with all their columns.
PartSide joinedSide(JoinDraft& draft, std::size_t stage) {
  const auto before = std::span(draft.outline().stages).first(stage);
  std::vector<std::size_t> inputs{0};
  for (const JoinOutline::Stage& earlier : before) inputs.push_back(earlier.input);
  const auto placeOf = [&](std::size_t input) {
    return static_cast<std::size_t>(std::ranges::find(inputs, input) - inputs.begin());
  };

  std::vector<JoinOutline::Output> outputs;
  std::vector<std::string> steps;
  for (const std::size_t input : inputs) {
    steps.push_back(draft.inputName(input));
    for (const Field& field : draft.inputSchema(input)) outputs.push_back({input, field.name, field.name});
  }
  suffixClashes(outputs);
  PartSide side{steps[0]};
  for (const JoinOutline::Output& output : outputs) {
    side.fields.push_back(output.name);
    if (std::ranges::contains(draft.inputSchema(output.input), Field{output.field, Type::Double}))
      side.doubles.push_back(output.name);
  }
  for (const auto& [joined, added] : draft.outline().stages[stage].links)
    for (const JoinOutline::Output& output : outputs)
      if (output.input == joined.input && output.field == joined.field) side.keys.push_back(output.name);
  if (stage == 0) return side;

  const JoinConfig whole = draft.config();
  JoinConfig config{.kind = whole.outer.empty() ? whole.kind : JoinKind::Inner};
  for (const std::size_t listed : whole.outer)
    if (placeOf(listed) < inputs.size()) config.outer.push_back(placeOf(listed));
  for (const JoinOutline::Stage& earlier : before)
    for (const auto& [joined, added] : earlier.links)
      config.equalities.push_back(
          {{placeOf(joined.input), joined.field}, {placeOf(added.input), added.field}});
  side.step = draft.addBelow({"Join", draft.name() + " so far"}, steps);
  draft.apply(setJoinConfig(draft.document(), draft.find(side.step), config));
  return side;
}

NewStep filterStep(std::string name, std::string condition) {
  return {"Filter", std::move(name), pythonConfig({{"keep", yaml::Node::ofText(std::move(condition))}})};
}

std::string addNullKeys(JoinDraft& draft, const PartSide& side) {
  std::string condition;
  for (const std::string& key : side.keys) {
    condition += (condition.empty() ? "" : " or ") + fieldReference(key) + " is None";
    if (std::ranges::contains(side.doubles, key))
      condition += " or " + fieldReference(key) + " != " + fieldReference(key);
  }
  return draft.addBelow(filterStep(side.step + " with no key", condition), {side.step});
}

// Each of the other side's keys is there once, so no row is repeated.
std::string addMatchSteps(JoinDraft& draft, const PartSide& side, const PartSide& other, bool isMatched) {
  std::vector<std::string> distinct;
  for (const std::string& key : other.keys)
    if (!std::ranges::contains(distinct, key)) distinct.push_back(key);
  std::vector<std::string> taken = side.fields;
  taken.append_range(distinct);
  const std::string marker = freeFieldName("match_count", taken);
  const std::string keys = draft.addBelow(countPerKey(other.step + " keys", distinct, marker), {other.step});

  JoinConfig config{.kind = isMatched ? JoinKind::Inner : JoinKind::Left, .fields = {{0, true}, {1}}};
  for (std::size_t k = 0; k < side.keys.size(); ++k)
    config.equalities.push_back({{0, side.keys[k]}, {1, other.keys[k]}});
  if (!isMatched) config.fields[1].fields = {{marker, marker}};
  std::string joined =
      draft.addBelow({"Join", side.step + (isMatched ? " matched" : " looked up")}, {side.step, keys});
  draft.apply(setJoinConfig(draft.document(), draft.find(joined), config));
  if (isMatched) return joined;

  const std::string missed =
      draft.addBelow(filterStep(side.step + " missed", fieldReference(marker) + " is None"), {joined});
  return draft.addBelow({"MapToFields", side.step + " unmatched",
                         pythonConfig({{"append", yaml::Node::ofBool(true)},
                                       {"drop", nameList({&marker, 1})},
                                       {"fields", yaml::Node::ofMap({})}})},
                        {missed});
}

}  // namespace

Result<AddedSteps> addPartSteps(const CheckedJoin& join, const JoinPart& part) {
  return refusable([&] {
    JoinDraft draft(join);
    if (part.stage >= draft.outline().stages.size())
      throw Failure({.code = "no-such-stage",
                     .message = "The Join no longer has that stage.",
                     .remedy = "Choose its rows again."});
    const auto sideOf = [&](bool isAdded) {
      return isAdded ? addedSide(draft, part.stage) : joinedSide(draft, part.stage);
    };
    const PartSide side = sideOf(part.ofAdded);
    const std::string last =
        part.rows == JoinPart::Rows::NullKey
            ? addNullKeys(draft, side)
            : addMatchSteps(draft, side, sideOf(!part.ofAdded), part.rows == JoinPart::Rows::Matched);
    return AddedSteps{draft.finish(), last};
  });
}

}  // namespace tenon

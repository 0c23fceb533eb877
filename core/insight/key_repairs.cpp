// The rewrites that change what a Join's inputs or keys are.
#include <algorithm>
#include <map>

#include "core/expr/expression.hpp"
#include "core/insight/join_draft.hpp"
#include "core/insight/key_cleaning.hpp"
#include "core/pipeline/sql_aliases.hpp"

namespace tenon {
namespace {

// One equality for each link, in the order of the stages, so that one link can change alone.
std::vector<std::vector<JoinKey>> linkByLink(const JoinOutline& outline) {
  std::vector<std::vector<JoinKey>> equalities;
  for (const JoinOutline::Stage& stage : outline.stages)
    for (const auto& [joined, added] : stage.links) equalities.push_back({joined, added});
  return equalities;
}

// Today's output, with the fields of these inputs written out, so that a new column of theirs does not
// appear.
std::vector<JoinFields> pinnedFields(const JoinDraft& draft, const std::vector<std::size_t>& pinned) {
  std::vector<JoinFields> entries = draft.config().fields;
  for (const JoinOutline::Output& output : draft.outline().outputs)
    if (!std::ranges::contains(entries, output.input, &JoinFields::input))
      entries.push_back({output.input, true});
  for (JoinFields& entry : entries) {
    const bool isWrittenOut = !entry.all;
    if (!isWrittenOut && !std::ranges::contains(pinned, entry.input)) continue;
    entry = {entry.input};
    for (const JoinOutline::Output& output : draft.outline().outputs)
      if (output.input == entry.input) entry.fields.push_back({output.name, output.field});
  }
  return entries;
}

const JoinOutline::Output* outputOf(const JoinOutline& outline, const JoinKey& key) {
  const auto found = std::ranges::find_if(outline.outputs, [&](const JoinOutline::Output& output) {
    return output.input == key.input && output.field == key.field;
  });
  return found == outline.outputs.end() ? nullptr : &*found;
}

// Whether a field of an input is there for one link of the Join alone.
bool servesOneLink(const CheckedJoin& join, const JoinOutline& outline, const JoinKey& key) {
  const StepId source = join.document.steps[join.join].inputs[key.input].step.value();
  std::size_t uses = readersOf(join.document, source).size() + (outputOf(outline, key) != nullptr ? 1 : 0);
  for (const auto& link : linkByLink(outline))
    for (const JoinKey& each : link) uses += each.input == key.input && each.field == key.field ? 1 : 0;
  return uses == 2;
}

yaml::Path cleaningPath(const JoinKey& key) {
  return {std::string("fields"), key.field, std::string("expression")};
}

// The expression of a key that a repair made; null for any other key.
const yaml::Node* cleaningOf(const JoinDraft& draft, const JoinKey& key) {
  const Step& source = draft.document().steps[draft.find(draft.inputName(key.input))];
  return key.field.contains("_key") ? yaml::findPath(*source.config, cleaningPath(key)) : nullptr;
}

// A key that an earlier repair made is cleaned further in its own step. Returns false for any other key.
bool extendRepair(JoinDraft& draft, const JoinKey& key, const std::string& expression) {
  const StepId source = draft.find(draft.inputName(key.input));
  const yaml::Node* earlier = cleaningOf(draft, key);
  if (earlier == nullptr) return false;
  const auto composed = composeCleanings(earlier->text, key.field, expression);
  if (composed)
    draft.apply(setConfig(draft.document(), source, cleaningPath(key), yaml::Node::ofText(*composed)));
  return composed.has_value();
}

std::vector<TextEdit> applyRepair(const CheckedJoin& join, const KeyRepair& repair) {
  JoinDraft draft(join);
  JoinConfig config = draft.config();
  config.equalities = linkByLink(draft.outline());
  std::size_t firstLink = 0;
  for (std::size_t stage = 0; stage < repair.stage; ++stage)
    firstLink += draft.outline().stages[stage].links.size();

  std::map<std::size_t, yaml::Node> newFields;
  for (const KeyRepair::Cleaning& cleaning : repair.cleanings) {
    JoinKey& key = config.equalities.at(firstLink + cleaning.link)[cleaning.onAdded ? 1 : 0];
    if (servesOneLink(join, draft.outline(), key) && extendRepair(draft, key, cleaning.expression)) continue;
    std::vector<std::string> taken = fieldNames(draft.inputSchema(key.input));
    for (const yaml::Entry& entry : newFields[key.input].entries) taken.push_back(entry.key.text);
    key.field = freeFieldName(freeAlias(key.field + " key", {}), taken);
    newFields[key.input].set(key.field, computedField(cleaning.expression, Type::Text));
  }
  std::vector<std::size_t> changed;
  for (const auto& [input, fields] : newFields) {
    changed.push_back(input);
    draft.insertBefore(input, {"MapToFields", draft.inputName(input) + " with key",
                               pythonConfig({{"append", yaml::Node::ofBool(true)}, {"fields", fields}})});
  }
  config.fields = pinnedFields(draft, changed);
  draft.apply(setJoinConfig(draft.document(), draft.find(draft.name()), config));
  return draft.finish();
}

// The key's column in the output; for a cleaned key, which is left out, the column that it was made from.
const JoinOutline::Output* shownKey(const JoinDraft& draft, const JoinKey& key) {
  if (const JoinOutline::Output* own = outputOf(draft.outline(), key)) return own;
  const yaml::Node* expression = cleaningOf(draft, key);
  for (const JoinOutline::Output& output : draft.outline().outputs)
    if (expression != nullptr && output.input == key.input &&
        expression->text.starts_with("None if " + fieldReference(output.field) + ' '))
      return &output;
  return nullptr;
}

// Output columns that links make equal, each group in the order of the stages.
std::vector<std::vector<std::string>> equalOutputs(const JoinDraft& draft) {
  std::vector<std::vector<std::string>> groups;
  for (const auto& link : linkByLink(draft.outline())) {
    const JoinOutline::Output* joined = shownKey(draft, link[0]);
    const JoinOutline::Output* added = shownKey(draft, link[1]);
    const auto groupOf = [&](const std::string& name) {
      return std::ranges::find_if(groups,
                                  [&](const auto& group) { return std::ranges::contains(group, name); });
    };
    if (joined == nullptr || added == nullptr || groupOf(added->name) != groups.end()) continue;
    if (groupOf(joined->name) == groups.end()) groups.push_back({joined->name});
    groupOf(joined->name)->push_back(added->name);
  }
  return groups;
}

yaml::Node mergedField(const std::vector<std::string>& names, const Schema& schema) {
  std::optional<Type> type = Type::Null;
  const auto typeOf = [&](const std::string& name) { return schema[findField(schema, name).value()].type; };
  for (const std::string& name : names)
    type = type.and_then([&](Type known) { return commonType(known, typeOf(name)); });
  const auto valueOf = [&](const std::string& name) {
    return type ? fieldReference(name) : keyAsText(name, typeOf(name));
  };
  std::string expression;
  for (const std::string& name : names) {
    if (type && &name == &names.back()) break;
    expression += valueOf(name) + " if " + fieldReference(name) + " is not None else ";
  }
  return computedField(expression + (type ? valueOf(names.back()) : "None"), type.value_or(Type::Text));
}

}  // namespace

Edits repairKeys(const CheckedJoin& join, const KeyRepair& repair) {
  return refusable([&] { return applyRepair(join, repair); });
}

// With no such key on one side, it matches nothing.
Edits readKeyAsNull(const CheckedJoin& join, std::size_t stage, const std::string& key) {
  return refusable([&] {
    const std::string field =
        fieldReference(JoinDraft(join).outline().stages.at(stage).links[0].second.field);
    return applyRepair(
        join, {stage, {{0, true, "None if " + field + " == " + pythonString(key) + " else " + field}}});
  });
}

Result<AddedSteps> mergeKeys(const CheckedJoin& join) {
  return refusable([&] {
    JoinDraft draft(join);
    const auto groups = equalOutputs(draft);
    if (groups.empty())
      throw Failure({.code = "no-keys",
                     .message = "The output has no pair of keys to merge.",
                     .remedy = "Keep both keys of an equality under 'fields'."});
    std::vector<std::string> dropped;
    yaml::Node fields;
    for (const std::vector<std::string>& group : groups) {
      dropped.append_range(group);
      fields.set(group[0], mergedField(group, join.steps[join.join].schema.value()));
    }
    const std::string name = draft.insertAfter(
        {"MapToFields", draft.name() + " merged",
         pythonConfig(
             {{"append", yaml::Node::ofBool(true)}, {"drop", nameList(dropped)}, {"fields", fields}})});
    return AddedSteps{draft.finish(), name};
  });
}

Result<AddedSteps> combineBeforeJoin(const CheckedJoin& join, std::size_t stage) {
  return refusable([&] {
    JoinDraft draft(join);
    const std::size_t input = draft.outline().stages.at(stage).input;
    std::vector<std::string> keys;
    for (const auto& link : linkByLink(draft.outline()))
      for (const JoinKey& key : link)
        if (key.input == input && !std::ranges::contains(keys, key.field)) keys.push_back(key.field);
    const std::string name =
        draft.insertBefore(input, countPerKey(draft.inputName(input) + " per key", keys,
                                              freeFieldName(draft.alias(input) + "_rows", keys)));
    JoinConfig config = draft.config();
    for (JoinFields& entry : config.fields)
      if (entry.input == input) entry = {input, true};
    draft.apply(setJoinConfig(draft.document(), draft.find(draft.name()), config));
    return AddedSteps{draft.finish(), name};
  });
}

}  // namespace tenon

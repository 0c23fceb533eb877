#include "ui/document/join_fields.hpp"

#include <algorithm>
#include <map>

#include "core/transforms/join_fields.hpp"

namespace tenon::ui {
namespace {

/// `fields` with an entry for every input, in the order that Beam gives their columns.
std::vector<JoinFields> entriesForAllInputs(const JoinConfig& config, const JoinSurroundings& join) {
  std::vector<JoinFields> entries = config.fields;
  const auto mention = [&](std::size_t input) {
    if (input < join.inputs.size() && !std::ranges::contains(entries, input, &JoinFields::input))
      entries.push_back({.input = input, .all = true});
  };
  if (entries.empty() && join.outline != nullptr) {
    mention(0);
    for (const JoinOutline::Stage& stage : join.outline->stages) mention(stage.input);
  }
  for (std::size_t input = 0; input < join.inputs.size(); ++input) mention(input);
  return entries;
}

/// The entry of `fields` for an input, with its columns spelled out.
JoinFields& listedEntry(JoinConfig& config, const JoinSurroundings& join, std::size_t input) {
  const auto kept = keptColumns(config, join);
  config.fields = entriesForAllInputs(config, join);
  JoinFields& entry = *std::ranges::find(config.fields, input, &JoinFields::input);
  if (std::exchange(entry.all, false))
    for (const JoinColumn& column : kept)
      if (column.input == input) entry.fields.push_back({.name = column.name, .field = column.field});
  return entry;
}

/// Hands out `field`, or `alias_field` if that is taken, and no name twice.
class FreeColumnNames {
 public:
  FreeColumnNames(const JoinConfig& config, const JoinSurroundings& join, const Step& step) : step_(step) {
    for (JoinColumn& column : keptColumns(config, join)) taken_.insert(std::move(column.name));
  }

  std::string take(const JoinColumn& column) {
    std::string name = column.field;
    while (!taken_.insert(name).second) name.insert(0, step_.inputs[column.input].alias + "_");
    return name;
  }

 private:
  const Step& step_;
  std::set<std::string> taken_;
};

}  // namespace

// It is worked out here rather than taken from the outline,
// because the table must answer a tick at once, and before the Join has equalities.
std::vector<JoinColumn> keptColumns(const JoinConfig& config, const JoinSurroundings& join) {
  std::vector<JoinColumn> kept;
  std::vector<JoinOutline::Output> outputs;
  const auto keep = [&](std::size_t input, const std::string& field, const std::string& name) {
    const Schema* schema = join.inputs[input];
    kept.push_back({input, field, name, false, schema != nullptr && !findField(*schema, field)});
    outputs.push_back({input, field, name});
  };
  for (const JoinFields& entry : entriesForAllInputs(config, join)) {
    for (const JoinField& field : entry.fields) keep(entry.input, field.field, field.name);
    if (entry.all && join.inputs[entry.input] != nullptr)
      for (const Field& field : *join.inputs[entry.input]) keep(entry.input, field.name, field.name);
  }
  suffixClashes(outputs);
  for (std::size_t index = 0; index < kept.size(); ++index)
    kept[index].clashes = std::exchange(kept[index].name, outputs[index].name) != outputs[index].name;
  return kept;
}

std::vector<JoinColumn> joinColumns(const JoinConfig& config, const JoinSurroundings& join) {
  const auto kept = keptColumns(config, join);
  std::map<std::pair<std::size_t, std::string_view>, const JoinColumn*> byField;
  for (const JoinColumn& column : kept) byField.try_emplace({column.input, column.field}, &column);
  std::vector<JoinColumn> columns;
  for (const JoinFields& entry : entriesForAllInputs(config, join)) {
    const std::size_t input = entry.input;
    const Schema* schema = join.inputs[input];
    std::vector<const JoinColumn*> leaving;
    for (const JoinColumn& column : kept) {
      if (column.input != input) continue;
      if (schema == nullptr || column.missing)
        columns.push_back(column);
      else if (byField.at({input, column.field}) == &column)
        leaving.push_back(&column);
    }
    if (schema == nullptr) continue;
    auto next = leaving.begin();
    for (const Field& field : *schema)
      columns.push_back(byField.contains({input, field.name}) && next != leaving.end()
                            ? **next++
                            : JoinColumn{.input = input, .field = field.name});
  }
  return columns;
}

void nameJoinColumn(JoinConfig& config, const JoinSurroundings& join, const JoinColumn& column,
                    const std::string& name) {
  JoinFields& entry = listedEntry(config, join, column.input);
  const auto listed = std::ranges::find(entry.fields, column.field, &JoinField::field);
  if (name.empty()) {
    std::erase_if(entry.fields, [&](const JoinField& field) { return field.field == column.field; });
  } else if (listed != entry.fields.end()) {
    listed->name = name;
  } else if (const Schema* schema = join.inputs[column.input]) {
    const auto later = std::ranges::find_if(entry.fields, [&](const JoinField& field) {
      return findField(*schema, field.field) > findField(*schema, column.field);
    });
    entry.fields.insert(later, {.name = name, .field = column.field});
  }
}

void keepJoinColumn(JoinConfig& config, const JoinSurroundings& join, const Step& step,
                    const JoinColumn& column) {
  nameJoinColumn(config, join, column, FreeColumnNames(config, join, step).take(column));
}

void keepAllJoinColumns(JoinConfig& config, const JoinSurroundings& join, const Step& step, std::size_t input,
                        bool keep) {
  FreeColumnNames names(config, join, step);
  std::vector<JoinField> fields;
  for (const JoinColumn& column : joinColumns(config, join))
    if (keep && column.input == input && !column.missing)
      fields.push_back(
          {.name = column.name.empty() ? names.take(column) : column.name, .field = column.field});
  listedEntry(config, join, input).fields = std::move(fields);
}

void nameClashes(JoinConfig& config, const JoinSurroundings& join, const Step& step, std::size_t firstInput) {
  FreeColumnNames names(config, join, step);
  const auto kept = keptColumns(config, join);
  for (std::size_t input = firstInput; input < join.inputs.size(); ++input) {
    std::vector<JoinField> fields;
    bool clashes = false;
    for (const JoinColumn& column : kept) {
      if (column.input != input) continue;
      fields.push_back({.name = column.clashes ? names.take(column) : column.name, .field = column.field});
      clashes = clashes || column.clashes;
    }
    if (clashes) listedEntry(config, join, input).fields = std::move(fields);
  }
}

void moveJoinColumn(JoinConfig& config, const JoinSurroundings& join, const JoinColumn& column,
                    const JoinColumn& target) {
  auto& fields = listedEntry(config, join, column.input).fields;
  const auto from = std::ranges::find(fields, column.field, &JoinField::field);
  const auto to = std::ranges::find(fields, target.field, &JoinField::field);
  if (from == fields.end() || to == fields.end()) return;
  if (from < to)
    std::rotate(from, from + 1, to + 1);
  else
    std::rotate(to, from, from + 1);
}

std::vector<std::string> joinOutputNames(const JoinConfig& config, const JoinSurroundings& join) {
  std::vector<std::string> names;
  for (JoinColumn& column : keptColumns(config, join)) names.push_back(std::move(column.name));
  return names;
}

}  // namespace tenon::ui

#include "core/transforms/window_info.hpp"

#include "core/base/wording.hpp"
#include "core/ops/row_functions.hpp"
#include "core/table/beam_objects.hpp"
#include "core/table/spelling.hpp"
#include "core/transforms/graph_specs.hpp"
#include "core/transforms/timestamps.hpp"

namespace tenon {
namespace {

constexpr std::string_view kOnlyPane =
    R"({"is_first":true,"is_last":true,"timing":"UNKNOWN","index":0,"nonspeculative_index":0})";

std::string spellTimeObject(std::int64_t microseconds) {
  if (auto text = spellTimestamp(microseconds)) return *std::move(text);
  const std::string digits = std::to_string(microseconds / 1000);
  return digits.substr(0, digits.size() - 3) + '.' + digits.substr(digits.size() - 3);
}

std::string spellFact(WindowInfoStep::Fact fact, bool isGlobal, std::span<const SharedValues> times,
                      std::size_t row) {
  using enum WindowInfoStep::Fact;
  if (fact <= End) return spellTimeObject(times[std::to_underlying(fact)]->ints[row]);
  if (fact == Pane) return std::string(kOnlyPane);
  if (isGlobal || fact == Kind) return isGlobal ? "GlobalWindow" : "IntervalWindow";
  const auto seconds = [&](std::size_t c) {
    return doubleAsString(static_cast<double>(times[c]->ints[row]) / 1e6);
  };
  return '[' + seconds(1) + ", " + seconds(2) + ')';
}

Field fieldOfFact(const std::string& name, WindowInfoStep::Fact fact) {
  using enum WindowInfoStep::Fact;
  if (fact <= End || fact == Window) return beamObjectField(name, fact == Window ? kBeamWindow : kBeamTime);
  if (fact != Pane) return {name, Type::Text};
  return {name,
          Type::Nested,
          {.form = Detail::Form::Row,
           .parts = {{"is_first", Type::Bool},
                     {"is_last", Type::Bool},
                     {"timing", Type::Text},
                     {"index", Type::Int},
                     {"nonspeculative_index", Type::Int}}}};
}

// Each runner has its own say in the panes of what it has grouped.
bool followsGrouping(const Document& document, const Step& step) {
  std::vector<bool> isGrouped(document.steps.size());
  const auto readsGrouped = [&](const Step& reader) {
    return std::ranges::any_of(reader.inputs,
                               [&](const Input& input) { return input.step && isGrouped[*input.step]; });
  };
  for (const StepId id : document.order) {
    const Step& each = document.steps[id];
    isGrouped[id] = each.type == "Combine" || each.type == "Join" || readsGrouped(each);
  }
  return readsGrouped(step);
}

void addFact(Binding& binding, const yaml::Node& name, const yaml::Node& word, Schema& schema,
             WindowInfoStep& info) {
  const std::vector<std::string> words{"timestamp",   "window_start",  "window_end", "window_string",
                                       "window_type", "window_object", "pane_info"};
  const auto known = std::ranges::find(words, word.text);
  if (word.text == "pane_info" && followsGrouping(binding.document(), binding.step())) {
    binding.runsOnBeamOnly(word.range, "'pane_info' after a Combine or a Join");
  } else if (known == words.end()) {
    binding.unknownName("bad-option", word.text, word.range,
                        "A row's window has no " + quote(word.text) + ".", words);
  } else if (findField(schema, name.text)) {
    binding.error("duplicate-field", name.range, "The input already has a field " + quote(name.text) + ".",
                  "Choose the names under 'fields', as in {event_time: timestamp, from: window_start}.");
  } else {
    info.facts.push_back(static_cast<WindowInfoStep::Fact>(known - words.begin()));
    schema.push_back(fieldOfFact(name.text, info.facts.back()));
  }
}

void bindWindowInfo(Binding& binding) {
  Schema schema = binding.input();
  WindowInfoStep info;
  const yaml::Node* fields = binding.option("fields");
  if (fields == nullptr) {
    for (const char* word : {"timestamp", "window_start", "window_end"}) {
      const yaml::Node usual{.kind = yaml::Kind::Text, .text = word, .range = binding.step().typeRange};
      addFact(binding, usual, usual, schema, info);
    }
  } else if (fields->isScalar()) {
    binding.error("bad-option", fields->range, "'fields' must be a list or a map.",
                  "Write it as in [window_start] or {hour: window_start}.");
  } else {
    for (const yaml::Node& word : fields->items) addFact(binding, word, word, schema, info);
    for (const yaml::Entry& entry : fields->entries) addFact(binding, entry.key, entry.value, schema, info);
  }
  binding.finish(std::move(schema), std::move(info));
}

}  // namespace

Projection windowFact(WindowInfoStep::Fact fact, const Windowing& windows, std::size_t first,
                      Diagnostic blame) {
  const Type type = fieldOfFact("", fact).type;
  const auto spell = [fact, isGlobal = windows.isGlobal()](std::span<const SharedValues> times,
                                                           std::size_t row, Values& out, TextArena& arena) {
    out.texts[row] = arena.copy(spellFact(fact, isGlobal, times, row));
    return std::nullopt;
  };
  return {computeByRow({first, first + 1, first + 2}, type, spell, std::move(blame)), type};
}

TransformSpec extractWindowingInfoSpec() {
  return {.type = "ExtractWindowingInfo",
          .title = "Add window fields",
          .summary = "Adds each row's timestamp and window as fields.",
          .synonyms = {"window start", "window end", "timestamp"},
          .params = {{.key = "fields",
                      .title = "Fields",
                      .help = "A list of timestamp, window_start, window_end, window_string, window_type, "
                              "window_object and pane_info, or a map from "
                              "new names to those. Without it, the first three.",
                      .kind = ParamKind::Yaml}},
          .bind = bindWindowInfo};
}

}  // namespace tenon
